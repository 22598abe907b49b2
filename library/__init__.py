"""The library for notebooks: DataFrames in and out, over the same code as the pages."""

from thetalab.core import __version__
from thetalab.core.base import Refusal

from .frames import read
from .model import Model, load
from .result import Result, compare_models, fit

__all__ = ["Model", "Refusal", "Result", "__version__", "compare_models", "fit", "load", "read"]
