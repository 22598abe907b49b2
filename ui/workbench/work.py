"""The fits behind a page, each kept until something it depends on changes."""

from dataclasses import replace

import streamlit as st

from thetalab.core.base import lazy
from thetalab.core.comparison import (
    Comparison,
    Deferred,
    HeldOut,
    Landscape,
    Problem,
    compare,
    default_axes,
    held_out,
    runs_of,
    slider_alphas,
    sweep_seconds,
)
from thetalab.core.families import design_of
from thetalab.core.numerics import summarise
from thetalab.core.solvers import Descent
from thetalab.present.charts.cost import Overlay
from thetalab.present.charts.scene import Scene
from thetalab.present.charts.style import OVERLAYS
from thetalab.present.words.verdict import pin_labels
from thetalab.ui.widgets.session import choose, do, remember, remembered, visit
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.choices import Choices
from thetalab.ui.workspace.links import MOST_PINS

# Runs for the whole slider are not made if they would take longer than this.
MOST_SWEEP_SECONDS = 8.0
# A fit may hold a copy of its rows, so one larger than this is kept only until the terms change.
LARGE_CELLS = 1_000_000


def problem_of(choices: Choices) -> Problem:
    recipe = choices.recipe
    rows = (choices.dataset, replace(recipe, scaling=None, ridge=0.0, robust=False, searched=None))
    large = (
        len(choices.dataset) * (len(recipe.columns) * recipe.degree + len(recipe.terms))
        > LARGE_CELLS
    )
    if large and not remembered("summary", rows):
        visit().forget_fits()
    summary = remember("summary", rows, lambda: summarise(design_of(*rows)))
    return remember("problem", (summary, recipe), lambda: Problem(summary, recipe))


class PageFits:
    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.problem = problem_of(choices)
        size = self.problem.coordinates.size
        if len(choices["start"] or ()) not in (0, size) or max(choices["axes"] or [0]) >= size:
            choose(choices, start=None, axes=None)
            do(actions.say, "The start or slice does not fit this model, so the default stands in.")
            st.rerun()
        self.descent = choices.descent
        self.sweep_key = (self.problem, replace(self.descent, alpha=None))

    @lazy
    def comparison(self) -> Comparison:
        return self.run(self.problem, self.descent)

    @lazy
    def alphas(self) -> list[float]:
        return slider_alphas(self.problem, self.descent)

    @property
    def held_out(self) -> HeldOut | None:
        return remember("held out", self.problem, lambda: held_out(self.problem))

    def run(self, problem: Problem, descent: Descent) -> Comparison:
        return remember(
            "runs", (problem, descent), lambda: compare(problem, descent), MOST_PINS + 6
        )

    @property
    def scene(self) -> Scene:
        problem = self.problem
        axes = self.choices["axes"] or default_axes(problem)
        landscape = Landscape(problem, axes, self.descent.origin(problem.coordinates.size))
        view = (self.choices["turns"], self.choices["frame"])
        return remember(
            "scene", (problem, axes, self.descent.start, view), lambda: Scene(landscape, *view)
        )

    @property
    def overlays(self) -> tuple[Overlay, ...]:
        runs = []
        for pin in self.choices["pins"]:
            problem = self.problem.rescaled(pin.scaling)
            # A start that was chosen for a model of another size does not carry over.
            fits = len(pin.descent.start or ()) == problem.coordinates.size
            runs.append(
                self.run(problem, pin.descent if fits else replace(pin.descent, start=None))
            )
        return tuple(map(Overlay, pin_labels(runs, self.problem), OVERLAYS, runs))

    @property
    def swept(self) -> bool:
        return remembered("swept runs", self.sweep_key)

    @property
    def can_sweep(self) -> bool:
        return sweep_seconds(self.problem, self.descent, len(self.alphas)) <= MOST_SWEEP_SECONDS

    def sweep(self) -> tuple[Comparison, ...]:
        """A run for each place on the slider."""

        def compute() -> tuple[Comparison, ...]:
            runs = runs_of(self.problem, self.descent, self.alphas)
            return tuple(
                Comparison(self.problem, replace(self.descent, alpha=run.alpha), Deferred(run))
                for run in runs
            )

        return remember("swept runs", self.sweep_key, compute, keep=1)
