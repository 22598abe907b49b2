"""What differs between kinds of model. Other rooms ask a family, never its name."""

from .family import Family, Objective
from .linear import LeastSquares
from .log_target import smearing, squared_error
from .logistic import softplus
from .model import Model
from .probe import Probe
from .registry import MODELS, design_of, family_of

__all__ = [
    "MODELS",
    "Family",
    "LeastSquares",
    "Model",
    "Objective",
    "Probe",
    "design_of",
    "family_of",
    "smearing",
    "softplus",
    "squared_error",
]
