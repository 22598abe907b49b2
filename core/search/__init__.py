"""The search for a better model: what to change, and what that is honestly worth."""

from .improvement import Improvement, improve, improved
from .steps import Misses, Pattern, SearchStep
from .suggestions import Suggestion, suggest

__all__ = [
    "Improvement",
    "Misses",
    "Pattern",
    "SearchStep",
    "Suggestion",
    "improve",
    "improved",
    "suggest",
]
