"""What kind each column is. A mark or date order that one column proves settles it for others."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from core.arrays import Indices, Vector
from core.origin import Decimal
from core.sharing import shared_map

from .arrow import distinct, take
from .cells import Raw
from .dates import Moments, is_moment
from .markers import is_no_number
from .numbers import Parsed, Shapes
from .numerals import parse_numeral
from .reading import DateOrder, Reading

T = TypeVar("T")

MOST_STRAYS = 0.2


@dataclass(frozen=True, eq=False)
class Typed:
    """A column read as numbers, with the guess that it took, if any."""

    parsed: Parsed
    dates: bool = False
    decimal: Decimal | None = None
    order: DateOrder | None = None
    guessed: bool = False
    clock: bool = False


def majority(votes: Iterable[T | None]) -> T | None:
    ranked = Counter(vote for vote in votes if vote).most_common(2)
    return ranked[0][0] if len(ranked) == 1 or (ranked and ranked[0][1] > ranked[1][1]) else None


def survey(raw: Raw, missing: tuple[str, ...]) -> Vector | Shapes | tuple[Indices, Moments] | None:
    """A column made ready to be read as numbers or dates, or None if a sample of it is words."""
    if isinstance(raw, np.ndarray):
        return raw
    spread = take(raw, np.arange(0, len(raw), max(1, len(raw) // 40))).to_pylist()
    if all(map(is_no_number, spread)):
        spread = raw.unique()[:80].to_pylist()
    present = [cell for cell in spread if not is_no_number(cell) and cell.strip() not in missing]
    moments = sum(map(is_moment, present))
    numerals = sum(parse_numeral(cell) is not None for cell in present)
    if moments and moments >= numerals and 3 * moments >= len(present):
        codes, cells = distinct(raw)
        return codes, Moments(cells)
    return Shapes(raw) if 3 * numerals >= len(present) else None


def as_numbers(shapes: Shapes, reading: Reading, elsewhere: Decimal | None) -> Typed:
    separator = reading.separator
    known = shapes.evidence()
    decimal = known if known and not shapes.ambiguous else reading.decimal or known or elsewhere
    guessed = False
    if decimal is None and shapes.uses(","):
        thousands = separator == "comma" or (
            separator != "semicolon" and shapes.leans_to_thousands()
        )
        decimal = "point" if thousands else "comma"
        guessed = not (thousands and shapes.leans_to_thousands())
    elif decimal is None and shapes.uses("."):
        decimal = "comma" if separator == "semicolon" and shapes.leans_to_thousands() else "point"
        guessed = separator == "semicolon" or (separator != "comma" and shapes.leans_to_thousands())
    return Typed(shapes.parse(decimal or "point"), decimal=decimal, guessed=guessed)


def as_moments(
    codes: Indices, moments: Moments, reading: Reading, elsewhere: DateOrder | None
) -> Typed:
    order = reading.dates or moments.evidence() or elsewhere
    guessed = order is None and moments.ambiguous
    order = order or moments.likelier_order()
    values = moments.parse(order)
    stray = np.isnan(values)
    stray[stray] = [not is_no_number(cell) for cell in moments.text[stray].tolist()]
    parsed = Parsed(values[codes], stray[codes])
    return Typed(
        parsed,
        not moments.clock,
        order=order if moments.ambiguous else None,
        guessed=guessed,
        clock=moments.clock,
    )


def holds_numbers(values: Vector, strays: list[str]) -> bool:
    """A few stray words are slips. One that keeps coming among a few codes, like 3+, is a level."""
    if not strays:
        return True
    present = values[~np.isnan(values)]
    if len(strays) >= len(present) or len(strays) > max(1, MOST_STRAYS * len(present)):
        return False
    return max(Counter(strays).values()) < 3 or len(np.unique(present)) > 10


def type_columns(raws: list[Raw], how: Reading, mark: Decimal | None) -> dict[int, Typed]:
    """The columns that may be numbers, by position."""
    surveys = shared_map(lambda raw: survey(raw, how.missing), raws)
    mark = mark or majority(s.evidence() for s in surveys if isinstance(s, Shapes))
    order = majority(s[1].evidence() for s in surveys if isinstance(s, tuple))

    def read(found: Vector | Shapes | tuple[Indices, Moments] | None) -> Typed | None:
        if isinstance(found, Shapes):
            return as_numbers(found, how, mark)
        if isinstance(found, tuple):
            return as_moments(*found, how, order)
        return None if found is None else Typed(Parsed(found, np.zeros(0, dtype=bool)))

    return {j: typed for j, typed in enumerate(shared_map(read, surveys)) if typed}
