"""Numbers that a person would pick."""

import itertools
import math


def roundest(low: float, high: float) -> float:
    """The number with the fewest digits from `low` to `high`.

    >>> roundest(28.9, 30.7), roundest(0.41, 0.48), roundest(-3, 8)
    (30.0, 0.45, 0.0)
    """
    if low <= 0 <= high:
        return 0.0
    top = math.ceil(math.log10(max(-low, high)))
    for power, digit in itertools.product(range(top, top - 17, -1), (10, 5, 2)):
        count = round((low + high) / 2 / (digit * 10.0**power))
        if low <= (value := float(f"{count * digit}e{power}")) <= high:
            return value
    return low


def round_step(size: float, whole: bool) -> float:
    """The nearest of 1, 2 and 5 times a power of ten."""
    power = math.floor(math.log10(size))
    steps = (float(f"{digit}e{power}") for digit in (1, 2, 5, 10))
    step = min(steps, key=lambda step: abs(math.log(step / size)))
    return max(step, 1.0) if whole else step
