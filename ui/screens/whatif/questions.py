"""Questions that start from a case: why it differs, how another compares, what reaches a goal."""

import streamlit as st

from thetalab.core.base import Refusal
from thetalab.core.prediction import (
    against_average,
    contrast,
    predict_case,
    seek,
    table_of,
    typical_case,
)
from thetalab.present.charts.whatif import waterfall_figure
from thetalab.present.words import whatif
from thetalab.present.words.numbers import rate
from thetalab.ui.widgets.binding import bound
from thetalab.ui.widgets.browser import chart
from thetalab.ui.widgets.inputs import checked_text, typed_number
from thetalab.ui.widgets.session import do, workspace
from thetalab.ui.widgets.text import notice, remark
from thetalab.ui.workspace import actions

from .answer import require_prediction, warn_of_extrapolation
from .case import Question, choose_case, choose_class


def show_why(question: Question) -> None:
    predictor, design = question.predictor, question.fitted.design
    choose_class(question)
    rows = design.data if design else table_of(predictor, [typical_case(predictor)])
    found, start = (
        against_average(predictor, question.case, rows),
        "Average" if design else "Typical",
    )
    notice(whatif.why_sentence(predictor, question.case, found, start.casefold()))
    figure = waterfall_figure(
        predictor, whatif.labelled(predictor, question.case, found), (start, "This case")
    )
    if any(found.steps.values()):
        chart("why", "", figure, 300)


def show_scenarios(question: Question) -> None:
    predictor = question.predictor
    remark("Scenario A is the case above. This is scenario B:")
    other = choose_case(question.fitted, "B", question.case)
    choose_class(question)
    require_prediction(predictor, other)
    found = contrast(predictor, question.case, other)
    notice(whatif.contrast_sentence(predictor, found))
    warn_of_extrapolation(predictor, other, "Scenario B. ")
    if found.steps:
        chart(
            "waterfall",
            "From A to B, one input at a time",
            waterfall_figure(predictor, whatif.labelled(predictor, other, found), ("A", "B")),
            280,
        )


def show_goal_seek(question: Question) -> None:
    predictor, case = question.predictor, question.case
    items = {item.name: item for item in predictor.ranked if not item.levels}
    if not items:
        remark("Goal seek needs a numeric input. The profiles show the prediction at each level.")
        return
    name = f"goal for {whatif.outcome(predictor)} of {question.fitted.name}"
    with st.container(horizontal=True):
        choose_class(question)
        scale = 100 if predictor.classes else 1
        near = 0.5 if predictor.classes else float(f"{predict_case(predictor, case).value[0]:.2g}")
        wanted = near if (typed := workspace().view.get(name)) is None else typed

        def want(text: str) -> None:
            value = typed_number(text.removesuffix("%")) / scale if text else None
            if predictor.classes and value is not None and not 0 < value < 1:
                raise Refusal("A chance to reach must be between 0 and 100.")
            do(actions.look, name, value)

        with st.container(width=220):
            label = "Wanted chance, in %" if predictor.classes else "Wanted outcome"
            checked_text(label, name, rate(scale * wanted), want)
        moved = workspace().view.get("sought")
        item = items[moved] if moved in items else next(iter(items.values()))
        binding = bound("sought", item.name, lambda new: do(actions.look, "sought", new))
        st.selectbox("By changing", items, width=260, **binding)
    goal = seek(predictor, case, item, wanted)
    notice(whatif.goal_sentence(predictor, item, wanted, goal))
    for value in goal.values[:3]:
        warn_of_extrapolation(
            predictor, {**case, item.name: value}, f"At {whatif.input_text(item, value)}. "
        )
