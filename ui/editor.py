"""Editing, typing or pasting a small table, with the fit drawn beside it."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
import streamlit as st

from core.dataset import Labels, number_label
from files.reading import Reading
from files.writing import csv_bytes
from present.charts.stills import still
from present.reading import preview
from present.tables import equation, rows_line
from present.verdict import sentence

from .browser import chart
from .choices import Choices
from .page import remark
from .tables import EDITED, Source, own_sources, propose
from .work import Work

MOST_CELLS = 20_000
STARTER = b"x,y\n1,2\n2,3\n3,5\n"


@dataclass
class Sheet:
    """What the grid was given. It reports its edits against this, so this must not change."""

    source: Source
    reading: Reading
    frame: pd.DataFrame
    key: str
    latest: Source | None = None


def show_editor(choices: Choices) -> None:
    left, right = st.columns([1.1, 1], gap="medium")
    with left:
        if len(choices.dataset) * len(choices.dataset.columns) <= MOST_CELLS:
            _show_grid(choices)
        else:
            remark(f"Only a table of up to {MOST_CELLS:,} cells can be edited here.")
        with st.container(horizontal=True):
            st.button("Start a new table", on_click=_offer, args=("Typed table", STARTER))
            _offer_paste()
    with right:
        _show_fit(Work(choices))


def _offer(name: str, content: bytes) -> None:
    propose(Source(EDITED, name, content), Reading())


def _offer_paste() -> None:
    with st.popover("Paste cells"), st.form("paste", border=False, clear_on_submit=True):
        st.text_area("Cells copied from a spreadsheet", key="pasted", height=200, width=420)
        st.form_submit_button(
            "Use these cells",
            on_click=lambda: _offer("Pasted cells", st.session_state["pasted"].encode()),
        )


def _show_grid(choices: Choices) -> None:
    state, source = st.session_state, choices.source
    sheet: Sheet | None = state.get("grid")
    if (
        sheet is None
        or sheet.key not in state
        or source is not (sheet.latest or sheet.source)
        or (sheet.latest is None and sheet.reading != source.reading)
    ):
        state["grids"] = state.get("grids", 0) + 1
        frame = pd.DataFrame(preview(choices.dataset, slice(None)))
        sheet = state["grid"] = Sheet(source, source.reading, frame, f"grid {state['grids']}")
    elif sheet.latest:
        sheet.latest = own_sources()[EDITED]
    st.data_editor(
        sheet.frame,
        key=sheet.key,
        num_rows="dynamic",
        hide_index=True,
        placeholder="",
        height=390,
        on_change=lambda: _apply_edits(choices, sheet),
    )
    remark("Edits go to a copy, which appears in the data picker. The original stays as it is.")


def _apply_edits(choices: Choices, sheet: Sheet) -> None:
    edits, source = st.session_state[sheet.key], sheet.source
    records: list[dict[Any, Any]] = sheet.frame.to_dict("records")
    for row, changes in edits["edited_rows"].items():
        records[int(row)] |= changes
    records = [r for k, r in enumerate(records) if k not in edits["deleted_rows"]]
    records += edits["added_rows"]
    names = list(sheet.frame.columns)
    rows = [[_text(record.get(name)) for name in names] for record in records]
    name = source.name if source.key == EDITED else f"{source.name}, edited"
    sheet.latest = Source(EDITED, name, csv_bytes([names, *rows]), source.sample)
    labelled = tuple(n for n in sheet.reading.categories if isinstance(choices.dataset[n], Labels))
    plain = Reading(encoding="utf-8", separator="comma", header=1, decimal="point")
    propose(sheet.latest, replace(plain, missing=sheet.reading.missing, categories=labelled))


def _text(cell: Any) -> str:
    return "" if pd.isna(cell) else number_label(cell) if isinstance(cell, float) else str(cell)


def _show_fit(work: Work) -> None:
    comparison, problem = work.comparison, work.problem
    chart("edited fit", work.scene.picture.title, still(comparison), 330)
    best = comparison.exact or comparison.descent
    remark(
        equation(problem, list(best.coefficients.values())),
        sentence(comparison),
        rows_line(problem),
    )
