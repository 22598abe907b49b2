"""A model that stands without its rows, and questions put to it."""

from .predictor import Input, Predictions, Predictor, Support, Uncertainty, predictor_of
from .whatif import (
    Case,
    Contrast,
    Goal,
    Value,
    contrast,
    predict_case,
    profile,
    seek,
    table_of,
    typical_case,
)

__all__ = [
    "Case",
    "Contrast",
    "Goal",
    "Input",
    "Predictions",
    "Predictor",
    "Support",
    "Uncertainty",
    "Value",
    "contrast",
    "predict_case",
    "predictor_of",
    "profile",
    "seek",
    "table_of",
    "typical_case",
]
