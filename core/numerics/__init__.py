"""One pass over the rows, the rank of what it finds, and the coordinates to solve in."""

from .compensated import Pair, add, exact_sum, multiply, total
from .coordinates import Coordinates, CoordinateSystems
from .factorisation import factorise
from .summary import Summary, merged, summarise

__all__ = [
    "CoordinateSystems",
    "Coordinates",
    "Pair",
    "Summary",
    "add",
    "exact_sum",
    "factorise",
    "merged",
    "multiply",
    "summarise",
    "total",
]
