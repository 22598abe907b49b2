"""A case: the row that it starts from, and a control for each input."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from thetalab.core.base import Refusal, lazy
from thetalab.core.data import Value
from thetalab.core.design import Design, SeveralClasses
from thetalab.core.prediction import (
    INPUTS_THAT_MATTER,
    Case,
    Input,
    Predictor,
    case_in,
    table_of,
    typical_case,
    typical_row,
)
from thetalab.present.words import whatif
from thetalab.present.words.numbers import counted, rate
from thetalab.ui.widgets.binding import bound
from thetalab.ui.widgets.inputs import checked_text, typed_number, typed_whole
from thetalab.ui.widgets.session import do, remember, workspace
from thetalab.ui.widgets.text import label_of, remark
from thetalab.ui.workbench.takeaway import Fitted
from thetalab.ui.workspace import actions

EPOCH, DAY = datetime(1970, 1, 1), timedelta(1)


@dataclass(frozen=True)
class Question:
    fitted: Fitted
    case: Case

    @lazy
    def predictor(self) -> Predictor:
        """Of one number: with several classes, the chance of the chosen one or the likeliest."""
        whole = self.fitted.predictor
        if not isinstance(whole.classes, SeveralClasses):
            return whole
        levels, chances = whole.classes.levels, whole.exact.predict(table_of(whole, [self.case]))
        chosen = workspace().view.get("class")
        return whole.of_class(chosen if chosen in levels else levels[int(chances.argmax())])


def choose_class(question: Question) -> None:
    whole, one = question.fitted.predictor.classes, question.predictor.classes
    if isinstance(whole, SeveralClasses) and one:
        binding = bound("class", one.levels[0], lambda new: do(actions.look, "class", new))
        st.selectbox("For the chance of", whole.levels, width=220, **binding)


def ask(fitted: Fitted) -> Question:
    """A saved model holds no rows, so its case starts at the medians and commonest levels."""
    predictor, view, start = fitted.predictor, workspace().view, typical_case(fitted.predictor)
    with st.container(horizontal=True, vertical_alignment="center"):
        remark(whatif.model_line(predictor, fitted.name))
        if view.get(_changes_of(fitted, "A")):
            st.button("Reset the inputs", type="tertiary", on_click=_reset, args=(fitted,))
    if fitted.design:
        with st.sidebar:
            start = _choose_row(fitted, fitted.design)
    return Question(fitted, choose_case(fitted, "A", start))


def _choose_row(fitted: Fitted, design: Design) -> dict[str, Value]:
    numbers, name = design.data.row_numbers, f"row of {fitted.name}"
    picked = np.flatnonzero(numbers == workspace().view.get(name, 0))
    usual = remember("typical row", fitted, lambda: typical_row(fitted.predictor, design.data), 1)
    at = int(picked[0]) if picked.size else usual

    def pick(text: str) -> None:
        if text and (row := typed_whole(text)) not in numbers:
            raise Refusal(f"Row {row:,} is not among those that were fitted.")
        do(actions.look, name, row if text else 0)
        _reset(fitted)

    shown = str(numbers[at]) if picked.size else ""
    checked_text(
        "Start from row", "row", shown, pick, placeholder=f"{numbers[usual]}, a typical one"
    )
    remark(whatif.row_line(fitted.predictor, int(numbers[at]), float(design.actual[at])))
    return case_in(design.data, at)


def _changes_of(fitted: Fitted, scenario: str) -> str:
    return f"case {scenario} of {fitted.name}"


def _reset(fitted: Fitted) -> None:
    do(actions.look, _changes_of(fitted, "A"), {})


def set_input(fitted: Fitted, scenario: str, item: Input, value: Value | None) -> None:
    """None goes back to the value that the case started with."""
    name = _changes_of(fitted, scenario)
    others = {
        k: v for k, v in workspace().view.get(name, {}).items() if k != (item.name, item.kind)
    }
    do(actions.look, name, others if value is None else {**others, (item.name, item.kind): value})


def choose_case(fitted: Fitted, scenario: str, start: Case) -> Case:
    """Inputs that are left alone follow `start`."""
    case, items = dict(start), fitted.predictor.ranked
    changes = workspace().view.get(_changes_of(fitted, scenario), {})
    for item in items:
        value = changes.get((item.name, item.kind))
        if value is not None and (not item.levels or value in item.levels):
            case[item.name] = value

    def show(some: Sequence[Input]) -> None:
        with st.container(horizontal=True):
            for item in some:
                key, keep = (
                    f"{scenario} {item.kind} {item.name}",
                    partial(set_input, fitted, scenario, item),
                )
                _ask_for(item, key, case[item.name], keep)

    show(items[:INPUTS_THAT_MATTER])
    if rest := items[INPUTS_THAT_MATTER:]:
        label = f"{counted(len(rest), 'input')} that matter{'s' * (len(rest) == 1)} less"
        if (
            fold := st.expander(
                label, key=f"panel inputs {scenario}", on_change="rerun", type="compact"
            )
        ).open:
            with fold, st.container(height=260 if len(rest) > 12 else "content", border=False):
                show(rest)
    return case


def _ask_for(item: Input, key: str, value: Value, keep: Callable[[Value | None], None]) -> None:
    def keep_date(new: date | None) -> None:
        keep((datetime.fromisoformat(new.isoformat()) - EPOCH) / DAY if new else None)

    label = label_of(item.name)
    with st.container(width=152 if item.kind != "date" or item.whole else 230, gap=None):
        if item.levels:
            st.selectbox(label, item.levels, **bound(key, value, keep))
            return
        if item.kind == "number":
            checked_text(
                label,
                key,
                rate(float(value)),
                lambda text: keep(typed_number(text) if text else None),
            )
        else:
            moment = EPOCH + timedelta(seconds=round(float(value) * DAY.total_seconds()))
            limits: dict[str, Any] = {"min_value": date.min, "max_value": date.max}
            if item.whole:
                st.date_input(label, **limits, **bound(key, moment.date(), keep_date))
            else:
                st.datetime_input(label, step=1, **limits, **bound(key, moment, keep_date))
        st.html(f'<p class="range">{whatif.range_text(item)}</p>')
