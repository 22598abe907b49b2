"""The words for each finding, shared by the pages and the command."""

from collections.abc import Iterable
from typing import assert_never

import numpy as np

from thetalab.core.base import (
    Ambiguous,
    AnotherTable,
    ConstantColumns,
    Converted,
    CopiesTarget,
    Dependency,
    Filled,
    Finding,
    Identifier,
    LeftOut,
    LoneClass,
    MarkerLevel,
    MissingCode,
    NoPowers,
    NumbersAsLabels,
    OtherUnit,
    Pooled,
    ReferenceLevels,
    Remarks,
    Renamed,
    RidgeDependsOnScaling,
    RowsAside,
    RowsDropped,
    Separation,
    SkippedRows,
    StrayText,
    TooFewRows,
    UncentredRSquared,
    UnknownUnit,
    UnsavedFormulas,
)
from thetalab.core.data import GAP, MANY_GAPS, MANY_LEVELS, POOL

from .numbers import bracketed, counted, date_texts, formula, listed, number

LEFT_OUT = {
    "identifier": "an identifier or row number",
    "many_levels": f"text with over {MANY_LEVELS} different labels, most of them rare",
    "many_gaps": f"over {MANY_GAPS:.0%} gaps",
    "unread_numbers": "numbers that could not be read",
}
CONVERSIONS = {
    "footnote": "A footnote mark was ignored",
    "flag": "A footnote letter was ignored",
    "abbreviation": "An abbreviation was written out",
    "time": "Times were put in one unit",
    "date": "A date was completed",
}


SKIPPED = {
    "blank": "blank",
    "heading": "part of the header",
    "note": "a note or a repeated header",
    "total": "a total or summary",
    "another table": "another table",
    "excluded": "excluded by you",
}
GUESSES = {
    "point": "a decimal point, so that a comma marks thousands",
    "comma": "a decimal comma, so that a point marks thousands",
    "day-first": "the day first",
    "month-first": "the month first",
}


def is_doubt(finding: Finding) -> bool:
    """Whether the numbers may be wrong unless the user looks at this."""
    doubts = LoneClass | MissingCode | StrayText | Ambiguous | Identifier | AnotherTable
    if isinstance(finding, Converted):
        return finding.how == "time"
    if isinstance(finding, NumbersAsLabels):
        return not finding.recurring
    return isinstance(finding, doubts | CopiesTarget | OtherUnit | UnknownUnit | UnsavedFormulas)


def quiet_findings(findings: Iterable[Finding]) -> list[Finding]:
    """Those that are not already shown beside the verdict."""
    return [f for f in findings if not is_doubt(f) and not is_about_rows(f)]


def is_about_rows(finding: Finding) -> bool:
    return isinstance(finding, RowsDropped | SkippedRows | RowsAside)


def describe(finding: Finding) -> str:
    match finding:
        case RowsDropped(columns, gaps, rows):
            where = listed(f"{name} ({count:,})" for name, count in zip(columns, gaps, strict=True))
            return f"{counted(rows, 'row')} dropped for gaps in {where}."
        case RowsAside("rows_filtered", rule, rows):
            return f"{counted(rows, 'row')} left out for not meeting {rule}."
        case RowsAside(_, rule, rows):
            return f"{counted(rows, 'row')} held out: {rule}."
        case Filled(columns, gaps, unmarked):
            where = listed(f"{name} ({count:,})" for name, count in zip(columns, gaps, strict=True))
            return (
                f"Gaps were filled in {where}. A number gets the median, with a term for having "
                f"been missing, and a label the level {GAP}."
            ) + bool(unmarked) * (
                f" The few in {listed(unmarked)} do not occur in every class, so they get a "
                "typical value and no term."
            )
        case Pooled(columns, levels):
            where = listed(f"{n} ({count:,})" for n, count in zip(columns, levels, strict=True))
            return f"Rare levels were pooled as {POOL}, which new ones will join, in {where}."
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
        case MissingCode(columns, value, cells):
            return (
                f"{value} fills {counted(cells, 'cell')} of {listed(columns)}, far from the other "
                "values. If it means “missing”, this fit is wrong."
            )
        case LoneClass(columns, value, row):
            return (
                f"{columns[0]} has a rare third class, “{value}”, first in row {row}. Is it a slip?"
            )
        case MarkerLevel(columns, value):
            return f"{value} is taken as a level of {listed(columns)}, not as a gap."
        case StrayText(columns, cells, rows, texts, limits):
            found = [f"“{text[:30]}” in row {row}" for row, text in zip(rows, texts, strict=True)]
            found += [f"{cells - len(rows):,} more"] if cells > len(rows) else []
            bias = " A limit is not a value, so the fit sees only the rows within it." * bool(
                limits
            )
            return f"Read as gaps among the numbers of {listed(columns)}: {listed(found)}.{bias}"
        case Ambiguous(columns, guess, example):
            return (
                f"Values of {listed(columns)} such as {example} are ambiguous. "
                f"They were read with {GUESSES[guess]}."
            )
        case Converted(columns, how, cells, example, value):
            read = date_texts(np.array([value]))[0] if how == "date" else number(value, 8)
            return (
                f"{CONVERSIONS[how]} in {counted(cells, 'cell')} of {listed(columns)}: "
                f"“{example[:30]}” is {read}."
            )
        case NumbersAsLabels(columns, example, recurring):
            risk = " With so few rows to a level, it fits far better than it predicts."
            return (
                f"{listed(columns)} has cells such as “{example[:30]}” that are not plain "
                f"numbers, so it is text, with a level for each value.{'' if recurring else risk}"
            )
        case OtherUnit(columns, unit, example, rows):
            own = f"is in {unit}" if unit else "has no unit"
            return (
                f"The model's {columns[0]} {own}, unlike “{example[:30]}”, so there is no "
                f"prediction for {counted(len(rows), 'row')}."
            )
        case UnknownUnit(columns, unit):
            return (
                f"{columns[0]} is in {unit} here, and the model's file does not record its own "
                "unit. Check that they match, or fit and save the model again."
            )
        case UnsavedFormulas(columns):
            return (
                f"{listed(columns)} holds formulas with no stored values, which are read as gaps. "
                "Open the workbook in a spreadsheet and save it."
            )
        case Remarks(rows, example):
            return (
                f"A remark such as “{example[:30]}” is ignored after {counted(len(rows), 'row')}."
            )
        case Renamed(columns):
            return f"Some columns share a name, so the later ones are called {listed(columns)}."
        case SkippedRows(reason, rows):
            which = f"row{'s' * (len(rows) > 1)} {listed(map(str, rows))}"
            return f"Left out as {SKIPPED[reason]}: {which}."
        case AnotherTable(first, last, header, names):
            return (
                f"Rows {first:,} to {last:,} are left out: row {header:,} ({listed(names, 3)}) "
                "looks like another table's header. If it is not, treat its words as missing."
            )
        case CopiesTarget(columns):
            return (
                f"The target is all but copied by {listed(columns)}. What is made from the target, "
                "or known only after it, makes a model look far better than it will be in use."
            )
        case Identifier(columns):
            return (
                f"{listed(columns)} differs in every row, so it is an identifier: it lets the fit "
                "memorise each row and says nothing about new ones."
            )
        case _:
            assert_never(finding)


def relation(dependency: Dependency) -> str:
    constant = [("", dependency.constant)] if dependency.constant else []
    right = formula([*dependency.weights.items(), *constant], most=8)
    return f"{bracketed(dependency.term)} = {right}" + " to within rounding" * dependency.rounded


def shortage(finding: TooFewRows) -> str:
    return f"{counted(finding.parameters, 'parameter')} and only {counted(finding.rows, 'row')}"


def split(separation: Separation) -> str:
    columns = listed(separation.columns)
    if len(classes := separation.classes) == 1:
        if separation.complete:
            return f"{classes[0]} is separated from the others by {columns}"
        rows = counted(separation.rows, "row")
        return f"in {rows}, {classes[0]} can be ruled in or out without error by {columns}"
    if classes:
        rivals = "all" if separation.complete else "some"
        return f"{listed(classes)} are each separated from {rivals} of the others by {columns}"
    if separation.complete:
        return f"a boundary in {columns} splits the classes perfectly"
    pure = separation.pure_levels
    levels = f" (only one class occurs where {listed(pure, 4)})" if pure else ""
    return f"{counted(separation.rows, 'row')} can be classed without error from {columns}{levels}"
