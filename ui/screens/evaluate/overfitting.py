"""The tab that sets training error beside the error on held-out rows."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from thetalab.core.comparison import FOLDS, Fix
from thetalab.core.data import Recipe
from thetalab.core.evaluation import RIDGES, Curve, Validation, against_degree
from thetalab.present.charts.judgement import validation_figure
from thetalab.present.words.families import wording
from thetalab.ui.widgets.binding import viewed
from thetalab.ui.widgets.browser import chart
from thetalab.ui.widgets.session import do, remember
from thetalab.ui.widgets.text import remark
from thetalab.ui.workbench.work import PageFits
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.choices import Choices
from thetalab.ui.workspace.state import POLYNOMIAL


def show_overfitting(work: PageFits) -> None:
    problem, choices, recipe = work.problem, work.choices, work.problem.recipe
    remark(
        "The band is one standard error over the folds. Settings within it tie, and the best is "
        "the simplest of those."
    )
    charts = st.columns(3)
    with st.container(horizontal=True):
        folds = st.number_input("Folds", 2, 20, width=150, **viewed("folds", FOLDS))
        seed = st.number_input("Seed of the folds", 0, 10**6, width=150, **viewed("fold seed", 0))
    key = (problem, folds, seed)
    validation = remember("folds", key, lambda: Validation(problem.design, recipe, folds, seed), 1)

    def curve(name: str, without: object, compute: Callable[[], Curve]) -> Curve:
        return remember(name, (choices.dataset, without, folds, seed), compute, 1)

    def draw(title: str, found: Curve, setting: str, current: float | None) -> None:
        chart(title, title, validation_figure(found, setting, wording(problem).error, current), 280)

    with charts[1]:
        same = replace(recipe, ridge=0.0) if recipe.ridge in RIDGES else recipe
        by_ridge = curve("by ridge", same, validation.against_ridge)
        draw("Against ridge λ", by_ridge, "λ", recipe.ridge)
        if (ridge := by_ridge.best) is not None:
            label, taken = f"Use the best: λ = {ridge:g}", ridge == recipe.ridge
            st.button(label, disabled=taken, on_click=lambda: _use(choices, ridge=ridge))
    with charts[0]:
        same_terms = replace(recipe, degree=max(recipe.degree, 10))
        by_degree = curve(
            "by degree",
            same_terms,
            lambda: against_degree(choices.dataset, recipe, folds, seed),
        )
        draw("Against degree", by_degree, "degree", recipe.degree)
        _offer_degree(choices, recipe, by_degree)
    with charts[2]:
        draw(
            "Learning curve",
            curve("by rows", recipe, validation.against_rows),
            "training rows",
            None,
        )
        remark("While the two lines are far apart, more rows would help.")


def _offer_degree(choices: Choices, recipe: Recipe, curve: Curve) -> None:
    if curve.best is None:
        return
    degree = int(curve.best)
    label, taken = f"Use the best: degree {degree}", degree == choices["degree"]

    def use() -> None:
        # Polynomial has terms of its own, which are not the ones that were scored.
        page = choices.page if choices.page.curved else POLYNOMIAL
        terms = {name: choices[name] for name in ("interactions", "functions")}
        _use(replace(choices, page=page), degree=degree, **terms)
        do(actions.show, choices.key, page)
        do(actions.open_page, page)

    st.button(label, disabled=taken, on_click=use)


def _use(choices: Choices, **changes: Any) -> None:
    fix = Fix("ridge" if "ridge" in changes else "degree", changes)
    do(actions.apply_fix, choices.page, choices.key, fix)
