"""Leaving rows out, and putting them back."""

import streamlit as st

from thetalab.ui.workspace import actions
from thetalab.ui.workspace.choices import Choices

from .session import do

MOST_BUTTONS = 6


def exclude(choices: Choices, rows: tuple[int, ...]) -> None:
    do(actions.amend, choices.key, "the exclusion", excluded=rows)


def offer_to_restore(choices: Choices) -> None:
    excluded = choices.table.reading.excluded
    offers = {
        f"row {row}": tuple(r for r in excluded if r != row) for row in excluded[-MOST_BUTTONS:]
    }
    offers |= {f"all {len(excluded):,}": ()} if len(excluded) > 1 else {}
    with st.container(horizontal=True):
        for label, rest in offers.items():
            st.button(
                f"Put back {label}",
                icon=":material/undo:",
                on_click=do,
                args=(actions.reread, choices.key, "putting rows back"),
                kwargs={"excluded": rest},
            )
