"""The fits behind a page, each kept until something it depends on changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import streamlit as st

from core.comparison import Comparison, compare
from core.descent import Descent, Progress, descend
from core.design import design_of
from core.landscape import Landscape, default_axes
from core.problem import Problem
from core.summary import summarise
from core.sweep import slider_alphas, sweep_seconds
from present.charts.cost import Overlay
from present.charts.style import OVERLAYS
from present.scene import Scene
from present.verdict import forecast, pin_labels

from .address import MOST_PINS
from .choices import Choices, fitted_to
from .crowd import crowded
from .memory import remember, remembered
from .page import complain, status

# A sweep this quick is made before the first picture; one this slow is not made at all.
SWEEP_AT_ONCE = 1.2
SWEEP_AT_ALL = 8.0


@contextmanager
def counting_steps(what: str) -> Iterator[Progress]:
    with status() as report:
        yield lambda step, most: report(step / most, f"{what} Step {step:,} of at most {most:,}.")


def problem_of(choices: Choices) -> Problem:
    recipe = choices.recipe
    rows = (choices.dataset, replace(recipe, scaling=None, ridge=0.0))
    summary = remember("summary", rows, lambda: summarise(design_of(*rows)))
    return remember("problem", (summary, recipe), lambda: Problem(summary, recipe))


class Work:
    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.problem = problem_of(choices)
        size = self.problem.coordinates.size
        if len(choices["start"] or ()) not in (0, size) or max(choices["axes"] or [0]) >= size:
            choices.update(start=None, axes=None)
            complain("The start or slice does not fit this model, so the default stands in.")
            st.rerun()
        self.descent = choices.descent
        self.comparison = self.run(self.problem, self.descent)
        self.alphas = slider_alphas(self.problem, self.descent)
        self._sweep_key = (self.problem, replace(self.descent, alpha=None))
        self._sweep_seconds = sweep_seconds(self.problem, self.descent, len(self.alphas))
        self._may_sweep = not crowded(st.session_state["visitor"])

    def run(self, problem: Problem, descent: Descent) -> Comparison:
        def compute() -> Comparison:
            outlook = forecast(problem, descent, descent.rate(problem), descent.origin(problem))
            with counting_steps(f"{outlook}.") as progress:
                return compare(problem, descent, progress=progress)

        return remember("runs", (problem, descent), compute, keep=MOST_PINS + 6)

    @property
    def scene(self) -> Scene:
        problem = self.problem
        axes = self.choices["axes"] or default_axes(problem)
        landscape, turns = (
            Landscape(problem, axes, self.descent.origin(problem)),
            self.choices["turns"],
        )
        return remember(
            "scene", (problem, axes, self.descent.start, turns), lambda: Scene(landscape, turns)
        )

    @property
    def overlays(self) -> tuple[Overlay, ...]:
        runs = []
        for pin in self.choices["pins"]:
            problem = self.problem.rescaled(pin.scaling)
            runs.append(self.run(problem, fitted_to(pin.descent, problem.coordinates.size)))
        return tuple(map(Overlay, pin_labels(runs, self.problem), OVERLAYS, runs))

    @property
    def sweep(self) -> tuple[Comparison, ...]:
        """A run for each place on the slider, or none if they are not to be had yet."""
        quick = self._may_sweep and self._sweep_seconds <= SWEEP_AT_ONCE
        ready = quick or remembered("sweep", self._sweep_key)
        return self._make_sweep() if ready else ()

    def _make_sweep(self) -> tuple[Comparison, ...]:
        def compute() -> tuple[Comparison, ...]:
            with counting_steps("Preparing the α slider.") as progress:
                runs = descend(self.problem, self.descent, self.alphas, progress)
            return tuple(
                Comparison(self.problem, replace(self.descent, alpha=run.alpha), run)
                for run in runs
            )

        return remember("sweep", self._sweep_key, compute)

    def finish(self) -> None:
        """With the page drawn, make a sweep that was too slow to wait for."""
        affordable = self._sweep_seconds <= SWEEP_AT_ALL and not crowded(
            st.session_state["visitor"]
        )
        if affordable and not self.sweep:
            self._make_sweep()
            st.rerun()
