"""How good a model is: its errors on unseen rows, its residuals and its scores."""

from .classification import Ranking
from .diagnostics import Diagnostics, diagnose, normal_quantiles
from .validation import FOLDS, RIDGES, Curve, Validation, against_degree, fold_rows

__all__ = [
    "FOLDS",
    "RIDGES",
    "Curve",
    "Diagnostics",
    "Ranking",
    "Validation",
    "against_degree",
    "diagnose",
    "fold_rows",
    "normal_quantiles",
]
