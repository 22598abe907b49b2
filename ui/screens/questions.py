"""The What if page's parts: a case, its answer, and the questions that start from it."""

import math
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

import numpy as np
import streamlit as st

from thetalab.core.base import Refusal
from thetalab.core.prediction import (
    Case,
    Input,
    Predictor,
    Value,
    contrast,
    predict_case,
    profile,
    seek,
    table_of,
    typical_case,
)
from thetalab.files.models.saving import load_model
from thetalab.present.charts.whatif import profile_figure, shared_span, waterfall_figure
from thetalab.present.words import whatif
from thetalab.ui.widgets.binding import bound, viewed
from thetalab.ui.widgets.browser import chart
from thetalab.ui.widgets.session import do, workspace
from thetalab.ui.widgets.text import headline, label_of, notice, remark
from thetalab.ui.widgets.uploads import offer_upload
from thetalab.ui.workbench.takeaway import Fitted, fitted_in
from thetalab.ui.workbench.work import PageFits
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.choices import Choices
from thetalab.ui.workspace.state import File, SavedModel

EPOCH, DAY = datetime(1970, 1, 1), timedelta(1)
MOST_PROFILES = 9


@dataclass(frozen=True)
class Question:
    fitted: Fitted
    case: Case

    @property
    def predictor(self) -> Predictor:
        return self.fitted.predictor


def choose_model(choices: Choices) -> Fitted:
    """The model that was fitted last, or a saved one."""

    def receive(file: File) -> None:
        try:
            do(actions.open_model, SavedModel(file.name, *load_model(file.content)))
        except Refusal as refusal:
            do(actions.say, f"Could not open {file.name}. {refusal}")

    with st.sidebar:
        offer_upload("Or open a saved model", receive)
    saved = workspace().saved
    if saved:
        st.sidebar.button("Close the saved model", on_click=do, args=(actions.dismiss, "saved"))
    if saved and st.segmented_control(
        "Which model answers",
        (False, True),
        format_func=lambda asked: "The saved model" if asked else "The model fitted last",
        required=True,
        label_visibility="collapsed",
        **viewed(actions.ASKS_SAVED, True),
    ):
        fitted = Fitted(
            saved.predictor, saved.origin, f"{saved.origin.file_name}, saved as {saved.name}"
        )
    else:
        fitted = fitted_in(PageFits(choices))
    remark(whatif.model_line(fitted.predictor, fitted.name))
    return fitted


def choose_case(fitted: Fitted, name: str, start: Case | None = None) -> Case:
    """One control for each input. Those left alone follow `start`, or else a typical row."""
    case, view = dict(start or typical_case(fitted.predictor)), workspace().view
    with st.container(horizontal=True, height=250 if len(case) > 15 else "content"):
        for item in fitted.predictor.inputs:
            key = f"{name} {item.kind} {item.name}"
            typed = view.get(f"{fitted.name} {key}")
            if typed is not None and (not item.levels or typed in item.levels):
                case[item.name] = typed
            _ask_for(item, key, case[item.name], f"{fitted.name} {key}")
    return case


def _ask_for(item: Input, key: str, value: Value, name: str) -> None:
    def keep(new: Value | date | None) -> None:
        if isinstance(new, date):
            new = (datetime.fromisoformat(new.isoformat()) - EPOCH) / DAY
        do(actions.look, name, new)

    label = label_of(item.name)
    if item.levels:
        st.selectbox(label, item.levels, width=158, **bound(key, value, keep))
    elif item.kind == "date":
        moment = EPOCH + timedelta(seconds=round(float(value) * DAY.total_seconds()))
        limits: dict[str, Any] = {"min_value": date.min, "max_value": date.max}
        if item.whole:
            st.date_input(label, width=158, **limits, **bound(key, moment.date(), keep))
        else:
            st.datetime_input(label, step=1, width=230, **limits, **bound(key, moment, keep))
    else:
        step = 10.0 ** math.floor(math.log10((item.high - item.low) / 10 or 1))
        step = max(step, 1.0) if item.whole else step
        st.number_input(label, step=step, format="%.10g", width=158, **bound(key, value, keep))


def show_answer(question: Question) -> None:
    predictor, case = question.predictor, question.case
    found = predict_case(predictor, case)
    _require_prediction(predictor, case)
    with st.container(border=True, gap="xsmall"):
        headline(whatif.headline(predictor, found))
        remark(*whatif.explanation(predictor, case, found))
    _warn(predictor, case)


def _require_prediction(predictor: Predictor, case: Case) -> None:
    table = table_of(predictor, [case])
    if np.isnan((found := predictor.predict(table)).value[0]):
        raise Refusal(
            f"There is no prediction: {whatif.reasons(predictor, table, found).levels[0]}."
        )


def _warn(predictor: Predictor, case: Case, about: str = "") -> None:
    if warning := whatif.extrapolation(predictor, case, predict_case(predictor, case)):
        notice(about + warning, "warning")


def show_profiles(question: Question) -> None:
    predictor, case = question.predictor, question.case
    items = {item.name: item for item in predictor.inputs}
    names = list(items)
    if len(names) > MOST_PROFILES:
        shown = [name for name in workspace().view.get("profiled", ()) if name in items]
        binding = bound(
            "profiled", shown or names[:6], lambda new: do(actions.look, "profiled", new)
        )
        names = st.multiselect("Inputs", names, max_selections=MOST_PROFILES, **binding)
    profiles = [profile(predictor, case, items[name]) for name in names]
    span = shared_span(predictor, [found for _, found in profiles])
    value, columns = float(predict_case(predictor, case).value[0]), st.columns(min(len(names), 3))
    for k, (name, (values, found)) in enumerate(zip(names, profiles, strict=True)):
        with columns[k % 3]:
            figure = profile_figure(
                predictor, items[name], values, found, (case[name], value), span
            )
            chart(f"profile {k}", f"As {name} changes", figure, 260)
    bands = "The inner band is for the average case, the outer for a single one."
    bands = "The band is the 95% interval." if predictor.classes else bands
    remark(f"The other inputs stay as they are. {bands if predictor.uncertainty else ''}")


def show_scenarios(question: Question) -> None:
    predictor = question.predictor
    remark("Scenario A is the case above. This is scenario B:")
    other = choose_case(question.fitted, "B", question.case)
    _require_prediction(predictor, other)
    found = contrast(predictor, question.case, other)
    notice(whatif.contrast_sentence(predictor, found))
    _warn(predictor, other, "Scenario B. ")
    if found.steps:
        chart(
            "waterfall", "From A to B, one input at a time", waterfall_figure(predictor, found), 280
        )


def show_goal_seek(question: Question) -> None:
    predictor, case = question.predictor, question.case
    items = {item.name: item for item in predictor.inputs if not item.levels}
    if not items:
        remark("Goal seek needs a numeric input. The profiles show the prediction at each level.")
        return
    name = f"goal for {whatif.outcome(predictor)} of {question.fitted.name}"
    with st.container(horizontal=True):
        box: dict[str, Any] = {"format": "%.10g", "width": 220}
        if predictor.classes:
            box |= viewed(name, 50.0)
            wanted = st.number_input("Wanted chance, in %", 0.1, 99.9, step=5.0, **box) / 100
        else:
            near = float(f"{predict_case(predictor, case).value[0]:.2g}")
            wanted = st.number_input("Wanted outcome", **box, **viewed(name, near))
        moved = workspace().view.get("sought")
        item = items[moved] if moved in items else next(iter(items.values()))
        binding = bound("sought", item.name, lambda new: do(actions.look, "sought", new))
        st.selectbox("By changing", items, width=260, **binding)
    goal = seek(predictor, case, item, wanted)
    notice(whatif.goal_sentence(predictor, item, wanted, goal))
    for value in goal.values[:3]:
        _warn(predictor, {**case, item.name: value}, f"At {whatif.input_text(item, value)}. ")
