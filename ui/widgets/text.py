"""Words on a page. Users' text stays text, where Streamlit's own calls would read Markdown."""

import html
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import streamlit as st

from thetalab.core.base import NoRoom, Refusal
from thetalab.present.words.tables import table_html
from thetalab.ui.workspace.state import Tone


@contextmanager
def refusals_as_messages() -> Iterator[None]:
    try:
        yield
    except NoRoom as shortage:
        notice(str(shortage), "error")
    except Refusal as refusal:
        notice(str(refusal), "error")
        remark("The sidebar has other data, and the Data page shows this table.")


def notice(text: str, tone: Tone = "info", large: bool = False) -> None:
    role = "alert" if tone == "error" else "status"
    st.html(f'<p class="notice {tone}{" large" * large}" role="{role}">{html.escape(text)}</p>')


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


def numbered(lines: Sequence[str], first: int = 1, scrolls: bool = True) -> None:
    if items := "".join(f"<li>{html.escape(line)}</li>" for line in lines):
        st.html(f'<ol class="lines{" short" * scrolls}" start="{first}" tabindex="0">{items}</ol>')
