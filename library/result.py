"""A fit as a notebook shows it."""

import math
from dataclasses import asdict, dataclass, replace
from html import escape
from numbers import Real
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, cast

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from thetalab.core.base import Refusal, lazy
from thetalab.core.comparison import Comparison, Problem, compare, contrasts
from thetalab.core.comparison import fit as fit_both_ways
from thetalab.core.data import (
    Column,
    ColumnReading,
    Dataset,
    Labels,
    Origin,
    Table,
    dataset_of,
    require_one_of,
    require_same_order,
)
from thetalab.core.design import Design
from thetalab.core.evaluation import contest
from thetalab.core.prediction import predictor_of
from thetalab.core.search import improve as search_for_better
from thetalab.core.search import improved, suggest
from thetalab.core.solvers import Descent
from thetalab.files.models.scoring import with_target
from thetalab.present.charts.stills import STILLS
from thetalab.present.exports.record import importance_records
from thetalab.present.exports.terminal import as_text, comparison_rows
from thetalab.present.words.findings import describe, is_doubt
from thetalab.present.words.search import improvement_lines, step_sentence
from thetalab.present.words.standing import standing_line
from thetalab.present.words.tables import model_text, rows_line, table_html
from thetalab.present.words.verdict import sentence

from .frames import File, Source, is_file, read, source_of
from .model import Model

if TYPE_CHECKING:
    import plotly.graph_objects as go


@dataclass(frozen=True, eq=False, repr=False)
class Result(Comparison):
    """All that a `Comparison` has, with tables, a picture, predictions and a file."""

    read: Origin | None = None
    """How the columns were read, if they came unchanged from a file."""
    improvement: tuple[str, ...] = ()
    """What `improve=True` did: a summary, then each step."""

    def __repr__(self) -> str:
        return as_text(self, *self.improvement)

    def _repr_html_(self) -> str:
        lines = [
            sentence(self),
            *map(describe, filter(is_doubt, self.findings)),
            standing_line(self.held_out),
            *self.improvement,
            rows_line(self.problem),
        ]
        rows = [row for row in comparison_rows(self) if row[1]]
        # A notebook would take what stands between dollars for mathematics.
        text = "".join(f"<p>{escape(line)}</p>" for line in lines) + table_html(rows, "Answers")
        text = text.replace("$", "<span>$</span>")
        return f'<div class="tex2jax_ignore mathjax_ignore">{text}</div>'

    def summary(self) -> pd.DataFrame:
        """For each term: both answers, and the exact one's error, interval, p-value and VIF."""
        table = pd.DataFrame(
            map(asdict, self.estimates.values()), pd.Index(self.estimates, name="term"), dtype=float
        )
        theta = np.array(list(self.descent.coefficients.values()))
        table.insert(0, "descent", contrasts(self.problem.design, theta)[1])
        return table.rename(columns={"value": "exact"})

    def explain(self) -> pd.DataFrame:
        """The columns, most important first, each with its average effect and a sentence."""
        return pd.DataFrame(importance_records(self.problem)).set_index("column")

    def suggestions(self) -> pd.DataFrame:
        """Up to three changes, best first, with the held-out error before and after each."""
        rows = [
            (
                step_sentence(s.step, self.problem),
                s.before.error if s.before else math.nan,
                s.outcome.after.error,
                model_text(s.outcome.problem),
            )
            for s in suggest(self.problem)
        ]
        return pd.DataFrame(rows, columns=["change", "before", "after", "model"])

    def plot(self, chart: Literal["fit", "cost", "contours"] = "fit") -> "go.Figure":
        import plotly.graph_objects as go

        require_one_of("chart", chart, tuple(STILLS))
        return go.Figure(STILLS[chart](self)).update_layout(template="plotly_white")

    def _model_of(self, comparison: Comparison) -> Model:
        origin = self.read or _plain_origin(self.problem.design, self.problem.recipe.target)
        return Model(predictor_of(comparison), origin)

    @lazy
    def _scorer(self) -> Model:
        """For predictions, which are the exact fit's, and so need not wait for descent."""
        return self._model_of(compare(self.problem, Descent(steps=0)))

    def predict(self, data: "File | Table", **options: Any) -> pd.DataFrame:
        """As `Model.predict`."""
        return self._scorer.predict(data, **options)

    def save(self, path: str | PathLike[str]) -> None:
        self._model_of(self).save(path)


def fit(
    X: "File | Table", y: str | ArrayLike | None = None, *, improve: bool = False, **options: Any
) -> Result:
    """Fit by gradient descent and exactly. Takes all that `thetalab.core.fit` does."""
    table = read(cast(File, X)) if is_file(X) else cast(Table, X)
    if isinstance(table, pd.Series) and isinstance(table.name, str):
        table = table.to_frame()
    dataset, source = dataset_of(table), source_of(table)
    unchanged = source.unchanged(cast(pd.DataFrame, table)) if source else []
    if source and unchanged:
        noticed = tuple(
            f for f in source.table.dataset.findings if set(f.columns) <= set(unchanged)
        )
        dataset = Dataset(dataset.columns, np.asarray(cast(pd.DataFrame, table).index), noticed)
    require_same_order(table, y)
    test = None if isinstance(options.get("test"), Real) else options.pop("test", None)
    found = fit_both_ways(dataset, y, **options)
    lines: list[str] = []
    if improve:
        better = search_for_better(found.problem)
        found, lines = improved(found, better), improvement_lines(better, found.problem)
    origin = _read_origin(found.problem, source, unchanged) if source else None
    result = Result(
        found.problem,
        found.settings,
        found.deferred,
        found.notes,
        read=origin,
        improvement=tuple(lines),
    )
    if test is None:
        return result
    cases = result._scorer.read(test, with_target(result._scorer.predictor))[1]
    return result.tested_on(cases, "another table")


def _read_origin(problem: Problem, source: Source, unchanged: list[str]) -> Origin:
    design, target = problem.design, problem.recipe.target
    used = design.data.take(np.unique(design.data.row_numbers, return_index=True)[1])
    plain, known = _plain_origin(design, target), [n for n in used.columns if n in unchanged]
    # A column that was reindexed or had its gaps filled is still in its file's unit.
    for name, column in used.columns.items():
        if name not in known and source.is_in_own_unit(name, column):
            plain.columns[name] = replace(
                source.table.readings[name], span=plain.columns[name].span
            )
    if not unchanged:
        return replace(plain, separator=source.table.how.separator or "comma")
    own = source.table.origin(
        str(source), used.select(known), target if target in unchanged else None
    )
    if own.columns.keys() == plain.columns.keys() and len(used) == design.m:
        return own
    return replace(plain, columns=plain.columns | own.columns, separator=own.separator)


def _plain_origin(design: Design, target: str) -> Origin:
    """As if the fitted rows had been saved as data.csv."""

    def reading(column: Column) -> ColumnReading:
        if isinstance(column, Labels):
            return ColumnReading("text")
        return ColumnReading("date" if column.dates else "number", span=column.bounds)

    columns = {name: reading(column) for name, column in design.data.columns.items()}
    columns[target] = ColumnReading(
        "text" if isinstance(design.source[target], Labels) else "number"
    )
    return Origin("data.csv", None, "utf-8", "comma", 1, ((2, design.m + 1),), (), columns, None)


def compare_models(*results: Result) -> pd.DataFrame:
    """Models of one target on the same rows and folds, each set against the first."""
    if len(results) < 2:
        raise Refusal("Give two results or more to compare.")
    found = contest([result.problem for result in results])
    rows = [
        (
            r.terms,
            r.error,
            *(r.difference or [None] * 3),
            r.aic,
            *((r.test.statistic, r.test.p_value) if r.test else [None] * 2),
        )
        for r in found.rivals
    ]
    columns = ["terms", "error", "difference", "lower", "upper", "aic", "statistic", "p_value"]
    models = pd.Index([model_text(result.problem) for result in results], name="model")
    return pd.DataFrame(rows, models, columns, dtype=float)
