"""A cost ready to be minimised either way: all that does not depend on α or the step count."""

from dataclasses import dataclass, field, replace

from thetalab.core.base import Finding, Refusal, RidgeDependsOnScaling, Vector, lazy
from thetalab.core.data import Dataset, Recipe, Scaling, leaks
from thetalab.core.design import Design
from thetalab.core.families import Family, Objective, design_of, family_of
from thetalab.core.numerics import Coordinates, CoordinateSystems, Summary, summarise
from thetalab.core.solvers import ExactFit, Guess, solve_exactly

from .forecast import Forecast

# Automatic scaling whitens past this many steps, if that makes them this many times fewer.
MANY_STEPS, WORTHWHILE = 2_000, 2


@dataclass(frozen=True, eq=False)
class Problem:
    summary: Summary
    recipe: Recipe
    guess: Guess | None = field(default=None, repr=False)
    adapts: bool = True
    """Whether automatic scaling looks at the data. An exercise's does not."""
    _rescaled: dict[Scaling, "Problem"] = field(default_factory=dict, repr=False, init=False)
    _forecasts: dict[bool, Forecast] = field(default_factory=dict, repr=False, init=False)

    @staticmethod
    def of(dataset: Dataset, recipe: Recipe) -> "Problem":
        return Problem(summarise(design_of(dataset, recipe)), recipe)

    def rescaled(self, scaling: Scaling) -> "Problem":
        if scaling == self.scaling:
            return self
        return self._rescaled.setdefault(
            scaling, Problem(self.summary, replace(self.recipe, scaling=scaling))
        )

    @property
    def design(self) -> Design:
        return self.summary.design

    @property
    def family(self) -> Family:
        return family_of(self.recipe.model, self.design.classes)

    @property
    def scaling(self) -> Scaling:
        return "whiten" if self.whitens_by_need else self.recipe.usual_scaling

    @lazy
    def whitens_by_need(self) -> bool:
        """Judged without ridge, so that no setting changes it."""
        if self.recipe.scaling or self.recipe.polynomial or not self.adapts:
            return False
        plain = (
            Problem(self.summary, replace(self.recipe, ridge=0.0)) if self.recipe.ridge else self
        )
        try:
            standard = plain._forecast(whitened=False)
        except Refusal:
            return False
        if not plain.exact.minimum:
            # Ridge may yet give it an optimum. Each tenfold fall in the error takes over 2κ steps.
            return 10 * standard.hessian_bound.condition > MANY_STEPS
        steps = standard.steps_needed(standard.automatic_alpha)
        if steps <= MANY_STEPS or self.family.quadratic:
            return steps > MANY_STEPS
        whitened = plain._forecast(whitened=True)
        return whitened.steps_needed(whitened.automatic_alpha) < steps / WORTHWHILE

    def _forecast(self, whitened: bool) -> Forecast:
        if whitened not in self._forecasts:
            coordinates = self.systems.for_descent(whitened)
            objective = self.family.objective(
                self.family, self.summary, coordinates, self.recipe.ridge
            )
            self._forecasts[whitened] = Forecast(objective, self.exact, whitened)
        return self._forecasts[whitened]

    @property
    def unique(self) -> bool:
        return self.recipe.ridge > 0 or self.summary.rank.full

    @lazy
    def systems(self) -> CoordinateSystems:
        return CoordinateSystems(self.summary, self.recipe.usual_scaling, self.recipe.ridge)

    @property
    def coordinates(self) -> Coordinates:
        """Those that descent works in."""
        return self.objective.coordinates

    @property
    def axes(self) -> list[int]:
        """The parameter of each coordinate. Whitening drops those that repeat others."""
        count, terms = len(self.design.parameters), len(self.design.names)
        kept = set(self.summary.rank.kept)
        return [j for j in range(count) if self.coordinates.size == count or j % terms in kept]

    @property
    def objective(self) -> Objective:
        return self.forecast.objective

    @lazy
    def exact(self) -> ExactFit:
        return solve_exactly(self.family, self.systems, self.guess)

    @property
    def exact_theta(self) -> Vector | None:
        """In the file's units."""
        return self.exact.theta

    @lazy
    def forecast(self) -> Forecast:
        return self._forecast(self.scaling == "whiten")

    @lazy
    def findings(self) -> tuple[Finding, ...]:
        return (
            *filter(None, [self.exact.separation]),
            *self.summary.rank.findings,
            *leaks(self.design.data, self.design.y),
            *self.design.findings,
            *self.family.findings(self.summary),
            *[RidgeDependsOnScaling()] * bool(self.recipe.ridge),
        )
