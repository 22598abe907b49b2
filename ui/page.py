"""What every page starts with, and how it shows a message."""

import html
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, TypeVar

import streamlit as st

from core.refusal import Refusal
from present.markup import table_html

from .crowd import serving
from .privacy import keep_private
from .progress import progress_bar

WEB = Path(__file__).parent / "web"
STYLE = f"<style>{''.join(sheet.read_text('utf-8') for sheet in sorted(WEB.glob('*.css')))}</style>"
PAGES = {
    "app.py": "**θ Theta Lab**",
    "pages/linear.py": "Linear",
    "pages/polynomial.py": "Polynomial",
    "pages/logistic.py": "Logistic",
    "pages/data.py": "Data",
    "pages/what_if.py": "What if",
    "pages/learn.py": "Learn",
    "pages/homework.py": "Homework",
}

T = TypeVar("T")
Tone = Literal["error", "warning", "info", "success"]


@contextmanager
def page(title: str) -> Iterator[None]:
    """Draw the navigation, and turn a refusal anywhere on the page into its message."""
    keep_private()
    st.session_state["page changed"] = st.session_state.get("page") != title
    st.session_state["page"] = title
    icon = (WEB / "icon.svg").read_text(encoding="utf-8")
    st.set_page_config(f"{title} · Theta Lab", icon, layout="wide")
    st.html(STYLE)
    with st.container(horizontal=True, gap="xsmall", key="navigation"):
        for path, label in PAGES.items():
            st.page_link(path, label=label)
    visitor = st.session_state.setdefault("visitor", object())
    with serving(visitor) as turn, progress_bar(turn), refusals_as_messages():
        yield


@contextmanager
def refusals_as_messages() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        notice(str(refusal), "error")
        remark("The sidebar has other columns and samples, and the Data page shows the table.")


def lazy_tabs(name: str, views: Mapping[str, Callable[[T], None]], subject: T) -> None:
    """Only the open tab is computed."""
    tabs = st.tabs(list(views), key=f"{name} tab", on_change="rerun")
    for tab, show in zip(tabs, views.values(), strict=True):
        if tab.open:
            with tab, refusals_as_messages():
                show(subject)


def complain(text: str) -> None:
    """Say this at the top of the next run, from a callback that cannot draw."""
    st.session_state.setdefault("complaints", []).append(text)


def notice(text: str, tone: Tone = "info") -> None:
    """Streamlit's own alerts read Markdown, and would fetch an image named in a column's name."""
    role = "alert" if tone == "error" else "status"
    st.html(f'<p class="notice {tone}" role="{role}">{html.escape(text)}</p>')


def label_of(name: str) -> str:
    """A user's name for a widget's label, which is Markdown. Only a code span is literal there."""
    if re.fullmatch(r"[^\W_]+(?:[ _][^\W_]+)*", name):
        return name
    fence = "`" * (max(map(len, re.findall("`+", name)), default=0) + 1)
    return f"{fence} {' '.join(name.split())} {fence}"


def show_table(rows: Sequence[Sequence[str]], label: str) -> None:
    st.html(f'<div class="lab">{table_html(rows, label)}</div>')


def remark(*lines: str) -> None:
    """Quiet text that may hold users' words."""
    st.html("".join(f'<p class="remark">{html.escape(line)}</p>' for line in lines))


def headline(text: str) -> None:
    st.html(f'<p class="answer" role="status">{html.escape(text)}</p>')
