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

from .progress import task
from .session import choose, do, forget_fits, remember, remembered
from .workspace import actions
from .workspace.choices import Choices
from .workspace.links import MOST_PINS

# Runs for the whole slider are not made if they would take longer than this.
MOST_SWEEP_SECONDS = 8.0
# A fit may hold a copy of its rows, so one larger than this is kept only until the terms change.
LARGE_CELLS = 1_000_000


@contextmanager
def counting_steps(what: str) -> Iterator[Progress]:
    with task() as tell:
        yield lambda step, most: tell(step / most, f"{what} Step {step:,} of at most {most:,}.")


def problem_of(choices: Choices) -> Problem:
    recipe = choices.recipe
    rows = (choices.dataset, replace(recipe, scaling=None, ridge=0.0))
    large = len(choices.dataset) * len(recipe.columns) * recipe.degree > LARGE_CELLS
    if large and not remembered("summary", rows):
        forget_fits()
    summary = remember("summary", rows, lambda: summarise(design_of(*rows)))
    return remember("problem", (summary, recipe), lambda: Problem(summary, recipe))


class Work:
    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.problem = problem_of(choices)
        size = self.problem.coordinates.size
        if len(choices["start"] or ()) not in (0, size) or max(choices["axes"] or [0]) >= size:
            choose(choices, start=None, axes=None)
            do(actions.say, "The start or slice does not fit this model, so the default stands in.")
            st.rerun()
        self.descent = choices.descent
        self.comparison = self.run(self.problem, self.descent)
        self.alphas = slider_alphas(self.problem, self.descent)
        self.sweep_key = (self.problem, replace(self.descent, alpha=None))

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
        landscape = Landscape(problem, axes, self.descent.origin(problem))
        turns = self.choices["turns"]
        return remember(
            "scene", (problem, axes, self.descent.start, turns), lambda: Scene(landscape, turns)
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
            with counting_steps("Preparing the α slider.") as progress:
                runs = descend(self.problem, self.descent, self.alphas, progress)
            return tuple(
                Comparison(self.problem, replace(self.descent, alpha=run.alpha), run)
                for run in runs
            )

        return remember("swept runs", self.sweep_key, compute, keep=1)
