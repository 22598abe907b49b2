"""The Homework page's parts: the student's numbers, and what they show."""

from dataclasses import replace

import streamlit as st

from thetalab.core.solvers import Descent
from thetalab.core.teaching import Printed, check_prediction, check_theta, replays
from thetalab.present.words.homework import (
    answer_rows,
    diagnosis,
    iterate_rows,
    prediction_diagnosis,
)
from thetalab.ui.widgets.address import model_page
from thetalab.ui.widgets.binding import bound, viewed
from thetalab.ui.widgets.session import do, remember
from thetalab.ui.widgets.source import choose_data
from thetalab.ui.widgets.text import notice, remark, show_table
from thetalab.ui.workbench.controls import (
    choose_degree,
    choose_positive_class,
    choose_ridge,
    choose_scaling,
    type_alpha_and_steps,
)
from thetalab.ui.workbench.features import choose_columns
from thetalab.ui.workbench.terms import shape_model
from thetalab.ui.workbench.work import problem_of
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.choices import Choices
from thetalab.ui.workspace.state import HOMEWORK


def choose_exercise() -> Choices:
    """The same choices as a model page's, with α and the steps moved to where the question is."""
    st.title("Why is my θ different?", anchor=False)
    remark(
        "Choose your data and features in the sidebar, then give your α, steps and θ. "
        "Theta Lab replays the usual slips, and says which of them gives your numbers."
    )
    model = model_page(HOMEWORK["linear"]).model
    st.sidebar.segmented_control(
        "Model",
        list(HOMEWORK),
        required=True,
        **bound("model", model, lambda new: do(actions.look, "Homework model", new)),
    )
    choices = choose_data(HOMEWORK[model])
    choose_columns(choices)
    choose_positive_class(choices)
    choose_degree(choices)
    shape_model(choices)
    choose_scaling(choices)
    with st.sidebar:
        choose_ridge(choices)
    return choices


def _typed(label: str, placeholder: str, name: str = "") -> str:
    return str(st.text_input(label, placeholder=placeholder, **viewed(name or label, ""))).strip()


def show_check(choices: Choices) -> None:
    alpha, steps, rest = st.columns([1, 1, 3])
    type_alpha_and_steps(choices, alpha, steps, "yours")
    with rest:
        theta = _typed(
            "Your θ, as your program printed it", "w = [1.1664], b = -3.6303", "Homework theta"
        )
    fitted = problem_of(choices)
    problem = remember("exercise", fitted, lambda: replace(fitted, adapts=False), 1)
    with st.expander("Check a prediction too"):
        remark(f"Give the inputs in this order: {', '.join(problem.design.data.columns)}.")
        at, prediction = _typed("The inputs", "1650, 3"), _typed("Your prediction", "293081.46")
    if not (theta and choices["alpha"] and choices["steps"]):
        notice("Fill in α, the steps and your θ to see the answer.")
        return
    descent = Descent(choices["alpha"], choices["steps"])

    typed = Printed.of(theta)
    found = check_theta(
        problem,
        remember("replays", (problem, descent), lambda: replays(problem, descent), keep=1),
        typed,
    )
    first, *advice = diagnosis(problem, found)
    notice(first, "success" if found.match == "correct" else "warning")
    if at and prediction:
        outcome = check_prediction(problem, found, Printed.of(at), Printed.of(prediction))
        advice.append(prediction_diagnosis(found, *outcome))
    remark(*advice)
    show_table(answer_rows(problem, found), "The correct θ")
    remark("The first steps, in the units that descent works in, to compare by hand:")
    show_table(iterate_rows(problem, found), "First steps")
