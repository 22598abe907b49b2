"""The What if page's parts: a case, its answer, and the questions that start from it."""

import math
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

import numpy as np
import streamlit as st

from core.predictor import Input, Predictor
from core.refusal import Refusal
from core.whatif import Case, Value, contrast, predict_case, profile, seek, table_of, typical_case
from files.models import load_model
from present import whatif
from present.charts.whatif import profile_figure, shared_span, waterfall_figure

from .browser import chart
from .choices import Choices
from .controls import bound
from .page import complain, headline, label_of, notice, remark
from .takeaway import Fitted, fitted_in
from .uploads import offer_upload
from .work import Work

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
    """A saved model if one is open, else the one fitted last."""
    state = st.session_state

    def receive(name: str, content: bytes) -> None:
        try:
            predictor, origin = load_model(content)
            state["saved model"] = Fitted(predictor, origin, f"{origin.file_name}, saved as {name}")
        except Refusal as refusal:
            complain(f"Could not open {name}. {refusal}")

    offer_upload("Or open a saved model", receive)
    if "saved model" in state:
        st.sidebar.button("Close the saved model", on_click=lambda: state.pop("saved model", None))
    fitted: Fitted = state.get("saved model") or fitted_in(Work(choices))
    remark(whatif.model_line(fitted.predictor, fitted.name))
    return fitted


def choose_case(predictor: Predictor, name: str, start: Case | None = None) -> Case:
    """One control for each input. Those left alone follow `start`, or else a typical row."""
    typed = st.session_state.setdefault("cases", {}).setdefault((name, predictor.inputs), {})
    case = {**(start or typical_case(predictor)), **typed}
    with st.container(horizontal=True, height=250 if len(case) > 15 else "content"):
        for item in predictor.inputs:
            _ask_for(item, f"{name} {item.kind} {item.name}", case[item.name], typed)
    return case


def _ask_for(item: Input, key: str, value: Value, typed: dict[str, Value]) -> None:
    def keep(new: Value | date | None) -> None:
        if isinstance(new, date):
            typed[item.name] = (datetime.fromisoformat(new.isoformat()) - EPOCH) / DAY
        elif new is not None:
            typed[item.name] = new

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
        names = (
            st.multiselect("Inputs", names, names[:6], max_selections=MOST_PROFILES) or names[:1]
        )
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
    other = choose_case(predictor, "B", question.case)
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
    with st.container(horizontal=True):
        if predictor.classes:
            wanted = (
                st.number_input("Wanted chance, in %", 0.1, 99.9, 50.0, 5.0, "%.10g", width=220)
                / 100
            )
        else:
            key, near = f"wanted {id(predictor)}", predict_case(predictor, case).value[0]
            st.session_state.setdefault(key, float(f"{near:.2g}"))
            wanted = st.number_input("Wanted outcome", key=key, format="%.10g", width=220)
        item = items[st.selectbox("By changing", items, width=260)]
    goal = seek(predictor, case, item, wanted)
    notice(whatif.goal_sentence(predictor, item, wanted, goal))
    for value in goal.values[:3]:
        _warn(predictor, {**case, item.name: value}, f"At {whatif.input_text(item, value)}. ")
