"""The words for each finding, shared by the pages and the command."""

from typing import assert_never

from core.defaults import MANY_GAPS, MANY_LEVELS
from core.findings import (
    ConstantColumns,
    Dependency,
    Finding,
    LeftOut,
    NoPowers,
    ReferenceLevels,
    RidgeDependsOnScaling,
    RowsDropped,
    Separation,
    TooFewRows,
    UncentredRSquared,
)

from .numbers import counted, formula, listed

LEFT_OUT = {
    "identifier": "an identifier or row number",
    "many_levels": f"text with over {MANY_LEVELS} different labels",
    "many_gaps": f"over {MANY_GAPS:.0%} gaps",
}


def describe(finding: Finding) -> str:
    match finding:
        case RowsDropped(columns, gaps, rows):
            where = listed(f"{name} ({count:,})" for name, count in zip(columns, gaps, strict=True))
            return f"{counted(rows, 'row')} dropped for gaps in {where}."
        case LeftOut(reason, columns):
            return f"Left out of the default features, as {LEFT_OUT[reason]}: {listed(columns)}."
        case ConstantColumns(columns):
            return (
                f"Left out as constant: {listed(columns)}. "
                "A column that never varies cannot be told apart from the intercept."
            )
        case NoPowers(columns):
            return f"No powers of {listed(columns)}: with only two values they would add nothing."
        case ReferenceLevels(columns, levels):
            pairs = (f"{name}={level}" for name, level in zip(columns, levels, strict=True))
            return f"Each level is measured against a reference: {listed(pairs, len(columns))}."
        case Dependency():
            return f"{relation(finding)}, so the data cannot tell their effects apart."
        case TooFewRows():
            return (
                f"There are {shortage(finding)}, so the fit passes through every point whatever "
                "the data, and nothing is left to measure its error with."
            )
        case Separation():
            kind = "Complete" if finding.complete else "Quasi-complete"
            return f"{kind} separation: {split(finding)}, so no finite θ is best."
        case UncentredRSquared():
            return (
                "With no intercept, R² is the uncentred one, measured about 0. "
                "It cannot be compared with the R² of a model that has an intercept."
            )
        case RidgeDependsOnScaling():
            return "Ridge penalises the scaled θ, so with λ above 0 the scaling changes the answer."
        case _:
            assert_never(finding)


def relation(dependency: Dependency) -> str:
    constant = [("", dependency.constant)] if dependency.constant else []
    return f"{dependency.term} = {formula([*dependency.weights.items(), *constant], most=8)}"


def shortage(finding: TooFewRows) -> str:
    return f"{counted(finding.parameters, 'parameter')} and only {counted(finding.rows, 'row')}"


def split(separation: Separation) -> str:
    columns = listed(separation.columns)
    if separation.complete:
        return f"a boundary in {columns} splits the classes perfectly"
    pure = separation.pure_levels
    levels = f" (only one class occurs where {listed(pure, 4)})" if pure else ""
    return f"{counted(separation.rows, 'row')} can be classed without error from {columns}{levels}"
