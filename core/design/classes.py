"""A target's classes, and the number y that stands for each."""

from dataclasses import dataclass

import numpy as np

from thetalab.core.base import Vector
from thetalab.core.data import Labels


@dataclass(frozen=True)
class TwoClasses:
    """y is 1 for the positive class."""

    positive: str
    negative: str | None
    """None when the positive class stands against several others."""

    @property
    def levels(self) -> tuple[str, ...]:
        """Those that have names."""
        return tuple(level for level in (self.negative, self.positive) if level is not None)

    def codes(self, labels: Labels) -> Vector:
        """NaN for a gap, or for a third class where the fit had two."""
        y = labels.equals(self.positive)
        known = ~labels.missing if self.negative is None else y + labels.equals(self.negative)
        return np.where(known, y, np.nan)


@dataclass(frozen=True)
class SeveralClasses:
    """y is the place of a row's class among the levels."""

    levels: tuple[str, ...]
    reference: str
    """The class that inference sets the others against."""

    def codes(self, labels: Labels) -> Vector:
        """NaN for a gap, or for a class that the fit did not have."""
        places = {level: float(k) for k, level in enumerate(self.levels)}
        y: Vector = np.array([*(places.get(v, np.nan) for v in labels.levels), np.nan])[
            labels.codes
        ]
        return y


Classes = TwoClasses | SeveralClasses
