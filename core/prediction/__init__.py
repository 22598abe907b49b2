"""A model that stands without its rows, and questions put to it."""

from .cases import INPUTS_THAT_MATTER, against_average, case_in, typical_row
from .coverage import Shortfall
from .predictor import (
    Input,
    Predictions,
    Predictor,
    Support,
    Uncertainty,
    predictor_of,
    predictor_to_export,
    require_finite,
)
from .profiles import Profile, profile
from .whatif import (
    Case,
    Contrast,
    Goal,
    contrast,
    predict_case,
    seek,
    table_of,
    tied_inputs,
    typical_case,
)

__all__ = [
    "INPUTS_THAT_MATTER",
    "Case",
    "Contrast",
    "Goal",
    "Input",
    "Predictions",
    "Predictor",
    "Profile",
    "Shortfall",
    "Support",
    "Uncertainty",
    "against_average",
    "case_in",
    "contrast",
    "predict_case",
    "predictor_of",
    "predictor_to_export",
    "profile",
    "require_finite",
    "seek",
    "table_of",
    "tied_inputs",
    "typical_case",
    "typical_row",
]
