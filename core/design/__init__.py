"""From a table and a recipe to the terms X and the target y."""

from .basis import Basis, centres_of
from .blocks import Block
from .building import build_design
from .classes import Classes, SeveralClasses, TwoClasses
from .coding import code
from .design import Design
from .gaps import gap_indicators, gaps_that_miss_a_class
from .outliers import shrunk, typical_size
from .products import products_of
from .rows import HeldRows, split_rows
from .target import (
    ClassTarget,
    NumericTarget,
    TargetKind,
    default_positive,
    holds_classes,
    is_fitted_whole,
)
from .terms import Term, Variable, named_by_class

__all__ = [
    "Basis",
    "Block",
    "ClassTarget",
    "Classes",
    "Design",
    "HeldRows",
    "NumericTarget",
    "SeveralClasses",
    "TargetKind",
    "Term",
    "TwoClasses",
    "Variable",
    "build_design",
    "centres_of",
    "code",
    "default_positive",
    "gap_indicators",
    "gaps_that_miss_a_class",
    "holds_classes",
    "is_fitted_whole",
    "named_by_class",
    "products_of",
    "shrunk",
    "split_rows",
    "typical_size",
]
