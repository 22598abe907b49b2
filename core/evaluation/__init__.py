"""How good a model is: its errors on unseen rows, its residuals and its scores."""

from .average_effects import NO_EFFECTS, Effect, effects
from .classification import Ranking, confusion_matrix
from .diagnostics import Diagnostics, binned_residuals, diagnose, normal_quantiles
from .rivals import Contest, Rival, contest
from .validation import RIDGES, Curve, Validation, against_degree

__all__ = [
    "NO_EFFECTS",
    "RIDGES",
    "Contest",
    "Curve",
    "Diagnostics",
    "Effect",
    "Ranking",
    "Rival",
    "Validation",
    "against_degree",
    "binned_residuals",
    "confusion_matrix",
    "contest",
    "diagnose",
    "effects",
    "normal_quantiles",
]
