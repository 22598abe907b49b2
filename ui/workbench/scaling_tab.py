"""Why scaling matters: the raw valley beside the scaled bowl."""

import streamlit as st

from thetalab.core.comparison import Landscape, Problem
from thetalab.core.solvers import Descent
from thetalab.present.charts.contours import Contours
from thetalab.present.words.verdict import scaling_caption
from thetalab.ui.widgets.binding import viewed
from thetalab.ui.widgets.browser import chart
from thetalab.ui.widgets.session import remember
from thetalab.ui.widgets.text import remark

from .work import PageFits

RAW_STEPS = 1_000


def show_why_scaling_matters(work: PageFits) -> None:
    problem = work.problem
    costs = (
        "Ridge penalises the scaled θ, so these are two different costs with different optima"
        if problem.recipe.ridge
        else "The same cost before and after scaling"
    )
    remark(
        f"{costs}, each on equal axes and with its automatic α. "
        "The steepest direction limits α and the flattest sets the pace, so the steps needed grow "
        "with their ratio, the condition number."
    )
    solid = problem.coordinates.size > 1 and st.toggle(
        "Show the cost surfaces in 3D", **viewed("3D", False)
    )
    scaled = problem.rescaled("standard") if problem.scaling == "none" else problem
    raw_side, scaled_side = st.columns(2)
    with raw_side:
        _show_side(work, problem.rescaled("none"), "Unscaled", solid)
    with scaled_side:
        _show_side(work, scaled, f"Scaled: {scaled.scaling}", solid)


def _show_side(work: PageFits, problem: Problem, title: str, solid: bool) -> None:
    hopeless = (
        problem.forecast.steps_needed(problem.forecast.automatic_alpha)
        > problem.forecast.automatic_cap
    )
    descent = Descent(steps=min(RAW_STEPS, problem.forecast.automatic_cap) if hopeless else None)
    run = work.run(problem, descent).run
    axes = work.scene.landscape.axes[: problem.coordinates.size]
    landscape = Landscape(problem, axes, run.theta[0])
    contours = remember(
        "scaling tab", (problem, axes), lambda: Contours(landscape, equal=True), keep=2
    )
    figure = contours.surface(run) if solid else contours.figure(run=run)
    chart(
        f"scaling tab {title[:6]}",
        f"{title}{' (a slice)' if landscape.sliced else ''}",
        figure,
        380,
    )
    remark(scaling_caption(problem, run), contours.note)
