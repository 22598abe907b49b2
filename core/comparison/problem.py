"""A cost ready to be minimised either way: all that does not depend on α or the step count."""

from dataclasses import dataclass, field, replace

from thetalab.core.base import Finding, RidgeDependsOnScaling, Vector, lazy
from thetalab.core.data import Dataset, Recipe, Scaling, leaks
from thetalab.core.design import Design
from thetalab.core.families import Family, Objective, design_of, family_of
from thetalab.core.numerics import Coordinates, CoordinateSystems, Summary, summarise
from thetalab.core.solvers import ExactFit, Guess, solve_exactly

from .forecast import Forecast


@dataclass(frozen=True, eq=False)
class Problem:
    summary: Summary
    recipe: Recipe
    guess: Guess | None = field(default=None, repr=False)
    _rescaled: dict[Scaling, "Problem"] = field(default_factory=dict, repr=False, init=False)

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
        return self.recipe.applied_scaling

    @property
    def unique(self) -> bool:
        return self.recipe.ridge > 0 or self.summary.rank.full

    @lazy
    def systems(self) -> CoordinateSystems:
        return CoordinateSystems(self.summary, self.scaling, self.recipe.ridge)

    @property
    def coordinates(self) -> Coordinates:
        """Those that descent works in."""
        return self.systems.descent

    @property
    def axes(self) -> list[int]:
        """The parameter of each coordinate. Whitening drops those that repeat others."""
        count, terms = len(self.design.parameters), len(self.design.names)
        kept = set(self.summary.rank.kept)
        return [j for j in range(count) if self.coordinates.size == count or j % terms in kept]

    @lazy
    def objective(self) -> Objective:
        return self.family.objective(self.family, self.summary, self.coordinates, self.recipe.ridge)

    @lazy
    def exact(self) -> ExactFit:
        return solve_exactly(self.family, self.systems, self.guess)

    @property
    def exact_theta(self) -> Vector | None:
        """In the file's units."""
        return self.exact.theta

    @lazy
    def forecast(self) -> Forecast:
        return Forecast(self.objective, self.exact, self.scaling == "whiten")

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
