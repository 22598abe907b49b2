"""Numbers as a program printed them and a student typed them in."""

import re
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from thetalab.core.base import Refusal, Vector

GROUPED = re.compile(r"[-−]?\d{1,3}(,\d{3})*\.\d+")


@dataclass(frozen=True, eq=False)
class Printed:
    """Each is known to half of its last digit."""

    values: Vector
    slack: Vector

    @staticmethod
    def of(text: str) -> "Printed":
        # Octave prints a common factor first, and 334,302.06 100,087.12 has commas inside numbers.
        factor, _, text = text.rpartition("*")
        words = text.split()
        if len(words) > 1 and all(GROUPED.fullmatch(word.strip(",;")) for word in words):
            text = re.sub(r",(?=\d{3})", "", text)
        numbers = []
        for part in re.findall(r"[^\s,;()\[\]]+", text.replace("−", "-").replace("array", "")):
            try:
                numbers.append(Decimal(part).scaleb(Decimal(factor or 1).adjusted()))
                float(numbers[-1])
            except (ArithmeticError, ValueError):
                raise Refusal(
                    f"“{part}” is not a number. Type numbers like -3.6303, 1.1664."
                ) from None
        slack = [float(f"0.5e{n.as_tuple().exponent}") if n.is_finite() else 0.0 for n in numbers]
        return Printed(np.array(list(map(float, numbers))), np.array(slack))

    def fits(self, candidate: Vector) -> bool:
        if len(candidate) != len(self.values):
            return False
        if not np.isfinite([candidate, self.values]).all():
            return False
        return bool(
            np.all(np.abs(candidate - self.values) <= self.slack + 1e-10 * np.abs(candidate))
        )
