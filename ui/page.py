"""What every page starts with, and how it shows a message."""

import html
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import streamlit as st

from core.refusal import Refusal

from .privacy import keep_private

WEB = Path(__file__).parent / "web"
STYLE = f"<style>{''.join(sheet.read_text('utf-8') for sheet in sorted(WEB.glob('*.css')))}</style>"
PAGES = {
    "app.py": "**θ Theta Lab**",
    "pages/linear.py": "Linear",
    "pages/polynomial.py": "Polynomial",
    "pages/logistic.py": "Logistic",
}

Tone = Literal["error", "warning", "info"]


@contextmanager
def page(title: str) -> Iterator[None]:
    """Draw the navigation, and turn a refusal anywhere on the page into its message."""
    keep_private()
    icon = (WEB / "icon.svg").read_text(encoding="utf-8")
    st.set_page_config(f"{title} · Theta Lab", icon, layout="wide")
    st.html(STYLE)
    with st.container(horizontal=True, gap="xsmall", key="navigation"):
        for path, label in PAGES.items():
            st.page_link(path, label=label)
    try:
        yield
    except Refusal as refusal:
        notice(str(refusal), "error")


def notice(text: str, tone: Tone = "info") -> None:
    """Streamlit's own alerts read Markdown, and would fetch an image named in a column's name."""
    role = "alert" if tone == "error" else "status"
    st.html(f'<p class="notice {tone}" role="{role}">{html.escape(text)}</p>')


def remark(*lines: str) -> None:
    """Quiet text that may hold users' words."""
    st.html("".join(f'<p class="remark">{html.escape(line)}</p>' for line in lines))
