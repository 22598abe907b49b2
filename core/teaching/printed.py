"""Numbers as a program printed them and a student typed them in."""

import re
import unicodedata
from dataclasses import dataclass, replace
from decimal import Decimal

import numpy as np

from thetalab.core.base import Refusal, Vector

GROUPED = re.compile(r"-?\d{1,3}(,\d{3})*\.\d+")
# "Theta found by gradient descent:", np.float64( and dtype=float32.
DECORATION = re.compile(
    r"^\D*\w\w\w\D*:|[^\W\d][\w.]*(?=\()|(?:dtype|grad_fn|requires_grad)=[^\s,)]*"
)
LABEL = re.compile(r"(?<![\w.])([^\W\d]\w*)(?:\[\d+\])?\s*[=:]")
SERIES = re.compile(r"(.*?)\s(?:Name: .*)?dtype: \w+", re.DOTALL)
INTERCEPT = re.compile(r"(?:\w+_)?(?:b|bias|intercept)(?:_\w*)?", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Printed:
    values: Vector
    slack: Vector
    """Half of each one's last digit."""
    reordered: bool = False
    """Whether b was named after w, and has been moved to the front."""

    @staticmethod
    def of(text: str) -> "Printed":
        text = unicodedata.normalize("NFKC", text).translate(str.maketrans("−、【】", "-,[]"))
        if series := SERIES.fullmatch(text.strip()):
            text = " ".join(series[1].split()[1::2])
        first, *labelled = LABEL.split(DECORATION.sub(" ", text))
        if "w" in labelled[::2] and "b" in labelled[::2]:
            # What comes before them is a step's number, or its cost.
            first, labelled = "", labelled[2 * min(map(labelled[::2].index, "wb")) :]
        parts = [first, *labelled[1::2]]
        reordered = len(labelled) > 2 and bool(INTERCEPT.fullmatch(labelled[-2]))
        found = _numbers(" ".join([parts[-1], *parts[:-1]] if reordered else parts))
        slack = [float(f"0.5e{n.as_tuple().exponent}") if n.is_finite() else 0.0 for n in found]
        return Printed(np.array(list(map(float, found))), np.array(slack), reordered)

    @property
    def last_first(self) -> "Printed":
        return Printed(np.roll(self.values, 1), np.roll(self.slack, 1), reordered=True)

    @property
    def truncated(self) -> "Printed":
        """What they stand for if their digits were cut off, not rounded."""
        return replace(self, values=self.values + np.copysign(self.slack, self.values))

    @property
    def digits(self) -> float:
        """How many significant ones there are in all."""
        return float(np.log10(1 + np.abs(self.values) / np.maximum(2 * self.slack, 1e-300)).sum())

    @property
    def may_be_single(self) -> bool:
        """Whether float32 could print them."""
        return self.fits(self.values.astype(np.float32).astype(np.float64))

    def fits(self, candidate: Vector, error: Vector | float = 0.0) -> bool:
        if len(candidate) != len(self.values) or not np.isfinite([candidate, self.values]).all():
            return False
        allowed = self.slack + error + 1e-10 * np.abs(candidate)
        return bool(np.all(np.abs(candidate - self.values) <= allowed))


def _numbers(text: str) -> list[Decimal]:
    # Octave prints a common factor first, and 334,302.06 100,087.12 has commas inside numbers.
    factor, _, text = text.rpartition("*")
    words = re.sub(r"[\[\]()]", " ", text).split()
    if len(words) > 1 and all(GROUPED.fullmatch(word.strip(",;")) for word in words):
        text = re.sub(r",(?=\d{3})", "", text)
    numbers = []
    for part in re.findall(r"[^\s,;()\[\]]+", text):
        try:
            numbers.append(Decimal(part).scaleb(Decimal(factor or 1).adjusted()))
            float(numbers[-1])
        except (ArithmeticError, ValueError):
            raise Refusal(f"“{part}” is not a number. Type numbers like -3.6303, 1.1664.") from None
    return numbers
