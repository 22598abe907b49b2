"""Which columns matter: how far the prediction moves when one takes another row's value."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import compress

import numpy as np

from thetalab.core.base import (
    Vector,
    column_norms,
    kept_with_its_argument,
    one_blas_thread,
    r_factor,
    sample_rows,
    watched,
)
from thetalab.core.data import Column, Dataset, Numbers
from thetalab.core.families import Probe
from thetalab.core.numerics import CoordinateSystems

from .inference import has_inference, residual_deviation, working_root
from .problem import Problem
from .solution import exact_solution

MOST_ROWS_TO_RANK, MOST_CELLS_TO_RANK = 2_000, 500_000
# A short table is shuffled several times over, up to this many rows.
LEAST_ROWS_TO_RANK = 1_000
MOST_TERMS_TO_STEADY = 600
IN_STEP = 0.9
# With more terms than this, they are listed by their columns' importance.
FEW_TERMS = 10


@dataclass(frozen=True)
class Importance:
    column: str
    size: float
    """The mean size of that move, in the prediction's units."""
    partners: tuple[str, ...]
    """The columns that move in step with it."""


@kept_with_its_argument
@one_blas_thread()
def importance(problem: Problem) -> tuple[Importance, ...]:
    """Most important first. Where classes separate there is no fit, and so no order."""
    design, exact = problem.design, exact_solution(problem)
    if exact is None:
        return ()
    rows = sample_rows(design.m, min(MOST_ROWS_TO_RANK, MOST_CELLS_TO_RANK // len(design.basis)))
    rows, model = np.resize(rows, max(len(rows), LEAST_ROWS_TO_RANK)), exact.model
    probe = Probe(replace(model, beta=design.by_output(_steadied(problem))), design.data.take(rows))
    others, mean = np.random.default_rng(0).permutation(len(rows)), model.mean(probe.z)

    def shuffled(*names: str) -> dict[str, Column]:
        return {name: probe.data[name][others] for name in names}

    @cache
    def size(*names: str) -> float:
        moves = np.abs(model.mean(probe.z_with(shuffled(*names))) - mean)
        # Among several classes, the chance that one gains another loses.
        return float(moves.mean()) * max(design.outputs / 2, 1)

    def doubt(name: str) -> float:
        if (root := working_root(problem)) is None or not problem.unique or design.outputs > 1:
            return np.inf
        places, terms = probe.changed_terms(shuffled(name))
        moves = root[places].T @ (terms - probe.terms[places]) * model.slope(mean)
        return float(column_norms(moves).mean())

    found, groups = [], _in_step(probe.data)
    with np.errstate(all="ignore"):
        for name in watched(list(design.data.columns)):
            own, group = size(name), groups.get(name, (name,))
            if len(group) > 1:
                # Chance splits an effect between such columns, so each gets what it may have.
                own = max(own, min(size(*group) / len(group), own + 2 * doubt(name)))
            found.append(Importance(name, own, tuple(n for n in group if n != name)))
    return tuple(sorted(found, key=lambda one: -one.size))


def _steadied(problem: Problem) -> Vector:
    """Working coefficients with the ridge that the evidence favours (MacKay, 1992).

    It leaves a well-determined fit alone, and removes huge effects that cancel each other.
    """
    exact, design = problem.exact, problem.design
    assert exact.minimum
    noise = (
        residual_deviation(problem) if problem.family.has_noise and has_inference(problem) else 1.0
    )
    simple = design.outputs == 1 and len(design.names) <= MOST_TERMS_TO_STEADY
    if not (has_inference(problem) and noise and simple):
        return exact.beta
    to_working, first = (
        CoordinateSystems(problem.summary, "standard", 0.0).scaled.to_working,
        int(design.intercept),
    )
    both = r_factor(exact.minimum.factor @ np.column_stack([to_working, exact.beta])) / noise
    left, singular, right = np.linalg.svd(both[first:-1, first:-1])
    target, ridge = left.T @ both[first:-1, -1], 1e-6 * singular[0] ** 2
    for _ in range(20):
        kept = singular**2 / (singular**2 + ridge)
        slopes = singular * target / (singular**2 + ridge)
        ridge = min(kept.sum() / max(slopes @ slopes, 1e-300), singular[0] ** 2)
    theta = np.append(np.zeros(first), slopes @ right)
    theta[:first] = (both[:first, -1] - both[:first, :-1] @ theta) / both[0, 0]
    steadied: Vector = to_working @ theta
    return steadied


def _in_step(data: Dataset) -> dict[str, tuple[str, ...]]:
    """For each numeric column, itself and those that it is highly correlated with."""
    numbers = {n: c.values for n, c in data.columns.items() if isinstance(c, Numbers)}
    if len(numbers) < 2:
        return {}
    with np.errstate(all="ignore"):
        close = np.abs(np.corrcoef(list(numbers.values()))) > IN_STEP
    return {
        n: tuple(compress(numbers, row)) for n, row in zip(numbers, close, strict=True) if row.any()
    }


def column_order(problem: Problem) -> list[str]:
    return [one.column for one in importance(problem)] or list(problem.design.data.columns)


def parameters_by_column(problem: Problem) -> list[int]:
    """The intercept first, and a product with the least important of its columns."""
    rank, design = {name: k for k, name in enumerate(column_order(problem))}, problem.design

    def place(j: int) -> tuple[int, int]:
        return j // len(design.names), max(map(rank.__getitem__, design.columns_of(j)), default=-1)

    return sorted(range(len(design.parameters)), key=place)


def parameter_order(problem: Problem) -> list[int]:
    """In which to list θ: one output after another."""
    few = len(problem.design.names) <= FEW_TERMS
    return list(range(len(problem.design.parameters))) if few else parameters_by_column(problem)
