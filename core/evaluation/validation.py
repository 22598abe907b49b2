"""Error on rows that the fit has not seen: k-fold, against degree, ridge and the number of rows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from thetalab.core.base import Mask, Matrix, Refusal, Vector, task
from thetalab.core.comparison import COARSE, FOLDS, MOST_ROWS_FOR_FOLDS, Folds, Problem, ladder
from thetalab.core.data import Dataset, Recipe
from thetalab.core.design import Design
from thetalab.core.families import design_of, family_of, smearing, squared_error
from thetalab.core.numerics import Summary, summarise
from thetalab.core.solvers import Guess

from .together import Variants, fitted_together

TOP_DEGREE = 10
MOST_TERMS = 150
RIDGES = (0.0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0)
# Of the number of rows: by then ridge has flattened every standardised slope.
MOST_RIDGE = 1_000


@dataclass(frozen=True, eq=False)
class Curve:
    """RMSE or log-loss at each setting; NaN where some fold has no finite optimum."""

    settings: tuple[float, ...]
    training: Vector
    held_out: Vector
    band: Matrix
    """One standard error over the folds, below and above `held_out`."""
    falling: bool = False
    """Whether later settings are the simpler ones."""

    @property
    def ties(self) -> Mask:
        """The settings within a standard error of the least error, or within rounding."""
        if np.isnan(self.held_out).all():
            return np.zeros(len(self.settings), dtype=bool)
        least = np.nanargmin(self.held_out)
        ties: Mask = self.held_out <= self.band[1, least] + 1e-9 * np.nanmax(self.training)
        return ties

    @property
    def best(self) -> float | None:
        """The simplest of the ties. The last λ is there only to show what lies beyond."""
        ties = np.flatnonzero(self.ties[:-1] if self.falling else self.ties)
        return self.settings[ties[-1 if self.falling else 0]] if ties.size else None


def _joined(curves: Sequence[Curve], settings: Iterable[float]) -> Curve:
    parts = zip(*((c.training, c.held_out, c.band) for c in curves), strict=True)
    training, held_out, band = map(np.hstack, parts)
    return Curve(tuple(settings), training, held_out, band)


class Validation(Folds):
    def __init__(self, design: Design, recipe: Recipe, folds: int = FOLDS, seed: int = 0) -> None:
        super().__init__(design, folds, seed)
        self.recipe = recipe

    def curve(
        self, settings: Sequence[float], problems: Callable[[int], Iterable[Problem]]
    ) -> Curve:
        """`problems(k)` gives the training problem of fold k at each setting."""
        return self._averaged(settings, self._refitted(problems, self._unknown(settings)))

    def _unknown(self, settings: Sequence[float]) -> Matrix:
        """J by fold and setting, on the training rows and on the held-out ones."""
        return np.full((len(self.held), len(settings), 2), np.nan)

    def of_variants(self, settings: Sequence[float], variants: Variants) -> Curve:
        """`variants` gives the problem at each setting, for the summary of any rows."""
        losses = self._unknown(settings)
        long = self.design.m > MOST_ROWS_FOR_FOLDS and not self.design.filled
        if long and not family_of(self.recipe.model).quadratic:
            with task("validation", len(settings)) as advance:
                for at, found in enumerate(fitted_together(self, variants)):
                    losses[:, at] = found
                    advance(at)
        return self._averaged(
            settings, self._refitted(lambda k: variants(self.training(k)), losses)
        )

    def _refitted(self, problems: Callable[[int], Iterable[Problem]], losses: Matrix) -> Matrix:
        """Where the losses are not yet known. One fold with no optimum leaves its setting so."""
        guesses, hopeless, count = dict[int, Guess](), set[int](), losses.shape[1]
        with task("validation", len(self.held) * count) as advance:
            for k, held in enumerate(self.held):
                for at, problem in enumerate(problems(k) if np.isnan(losses[k]).any() else ()):
                    advance(k * count + at)
                    if at in hopeless or not np.isnan(losses[k, at, 0]):
                        continue
                    # Folds share most of their rows, so each starts from the fit of the one before.
                    started = replace(problem, guess=guesses.get(at))
                    losses[k, at] = _losses(started, held)
                    if np.isnan(losses[k, at, 0]):
                        hopeless.add(at)
                    elif best := started.exact.minimum:
                        beta = started.exact.coordinates.to_working @ best.theta
                        guesses[at] = Guess(beta, best.factor)
        return losses

    def _averaged(self, settings: Sequence[float], losses: Matrix) -> Curve:
        training, held_out = np.average(losses, 0, [held.m for held in self.held]).T
        spread = losses[:, :, 1].std(axis=0, ddof=1) / np.sqrt(len(losses))
        error, band = family_of(self.recipe.model).error, held_out + np.outer([-1, 1], spread)
        return Curve(tuple(settings), error(training), error(held_out), error(np.maximum(band, 0)))

    def at_ridges(self, ridges: Sequence[float]) -> Curve:
        def problems(summary: Summary) -> Iterable[Problem]:
            return (Problem(summary, replace(self.recipe, ridge=ridge)) for ridge in ridges)

        return self.of_variants(ridges, problems)

    def against_ridge(self) -> Curve:
        """The ladder goes on until the error has clearly risen."""
        curve = self.at_ridges(sorted({*RIDGES, self.recipe.ridge}))
        while curve.ties[-1] and (top := curve.settings[-1]) < MOST_RIDGE * self.design.m:
            more = ladder(top * 1.01, top * 10, COARSE)
            curve = _joined([curve, self.at_ridges(more)], [*curve.settings, *more])
        return replace(curve, falling=True)

    def against_rows(self) -> Curve:
        most = self.design.m - max(map(len, self.rows))
        least = min(
            max(2 * len(self.design.parameters), 10 if self.design.classes else 4),
            max(most // 2, 2),
        )
        sizes = np.unique(
            np.geomspace(max(least, most // 1000), most, 8).round().astype(int)
        ).tolist()

        def problems(k: int) -> Iterable[Problem]:
            rows = np.random.default_rng([self.seed, k]).permutation(self.training_rows(k))
            design = self.filled_for(k)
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
        if degree > recipe.degree and len(design.basis) * design.outputs > MOST_TERMS:
            break
        designs.append(design)
    bases = [design.basis for design in designs]
    if recipe.terms:
        # A higher degree may centre or code the other terms otherwise, so each is read apart.
        curves = [Validation(d, recipe, folds, seed).at_ridges([recipe.ridge]) for d in designs]
        return _joined(curves, range(1, len(bases) + 1))
    validation = Validation(designs[-1], recipe, folds, seed)

    def problems(summary: Summary) -> Iterable[Problem]:
        return (
            Problem(summary.restricted(b), replace(recipe, degree=d))
            for d, b in enumerate(bases, 1)
        )

    return validation.of_variants(range(1, len(bases) + 1), problems)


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
