"""Editing, typing or pasting a small table, with the fit drawn beside it."""

from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import pandas as pd
import streamlit as st

from thetalab.files.grid import MOST_CELLS_TO_EDIT, Grid
from thetalab.present.charts.stills import still
from thetalab.present.words.tables import equation, rows_line
from thetalab.present.words.verdict import sentence
from thetalab.ui.widgets.browser import chart
from thetalab.ui.widgets.session import do, visit, workspace
from thetalab.ui.widgets.text import remark
from thetalab.ui.workbench.notes import show_findings
from thetalab.ui.workbench.work import PageFits
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.choices import Choices
from thetalab.ui.workspace.state import File

STARTER = b"x,y\n1,2\n2,3\n3,5\n"


@dataclass
class Session:
    """What the widget was given. It reports all its edits against this, so this must not change."""

    grid: Grid
    start: Choices
    latest: tuple[object, ...]
    key: str = field(default_factory=lambda: uuid4().hex)


def show_editor(choices: Choices) -> None:
    left, right = st.columns([1.1, 1], gap="medium")
    with left:
        # Above the grid, where Tab from its last cell does not land on them.
        with st.container(horizontal=True):
            st.button("Start a new table", on_click=_add, args=("Typed table", STARTER))
            with st.popover("Paste cells"), st.form("paste", border=False, clear_on_submit=True):
                st.text_area("Cells copied from a spreadsheet", key="pasted", height=200, width=420)
                st.form_submit_button(
                    "Use these cells",
                    on_click=lambda: _add("Pasted cells", st.session_state["pasted"].encode()),
                )
        if len(choices.dataset) * len(choices.dataset.columns) <= MOST_CELLS_TO_EDIT:
            _show_grid(choices)
        else:
            remark(f"Only a table of up to {MOST_CELLS_TO_EDIT:,} cells can be edited here.")
    with right:
        _show_fit(PageFits(choices))


def _add(name: str, content: bytes) -> None:
    do(actions.upload, File(name, content, typed=True))


def _show_grid(choices: Choices) -> None:
    table, shelf = choices.table, visit().cache.setdefault("grid", {})
    session: Session | None = shelf.get("open")
    shown = (table.file, table.reading)
    if session is None or session.key not in st.session_state or session.latest != shown:
        grid = Grid(table.file.content, choices.contents.read)
        session = shelf["open"] = Session(grid, choices, shown)
    st.data_editor(
        pd.DataFrame(session.grid.columns, dtype="str"),
        key=session.key,
        num_rows="dynamic",
        hide_index=True,
        placeholder="",
        height=390,
        on_change=lambda: _apply_edits(session, choices.key),
    )
    if not table.file.typed:
        remark("Edits go to a copy, which appears in the data picker. The original stays as it is.")


def _apply_edits(session: Session, key: str) -> None:
    def texts(cells: dict[str, Any]) -> dict[str, str]:
        return {name: cells[name] or "" for name in session.grid.positions if name in cells}

    edits, start = st.session_state[session.key], session.start.table
    content, reading = session.grid.edited(
        {int(place): texts(cells) for place, cells in edits["edited_rows"].items()},
        edits["deleted_rows"],
        list(map(texts, edits["added_rows"])),
        start.reading,
    )
    file = start.file.edited(content)
    # The first edit may have made the copy since this grid was drawn.
    key = next((k for k, t in workspace().own.items() if t.file is session.latest[0]), key)
    session.latest = (file, reading)
    do(actions.edit, key, file, reading)


def _show_fit(work: PageFits) -> None:
    comparison, problem = work.comparison, work.problem
    if work.scene.doubts:
        show_findings(work.choices, problem, work.scene.doubts, warning=True)
    chart("edited fit", work.scene.picture.title, still(comparison), 330)
    best = comparison.exact or comparison.descent
    remark(
        equation(problem, list(best.coefficients.values())),
        sentence(comparison),
        rows_line(problem),
    )
