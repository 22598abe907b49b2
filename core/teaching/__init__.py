"""A student's own θ, and the textbook's arithmetic laid open."""

from .homework import (
    UNITS,
    Check,
    PredictionMatch,
    Slip,
    check_prediction,
    check_theta,
    one_at_a_time,
    replays,
)
from .printed import Printed
from .textbook_solve import Attempt, Audit, audit
from .timing_race import ROWS, WIDTHS, Race, race

__all__ = [
    "ROWS",
    "UNITS",
    "WIDTHS",
    "Attempt",
    "Audit",
    "Check",
    "PredictionMatch",
    "Printed",
    "Race",
    "Slip",
    "audit",
    "check_prediction",
    "check_theta",
    "one_at_a_time",
    "race",
    "replays",
]
