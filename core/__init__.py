"""Gradient descent beside the exact fit, for linear, polynomial and logistic regression.

>>> result = fit([1, 2, 3, 4], [3, 5, 7, 9])
>>> result.verdict
'agree'
>>> [round(value, 9) for value in result.exact.coefficients.values()]
[1.0, 2.0]
"""

from .comparison import Comparison, compare
from .dataset import Dataset
from .descent import Descent
from .inputs import dataset_of
from .library import fit
from .problem import Problem
from .recipe import Recipe
from .refusal import Refusal
from .rules import Rule
from .solution import Solution

__version__ = "1.0.0"
__all__ = [
    "Comparison",
    "Dataset",
    "Descent",
    "Problem",
    "Recipe",
    "Refusal",
    "Rule",
    "Solution",
    "compare",
    "dataset_of",
    "fit",
]
