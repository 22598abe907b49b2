"""A typed table, and what the user asks of it."""

from .dataset import Column, Dataset, Labels, Numbers, match_name, name_key, number_label
from .defaults import MANY_GAPS, MANY_LEVELS, default_features, is_identifier
from .inputs import Table, column_of, dataset_of
from .origin import MARKS, ColumnReading, DateOrder, Decimal, Origin
from .profile import correlation, distribution
from .recipe import FUNCTIONS, SCALINGS, Function, Recipe, Scaling, require_one_of
from .row_major import whole_array
from .suspects import lone_classes, missing_codes

__all__ = [
    "FUNCTIONS",
    "MANY_GAPS",
    "MANY_LEVELS",
    "MARKS",
    "SCALINGS",
    "Column",
    "ColumnReading",
    "Dataset",
    "DateOrder",
    "Decimal",
    "Function",
    "Labels",
    "Numbers",
    "Origin",
    "Recipe",
    "Scaling",
    "Table",
    "column_of",
    "correlation",
    "dataset_of",
    "default_features",
    "distribution",
    "is_identifier",
    "lone_classes",
    "match_name",
    "missing_codes",
    "name_key",
    "number_label",
    "require_one_of",
    "whole_array",
]
