"""The answer for a case, and a profile for each input, whose marker can be dragged."""

from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from thetalab.core.base import Refusal
from thetalab.core.comparison import Problem, held_out
from thetalab.core.prediction import (
    INPUTS_THAT_MATTER,
    Case,
    Predictor,
    Profile,
    predict_case,
    profile,
    table_of,
)
from thetalab.present.charts.style import Figure
from thetalab.present.charts.whatif import profile_figure, shared_span
from thetalab.present.words import whatif
from thetalab.present.words.scored import reasons
from thetalab.ui.widgets.binding import bound
from thetalab.ui.widgets.browser import mount, packed
from thetalab.ui.widgets.session import do, remember, workspace
from thetalab.ui.widgets.text import notice, remark
from thetalab.ui.workbench.work import problem_of
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.choices import Choices

from .case import Question, set_input

MOST_PROFILES = 9


def show_answer(question: Question) -> None:
    predictor, case, fitted = question.fitted.predictor, question.case, question.fitted
    require_prediction(predictor, case)
    (answer,) = whatif.answers(predictor, table_of(predictor, [case]))
    mount("answer", "answer", answer)
    if doubt := whatif.interval_doubt(predictor, predict_case(predictor, case)):
        loggable = predictor.target_sign > 0 and not predictor.recipe.log_target
        if loggable and fitted.choices:
            _offer_logarithm(fitted.choices, doubt)
        else:
            notice(doubt, "warning")
    warn_of_extrapolation(predictor, case)


def _offer_logarithm(choices: Choices, doubt: str) -> None:
    """With its cost, since intervals that hold may come with worse predictions."""

    def trade() -> str:
        logged = Problem.of(choices.dataset, replace(choices.recipe, log_target=True))
        return whatif.log_trade(held_out(problem_of(choices)), held_out(logged))

    with st.container(horizontal=True, vertical_alignment="center"):
        notice(
            f"{doubt} {remember('log trade', (choices.dataset, choices.recipe), trade, 1)}",
            "warning",
        )
        args = (actions.choose_undoably, choices.page, choices.key, "the log target")
        st.button("Fit the logarithm", on_click=do, args=args, kwargs={"log_target": True})


def require_prediction(predictor: Predictor, case: Case) -> None:
    table = table_of(predictor, [case])
    if np.isnan((found := predictor.predict(table)).value[0]):
        raise Refusal(f"There is no prediction: {reasons(predictor, table, found).levels[0]}.")


def warn_of_extrapolation(predictor: Predictor, case: Case, about: str = "") -> None:
    if warning := whatif.extrapolation(predictor, case, predict_case(predictor, case)):
        notice(about + warning, "warning")


def show_profiles(question: Question) -> None:
    predictor, whole, case = question.predictor, question.fitted.predictor, question.case
    items = {item.name: item for item in predictor.ranked}
    chosen = [name for name in workspace().view.get("profiled", ()) if name in items]
    names = list(items)[:INPUTS_THAT_MATTER]
    names = chosen or names if len(items) > INPUTS_THAT_MATTER else names
    profiles = [profile(predictor, case, items[name]) for name in names]
    span, across = shared_span(predictor, profiles), min(len(names), 3)
    columns = [c for _ in range(0, len(names), across) for c in st.columns(across)]
    for k, (column, one) in enumerate(zip(columns, profiles, strict=False)):
        with column:
            _show_profile(question, k, one, profile_figure(whole, one, span))
    remark(whatif.profile_note(whole))
    if len(items) > INPUTS_THAT_MATTER:
        binding = bound("profiled", names, lambda new: do(actions.look, "profiled", new))
        st.multiselect("Inputs to draw", items, max_selections=MOST_PROFILES, **binding)


def _show_profile(question: Question, k: int, one: Profile, figure: Figure) -> None:
    item = one.item
    answers = whatif.answers(question.fitted.predictor, one.cases)
    points = [
        {"value": value, "label": whatif.input_text(item, value), **answer}
        for value, answer in zip(one.values, answers, strict=True)
    ]

    def move(action: dict[str, Any]) -> None:
        # By the time it arrives, this place may hold another input's profile.
        if action["name"] == item.name:
            set_input(question.fitted, "A", item, action["value"])

    data = {"name": item.name, "figure": packed(figure), "points": packed(points), "at": one.at}
    mount("profile", f"profile {k}", data, move)
