"""The terms that say where a gap was filled."""

from thetalab.core.base import Vector
from thetalab.core.data import GAP, Dataset, Factor, Labels, Numbers, Product

FEW_GAPS = 10


def gaps_that_miss_a_class(data: Dataset, y: Vector) -> tuple[str, ...]:
    """Columns whose few gaps miss a class, so that a term for them has no finite θ."""
    few = ((n, c) for n, c in data.columns.items() if 0 < c.gaps <= FEW_GAPS)
    return tuple(n for n, c in few if len(set(y[c.missing])) <= y.max())


def gap_indicators(data: Dataset, quiet: tuple[str, ...]) -> list[Product]:
    """One for each set of filled rows: a second would only repeat it."""
    columns, found = data.columns.items(), dict[bytes, Product]()
    labelled = [c for _, c in columns if isinstance(c, Labels) and GAP in c.levels]
    known = {(column.equals(GAP) > 0).tobytes() for column in labelled}
    for name, column in columns:
        if isinstance(column, Numbers) and column.filled is not None and name not in quiet:
            found.setdefault(column.filled.tobytes(), (Factor(name, "missing"),))
    return [product for rows, product in found.items() if rows not in known]
