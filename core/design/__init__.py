"""From a table and a recipe to the terms X and the target y."""

from .basis import Basis, centres_of
from .blocks import Block
from .building import build_design
from .design import Design
from .outliers import shrunk, typical_size
from .target import (
    BinaryTarget,
    Classes,
    NumericTarget,
    TargetKind,
    default_positive,
    holds_classes,
)
from .terms import Variable

__all__ = [
    "Basis",
    "BinaryTarget",
    "Block",
    "Classes",
    "Design",
    "NumericTarget",
    "TargetKind",
    "Variable",
    "build_design",
    "centres_of",
    "default_positive",
    "holds_classes",
    "shrunk",
    "typical_size",
]
