"""The columns that matter, and what each does on average."""

import streamlit as st

from thetalab.core.evaluation import effects
from thetalab.present.charts.effects import MOST_COLUMNS_DRAWN, effects_figure, effects_height
from thetalab.present.words.effects import effect_notes, effect_sentence
from thetalab.present.words.numbers import counted
from thetalab.ui.widgets.browser import chart
from thetalab.ui.widgets.session import remember
from thetalab.ui.widgets.text import numbered, remark
from thetalab.ui.workbench.work import PageFits


def show_what_matters(work: PageFits) -> None:
    problem = work.problem
    found = remember("effects", problem, lambda: effects(problem), 1)
    top, rest = found[:MOST_COLUMNS_DRAWN], found[MOST_COLUMNS_DRAWN:]
    left, right = st.columns([1.1, 1], gap="medium")
    with left:
        chart("effects", "", effects_figure(top, problem), effects_height(top))
    with right:
        numbered([effect_sentence(effect, problem) for effect in top], scrolls=False)
    remark(
        "Importance is how far a column moves the prediction. Intervals are 95%.",
        *effect_notes(problem),
    )
    if rest:
        with st.expander(f"The other {counted(len(rest), 'column')}"):
            numbered([effect_sentence(effect, problem) for effect in rest], first=len(top) + 1)
