"""From a table and a recipe to the terms X and the target y."""

from .basis import Basis, centres_of
from .blocks import Block
from .building import build_design
from .coding import code
from .design import Design
from .gaps import gap_indicators, gaps_of_one_class
from .outliers import shrunk, typical_size
from .products import products_of
from .rows import HeldRows, split_rows
from .target import (
    BinaryTarget,
    Classes,
    NumericTarget,
    TargetKind,
    default_positive,
    holds_classes,
)
from .terms import Term, Variable

__all__ = [
    "Basis",
    "BinaryTarget",
    "Block",
    "Classes",
    "Design",
    "HeldRows",
    "NumericTarget",
    "TargetKind",
    "Term",
    "Variable",
    "build_design",
    "centres_of",
    "code",
    "default_positive",
    "gap_indicators",
    "gaps_of_one_class",
    "holds_classes",
    "products_of",
    "shrunk",
    "split_rows",
    "typical_size",
]
