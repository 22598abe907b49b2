"""How the file was read, and the controls that override each guess."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from files.reading import DATE_ORDERS, DECIMALS, SEPARATORS, Reading
from files.text import ENCODINGS
from present.reading import reading_line

from .choices import Choices
from .controls import bound
from .page import notice, remark
from .tables import Source, propose

AUTOMATIC = "automatic"


def show_reading(choices: Choices) -> None:
    source, table = choices.source, choices.source.table
    remark(reading_line(table.dataset, **table.how.guesses))
    if rejected := st.session_state.get("rejected"):
        with st.expander("Try the file that could not be read another way", expanded=True):
            notice(f"These options apply to {rejected[0].name}.")
            _override_guesses(rejected[0], rejected[1], sheets=())
        return
    with st.expander("Change how it is read"):
        _override_guesses(source, source.reading, table.sheets)
        _override_values(source, source.reading)


def _binding(source: Source, reading: Reading, name: str, shown: Any, convert: Any) -> Any:
    return bound(name, shown, lambda new: propose(source, replace(reading, **{name: convert(new)})))


def _override_guesses(source: Source, reading: Reading, sheets: Sequence[str]) -> None:
    def select(label: str, name: str, options: Sequence[str]) -> None:
        shown = getattr(reading, name) or AUTOMATIC
        binding = _binding(source, reading, name, shown, lambda v: None if v == AUTOMATIC else v)
        st.selectbox(label, list(dict.fromkeys([AUTOMATIC, *options, shown])), **binding)

    with st.container(horizontal=True):
        if sheets:
            select("Sheet", "sheet", sheets)
        else:
            select("Encoding", "encoding", ENCODINGS)
            select("Separator", "separator", list(SEPARATORS))
        header = _binding(source, reading, "header", reading.header, lambda row: row)
        st.number_input("Header row (0 for none)", 0, 10_000, None, placeholder=AUTOMATIC, **header)
        select("Decimal mark", "decimal", DECIMALS)
        select("Dates", "dates", DATE_ORDERS)


def _override_values(source: Source, reading: Reading) -> None:
    left, right = st.columns(2)
    left.multiselect(
        "Values that mean missing",
        reading.missing,
        accept_new_options=True,
        placeholder="Type a code, such as -999",
        **_binding(source, reading, "missing", list(reading.missing), tuple),
    )
    right.multiselect(
        "Columns to take as categories",
        list(source.table.dataset.columns),
        placeholder="Such as a code for a region",
        **_binding(source, reading, "categories", list(reading.categories), tuple),
    )
