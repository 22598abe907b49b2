"""The rows that a model was fitted to, as cases to start from and to set a case against."""

import numpy as np

from thetalab.core.base import sample_rows
from thetalab.core.data import Dataset, Labels, Value
from thetalab.core.families import Probe

from .predictor import Predictor
from .whatif import Case, Contrast, table_of

MOST_ROWS_TO_PICK_FROM = 5_000
MOST_ROWS_OF_THE_AVERAGE, MOST_CELLS_OF_THE_AVERAGE = 50_000, 2_000_000
INPUTS_THAT_MATTER = 6


def case_in(data: Dataset, at: int) -> dict[str, Value]:
    return {
        name: c.levels[c.codes[at]] if isinstance(c, Labels) else float(c.values[at])
        for name, c in data.columns.items()
    }


def typical_row(predictor: Predictor, data: Dataset) -> int:
    """The place of the row nearest the medians and commonest levels, above all in what matters."""
    rows = sample_rows(len(data), MOST_ROWS_TO_PICK_FROM)
    distance = np.zeros(len(rows))
    for item in predictor.inputs:
        column = data[item.name][rows]
        if isinstance(column, Labels):
            away = 1 - column.equals(str(item.typical))
        else:
            away = np.abs(column.values - float(item.typical)) / (column.values.std() or 1)
            away += 0 if column.filled is None else 100 * column.filled
        distance += away / (1 + item.rank)
    return int(rows[distance.argmin()])


def against_average(predictor: Predictor, case: Case, data: Dataset) -> Contrast:
    """From the mean prediction for these rows to the case's, setting one input at a time.

    The mean of two opposite orders is the Shapley value, if no product has over two columns.
    """
    most = min(MOST_ROWS_OF_THE_AVERAGE, MOST_CELLS_OF_THE_AVERAGE // predictor.exact.beta.size)
    rows, model = data.take(sample_rows(len(data), most)), predictor.exact
    names = [item.name for item in predictor.ranked]
    steps, own = (
        dict.fromkeys(names, 0.0),
        table_of(predictor, [case]).take(np.zeros(len(rows), np.intp)),
    )
    for order in (names, names[::-1]):
        probe = Probe(model, rows)
        before = start = float(model.mean(probe.z).mean())
        for name in order:
            probe.change({name: own[name]})
            after = float(model.mean(probe.z).mean())
            steps[name], before = steps[name] + (after - before) / 2, after
    return Contrast(start, after, np.full(2, np.nan), steps)
