"""Error on rows that the fit has not seen: k-fold, against degree, ridge and the number of rows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from thetalab.core.base import Indices, Refusal, Vector, task
from thetalab.core.comparison import Problem
from thetalab.core.data import Dataset, Recipe
from thetalab.core.design import Design
from thetalab.core.families import design_of, family_of, smearing, squared_error
from thetalab.core.numerics import Summary, merged, summarise
from thetalab.core.solvers import Guess

FOLDS = 10
TOP_DEGREE = 10
MOST_TERMS = 150
RIDGES = (0.0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0)


@dataclass(frozen=True, eq=False)
class Curve:
    """RMSE or log-loss at each setting; NaN where some fold has no finite optimum."""

    settings: tuple[float, ...]
    training: Vector
    held_out: Vector

    @property
    def best(self) -> float | None:
        """The first setting that no other beats by more than rounding."""
        if np.isnan(self.held_out).all():
            return None
        slack = 1e-9 * np.nanmax(self.training) + 1e-12 * np.nanmin(self.held_out)
        return self.settings[int(np.argmax(self.held_out <= np.nanmin(self.held_out) + slack))]


def fold_rows(design: Design, folds: int, seed: int) -> list[Indices]:
    """Shuffled rows dealt out in turn; one class after the other, so that folds are stratified."""
    order = np.random.default_rng(seed).permutation(design.m)
    most = design.m
    if design.classes:
        order = order[np.argsort(design.y[order], kind="stable")]
        most = int(min(design.y.sum(), design.m - design.y.sum()))
    if most < 2 or design.m < 4:
        raise Refusal("Cross-validation needs four rows or more, and two or more of each class.")
    count = min(folds, most)
    return [np.sort(order[k::count]) for k in range(count)]


class Validation:
    def __init__(self, design: Design, recipe: Recipe, folds: int = FOLDS, seed: int = 0) -> None:
        self.design, self.recipe, self.seed = design, recipe, seed
        self.rows = fold_rows(design, folds, seed)
        self.held = [summarise(self._fold(k).take(rows)) for k, rows in enumerate(self.rows)]

    def _fold(self, k: int) -> Design:
        """All the rows, with their gaps filled from fold k's training rows."""
        return self.design.refilled(self._training_rows(k)) if self.design.filled else self.design

    def _training_rows(self, k: int) -> Indices:
        return np.delete(np.arange(self.design.m), self.rows[k])

    def training(self, k: int) -> Summary:
        """Merged from the other folds' summaries, unless each fills its gaps its own way."""
        design = self._fold(k).take(self._training_rows(k))
        if design.filled:
            return summarise(design)
        return merged(design, self.held[:k] + self.held[k + 1 :])

    def curve(
        self,
        settings: Sequence[float],
        problems: Callable[[int], Iterable[Problem]],
    ) -> Curve:
        """`problems(k)` gives the training problem of fold k at each setting."""
        sums, guesses = np.zeros((len(settings), 2)), dict[int, Guess]()
        with task("validation", len(self.held) * len(settings)) as advance:
            for k, held in enumerate(self.held):
                for at, problem in enumerate(problems(k)):
                    advance(k * len(settings) + at)
                    if np.isnan(sums[at, 0]):
                        continue
                    # Folds share most of their rows, so each starts from the fit of the one before.
                    started = replace(problem, guess=guesses.get(at))
                    sums[at] += np.multiply(_losses(started, held), held.m / self.design.m)
                    if not np.isnan(sums[at, 0]) and (best := started.exact.minimum):
                        beta = started.exact.coordinates.to_working @ best.theta
                        guesses[at] = Guess(beta, best.factor)
        training, held_out = family_of(self.recipe.model).error(sums).T
        return Curve(tuple(settings), training, held_out)

    def against_ridge(self, ridges: Sequence[float] = RIDGES) -> Curve:
        def problems(k: int) -> Iterable[Problem]:
            summary = self.training(k)
            return (Problem(summary, replace(self.recipe, ridge=ridge)) for ridge in ridges)

        return self.curve(ridges, problems)

    def against_rows(self) -> Curve:
        most = self.design.m - max(map(len, self.rows))
        least = min(
            max(2 * len(self.design.names), 10 if self.design.classes else 4), max(most // 2, 2)
        )
        sizes = np.unique(
            np.geomspace(max(least, most // 1000), most, 8).round().astype(int)
        ).tolist()

        def problems(k: int) -> Iterable[Problem]:
            rows = np.random.default_rng([self.seed, k]).permutation(self._training_rows(k))
            design = self._fold(k)
            return (Problem(summarise(design.take(np.sort(rows[:n]))), self.recipe) for n in sizes)

        return self.curve(sizes, problems)


def against_degree(dataset: Dataset, recipe: Recipe, folds: int = FOLDS, seed: int = 0) -> Curve:
    """The highest degree's summaries hold every lower degree's, so the rows are read once."""
    designs: list[Design] = []
    for degree in range(1, max(TOP_DEGREE, recipe.degree) + 1):
        try:
            design = design_of(dataset, replace(recipe, degree=degree))
        except Refusal:
            if degree <= recipe.degree:
                raise
            break
        if degree > recipe.degree and len(design.basis) > MOST_TERMS:
            break
        designs.append(design)
    bases = [design.basis for design in designs]
    if recipe.terms:
        # A higher degree may centre or code the other terms otherwise, so each is read apart.
        curves = [Validation(d, recipe, folds, seed).against_ridge([recipe.ridge]) for d in designs]
        training, held_out = np.array([[c.training[0], c.held_out[0]] for c in curves]).T
        return Curve(tuple(range(1, len(bases) + 1)), training, held_out)
    validation = Validation(designs[-1], recipe, folds, seed)

    def problems(k: int) -> Iterable[Problem]:
        summary = validation.training(k)
        return (
            Problem(summary.restricted(b), replace(recipe, degree=d))
            for d, b in enumerate(bases, 1)
        )

    return validation.curve(range(1, len(bases) + 1), problems)


def _losses(problem: Problem, held: Summary) -> tuple[float, float]:
    """J without its penalty, on the training rows and on the held-out ones."""
    try:
        minimum = problem.exact.minimum
    except Refusal:
        minimum = None
    if minimum is None:
        return np.nan, np.nan
    fitted = problem.exact.objective
    both = (problem.summary, held.restricted(problem.design.basis))
    if problem.design.logged:
        beta = problem.exact.beta[None]
        factor = smearing(problem.design, beta)
        training, held_out = (squared_error(s.design, beta, factor) / 2 for s in both)
        return float(training[0]), float(held_out[0])
    training, held_out = (
        replace(fitted, summary=s, ridge=0.0).cost(minimum.theta[None]) for s in both
    )
    return float(training[0]), float(held_out[0])
