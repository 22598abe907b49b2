"""Gradient descent beside the exact fit, on your own data, with the reason when they differ.

    result = thetalab.fit(thetalab.read("sales.xlsx"), "price")
    result.save("model.json")
    thetalab.load("model.json").predict("new.csv")

docs/library.md has the rest.
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

# In a checkout, this makes the folders beside this file its packages. In the wheel it is their
# `__init__.py`, for which that holds already.
__path__ = [str(Path(__file__).parent)]
__all__ = ["Model", "Refusal", "Result", "__version__", "compare_models", "fit", "load", "read"]

if TYPE_CHECKING:
    from thetalab.library import (
        Model,
        Refusal,
        Result,
        __version__,
        compare_models,
        fit,
        load,
        read,
    )


def __getattr__(name: str) -> Any:
    """On first use, so that `thetalab.core` need not wait for pandas."""
    if name not in __all__:
        raise AttributeError(f"module 'thetalab' has no attribute {name!r}")
    return getattr(import_module("thetalab.library"), name)


def __dir__() -> list[str]:
    return __all__
