"""A typed table, and what the user asks of it."""

from .conditions import COMPARE, level_named, match_level, meeting, share_in
from .dataset import (
    Column,
    Dataset,
    Labels,
    Numbers,
    Value,
    at_level,
    match_name,
    name_key,
    number_label,
)
from .defaults import MANY_GAPS, default_features, default_pooled, is_identifier
from .factors import (
    FUNCTIONS,
    STEPS,
    Factor,
    Function,
    Product,
    Shape,
    degree_of,
    is_feature,
    written,
)
from .formula import Formula, factors_in, listing, parse_formula, parse_terms
from .inputs import Table, column_of, dataset_of, require_same_order
from .origin import MARKS, ColumnReading, DateOrder, Decimal, Origin
from .preparation import GAP, MANY_LEVELS, POOL, Preparation, common_levels, is_prepared, median
from .profile import correlation, distribution
from .recipe import MOST_OPTIMISM, SCALINGS, Recipe, Scaling, Searched, require_one_of
from .row_major import whole_array
from .suspects import copies_target, leaks, lone_classes, missing_codes

__all__ = [
    "COMPARE",
    "FUNCTIONS",
    "GAP",
    "MANY_GAPS",
    "MANY_LEVELS",
    "MARKS",
    "MOST_OPTIMISM",
    "POOL",
    "SCALINGS",
    "STEPS",
    "Column",
    "ColumnReading",
    "Dataset",
    "DateOrder",
    "Decimal",
    "Factor",
    "Formula",
    "Function",
    "Labels",
    "Numbers",
    "Origin",
    "Preparation",
    "Product",
    "Recipe",
    "Scaling",
    "Searched",
    "Shape",
    "Table",
    "Value",
    "at_level",
    "column_of",
    "common_levels",
    "copies_target",
    "correlation",
    "dataset_of",
    "default_features",
    "default_pooled",
    "degree_of",
    "distribution",
    "factors_in",
    "is_feature",
    "is_identifier",
    "is_prepared",
    "leaks",
    "level_named",
    "listing",
    "lone_classes",
    "match_level",
    "match_name",
    "median",
    "meeting",
    "missing_codes",
    "name_key",
    "number_label",
    "parse_formula",
    "parse_terms",
    "require_one_of",
    "require_same_order",
    "share_in",
    "whole_array",
    "written",
]
