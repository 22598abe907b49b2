"""Gradient descent beside the exact fit, for linear, polynomial and logistic regression.

>>> result = fit([1, 2, 3, 4], [3, 5, 7, 9])
>>> result.verdict
'agree'
>>> [round(value, 9) for value in result.exact.coefficients.values()]
[1.0, 2.0]
"""

from thetalab.core.base import Refusal
from thetalab.core.comparison import Comparison, Problem, Solution, compare, fit
from thetalab.core.data import Dataset, Recipe, dataset_of
from thetalab.core.solvers import Descent, Rule

__version__ = "2.0.0"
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
