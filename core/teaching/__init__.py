"""A student's own θ, and the textbook's arithmetic laid open."""

from .conventions import Convention
from .homework import NEAR, Check, Match, PredictionMatch, check_prediction, check_theta
from .printed import Printed
from .slips import UNITS, Slip, in_turns, replays
from .textbook_solve import Attempt, Audit, audit
from .timing_race import ROWS, WIDTHS, Race, race

__all__ = [
    "NEAR",
    "ROWS",
    "UNITS",
    "WIDTHS",
    "Attempt",
    "Audit",
    "Check",
    "Convention",
    "Match",
    "PredictionMatch",
    "Printed",
    "Race",
    "Slip",
    "audit",
    "check_prediction",
    "check_theta",
    "in_turns",
    "race",
    "replays",
]
