"""The top of the page: which model this is, and the verdict on it."""

import streamlit as st

from thetalab.core.comparison import Standing
from thetalab.present.words.findings import is_doubt
from thetalab.present.words.standing import STANDINGS, method_line, standing_line, standing_of
from thetalab.present.words.tables import model_text, rows_line
from thetalab.ui.widgets.text import notice, remark
from thetalab.ui.workbench.notes import show_findings
from thetalab.ui.workbench.work import PageFits
from thetalab.ui.workspace.state import Tone

TONES: dict[Standing | None, Tone] = {"useful": "success", None: "info"}


def show_standing(work: PageFits) -> None:
    problem, page = work.problem, work.choices.page
    with st.sidebar:
        st.page_link(
            f"pages/{page.name}.py", label=f"← Change it on the {page.name.capitalize()} page"
        )
        text = model_text(problem)
        st.code(text, None, wrap_lines=True, height=260 if len(text) > 220 else "content")
        remark(rows_line(problem))
    found = work.held_out
    standing = standing_of(found)
    line = standing_line(found)
    notice(
        f"{STANDINGS[standing]}. {line}" if standing == "useful" else line,
        TONES.get(standing, "warning"),
        large=True,
    )
    if doubts := list(filter(is_doubt, problem.findings)):
        show_findings(work.choices, problem, doubts, warning=True)
    remark(method_line(found))
