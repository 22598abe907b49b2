"""The sidebar's controls. Each shows a choice and writes it back when it changes."""

from typing import Any

import streamlit as st

from thetalab.core.base import AUTOMATIC_STEPS, MAX_DEGREE, Refusal
from thetalab.core.comparison import SETTINGS, check_setting
from thetalab.core.data import SCALINGS
from thetalab.core.design import ClassTarget, default_positive, holds_classes, is_fitted_whole
from thetalab.core.families import family_of
from thetalab.present.words.numbers import rate
from thetalab.ui.widgets.binding import bound
from thetalab.ui.widgets.inputs import chosen, typed_number, typed_whole
from thetalab.ui.widgets.session import choose, do, workspace
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.choices import Choices

SCALING_NAMES = {
    "none": "none",
    "range": "range: x / (max − min)",
    "mean-range": "mean-range: (x − μ) / (max − min)",
    "standard": "standard: (x − μ) / s",
    "whiten": "whiten: standard, then uncorrelated",
}
EVERY_CLASS = "none: fit every class"
STEPS_HELP = (
    "Left empty, descent runs a little past agreement, so that the digits shown match, "
    f"or stops at {AUTOMATIC_STEPS:,} steps."
)


def choose_positive_class(choices: Choices) -> None:
    if not isinstance(family_of(choices.page.model).target, ClassTarget):
        return
    column = choices.dataset[choices["target"]]
    classes = column.labels
    if classes.levels:
        whole = [EVERY_CLASS] * is_fitted_whole(column)
        usual = next(iter(whole), default_positive(classes)) if holds_classes(column) else None

        def apply(level: str) -> None:
            choose(choices, positive=None if level in whole else level)

        binding = bound("positive", choices["positive"] or usual, apply)
        st.sidebar.selectbox("Positive class", [*whole, *classes.levels], **binding)


def choose_degree(choices: Choices) -> None:
    left, right = st.sidebar.columns([1.25, 1], vertical_alignment="bottom")
    left.number_input("Degree", 1, MAX_DEGREE, **chosen(choices, "degree"))
    right.checkbox("Interactions", **chosen(choices, "interactions"))


def type_alpha_and_steps(choices: Choices, left: Any, right: Any, blank: str = "automatic") -> None:
    with left:
        _type_number(choices, "alpha", "α (alpha)", blank)
    with right:
        help = STEPS_HELP if blank == "automatic" else None
        _type_number(choices, "steps", "Steps", blank, help=help)


def choose_ridge(choices: Choices) -> None:
    left, right = st.columns(2, vertical_alignment="bottom")
    with left:
        _type_number(choices, "ridge", "Ridge λ", "0")
    right.checkbox("Intercept", **chosen(choices, "intercept"))


def choose_descent(choices: Choices) -> None:
    choose_scaling(choices)
    left, right = st.sidebar.columns(2)
    type_alpha_and_steps(choices, left, right)
    unusual = (
        choices["ridge"] or choices["momentum"] or choices["batch"] or not choices["intercept"]
    )
    if unusual:
        # It stays open, or it would close under a visitor who clears a box.
        do(actions.look, "more", True)
    with st.sidebar.expander("Ridge, momentum and more", expanded="more" in workspace().view):
        choose_ridge(choices)
        _type_number(choices, "momentum", "Momentum β", "0")
        _type_number(choices, "batch", "Rows in a batch (1 is stochastic)", "all")
        _type_number(choices, "seed", "Seed", "0")


def choose_scaling(choices: Choices) -> None:
    def apply(name: str) -> None:
        choose(choices, scaling=name if name in SCALINGS else None)

    st.sidebar.selectbox(
        "Scaling",
        ["automatic", *SCALINGS],
        format_func=lambda name: SCALING_NAMES.get(name, name),
        **bound("scaling", choices["scaling"] or "automatic", apply),
    )


def _type_number(
    choices: Choices,
    name: str,
    label: str,
    placeholder: str,
    help: str | None = None,
) -> None:
    """A text box, since a number box has one step size and α spans twenty powers of ten."""
    blank, parse = (
        SETTINGS[name].default,
        typed_whole if SETTINGS[name].kind is int else typed_number,
    )

    def apply(text: str) -> None:
        try:
            value = blank if text.strip().casefold() in ("", "auto", placeholder) else parse(text)
            check_setting(name, value)
        except Refusal as refusal:
            do(actions.say, f"{refusal} {label} is unchanged.")
        else:
            choose(choices, **{name: value})

    shown = "" if choices[name] == blank else rate(choices[name])
    st.text_input(label, placeholder=placeholder, help=help, **bound(name, shown, apply))
