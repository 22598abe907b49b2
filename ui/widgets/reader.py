"""How the file was read, and the controls that override each guess."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from thetalab.core.base import Refusal
from thetalab.files.base.reading import DATE_ORDERS, DECIMALS, SEPARATORS, Reading
from thetalab.files.decode.text import ENCODINGS
from thetalab.files.decode.workbook import sheet_names
from thetalab.present.words.reading import reading_line
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.choices import Choices
from thetalab.ui.workspace.state import File, Proposal

from .binding import bound
from .session import do, remember, workspace
from .text import notice, remark

AUTOMATIC = "automatic"
Change = Callable[..., None]


def show_reading(choices: Choices) -> None:
    reading, table = choices.table.reading, choices.contents.read
    if refused := workspace().refused:
        with st.expander("Try the file that could not be read another way", expanded=True):
            _retry(refused[0])
    remark(reading_line(table.dataset, **table.how.guesses))
    with st.expander("Change how it is read"):
        change = partial(do, actions.reread, choices.key)
        override_guesses("", reading, table.sheets, change)
        left, right = st.columns(2)
        with left:
            override_missing("", reading, change)
        right.multiselect(
            "Columns to take as categories",
            list(table.dataset.columns),
            placeholder="Such as a code for a region",
            **_binding("", reading, "categories", change),
        )


def _retry(proposal: Proposal) -> None:
    def change(**changes: Any) -> None:
        do(actions.upload, proposal.file, replace(proposal.reading, **changes))

    notice(f"These options apply to {proposal.file.name}.")
    override_guesses("refused ", proposal.reading, sheets_of(proposal.file), change)


def sheets_of(file: File) -> tuple[str, ...]:
    try:
        return remember("sheets", file, lambda: sheet_names(file.content), 1)
    except Refusal:
        return ()


def _binding(key: str, reading: Reading, name: str, change: Change) -> dict[str, Any]:
    def apply(new: Any) -> None:
        value = tuple(new) if isinstance(new, list) else None if new == AUTOMATIC else new
        change(**{name: value})

    value = getattr(reading, name)
    shown = list(value) if isinstance(value, tuple) else value
    return bound(key + name, AUTOMATIC if shown is None and name != "header" else shown, apply)


def override_guesses(key: str, reading: Reading, sheets: Sequence[str], change: Change) -> None:
    def select(label: str, name: str, options: Sequence[str]) -> None:
        shown = dict.fromkeys([AUTOMATIC, *options, getattr(reading, name) or AUTOMATIC])
        st.selectbox(label, list(shown), **_binding(key, reading, name, change))

    with st.container(horizontal=True):
        if sheets:
            select("Sheet", "sheet", sheets)
        else:
            select("Encoding", "encoding", ENCODINGS)
            select("Separator", "separator", list(SEPARATORS))
        header = _binding(key, reading, "header", change)
        st.number_input("Header row (0 for none)", 0, 10_000, None, placeholder=AUTOMATIC, **header)
        select("Decimal mark", "decimal", DECIMALS)
        select("Dates", "dates", DATE_ORDERS)


def override_missing(key: str, reading: Reading, change: Change) -> None:
    st.multiselect(
        "Values that mean missing",
        reading.missing,
        accept_new_options=True,
        placeholder="Type a code, such as -999",
        **_binding(key, reading, "missing", change),
    )
