"""The library for notebooks: DataFrames in and out, over the same code as the pages."""

from thetalab.core import __version__
from thetalab.core.base import Refusal

from .frames import read
from .model import Model, load
from .result import Result, fit

__all__ = ["Model", "Refusal", "Result", "__version__", "fit", "load", "read"]
