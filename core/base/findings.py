"""What a fit noticed, as data. `present.findings` has the words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal

LeftOutReason = Literal["identifier", "many_levels", "many_gaps", "unread_numbers"]
Conversion = Literal["footnote", "flag", "abbreviation", "time", "date"]
SkipReason = Literal["blank", "heading", "note", "total", "another table", "excluded"]


@dataclass(frozen=True)
class RowsDropped:
    code: ClassVar[str] = "rows_dropped"
    columns: tuple[str, ...]
    gaps: tuple[int, ...]
    rows: int


@dataclass(frozen=True)
class RowsAside:
    """Rows that a condition leaves out, or that are kept to test on."""

    code: Literal["rows_filtered", "rows_held_out"]
    rule: str
    rows: int
    columns: tuple[str, ...] = ()


@dataclass(frozen=True)
class Filled:
    code: ClassVar[str] = "gaps_filled"
    columns: tuple[str, ...]
    gaps: tuple[int, ...]
    unmarked: tuple[str, ...]
    """Those whose gaps got no term or level of their own."""


@dataclass(frozen=True)
class Pooled:
    code: ClassVar[str] = "levels_pooled"
    columns: tuple[str, ...]
    levels: tuple[int, ...]


@dataclass(frozen=True)
class LeftOut:
    """Columns that the default features skip."""

    code: LeftOutReason
    columns: tuple[str, ...]


@dataclass(frozen=True)
class ConstantColumns:
    code: ClassVar[str] = "constant_column"
    columns: tuple[str, ...]


@dataclass(frozen=True)
class NoPowers:
    """Two-valued columns, whose powers would repeat them."""

    code: ClassVar[str] = "two_valued_column"
    columns: tuple[str, ...]


@dataclass(frozen=True)
class ReferenceLevels:
    code: ClassVar[str] = "reference_level"
    columns: tuple[str, ...]
    levels: tuple[str, ...]


@dataclass(frozen=True)
class Dependency:
    """term = Σ weight · other term + constant, in the file's units."""

    code: ClassVar[str] = "dependent_columns"
    columns: tuple[str, ...]
    term: str
    weights: Mapping[str, float]
    constant: float
    term_columns: tuple[str, ...]
    rounded: bool
    """Whether it holds only to within the rounding of the values."""


@dataclass(frozen=True)
class TooFewRows:
    code: ClassVar[str] = "too_few_rows"
    columns: tuple[str, ...]
    rows: int
    parameters: int


@dataclass(frozen=True)
class Separation:
    """A boundary in `columns` has `rows` rows strictly on their own side, and none on the other."""

    columns: tuple[str, ...]
    rows: int
    complete: bool
    pure_levels: tuple[str, ...] = ()
    """Indicator names of the levels in which only one class occurs."""
    classes: tuple[str, ...] = ()
    """Of several: the one that is set apart from the others, or those told from each other."""

    @property
    def code(self) -> str:
        return "complete_separation" if self.complete else "quasi_separation"


@dataclass(frozen=True)
class UncentredRSquared:
    code: ClassVar[str] = "uncentred_r2"
    columns: tuple[str, ...] = ()


@dataclass(frozen=True)
class RidgeDependsOnScaling:
    code: ClassVar[str] = "ridge_scaling"
    columns: tuple[str, ...] = ()


@dataclass(frozen=True)
class MissingCode:
    """A value such as −999 that probably stands for a gap."""

    code: ClassVar[str] = "missing_code"
    columns: tuple[str, ...]
    value: str
    cells: int


@dataclass(frozen=True)
class MarkerLevel:
    """A label that was kept as a level, though it may mean a gap."""

    code: ClassVar[str] = "marker_level"
    columns: tuple[str, ...]
    value: str


@dataclass(frozen=True)
class StrayText:
    """Words among numbers, read as gaps. The first few are given with their rows."""

    code: ClassVar[str] = "stray_text"
    columns: tuple[str, ...]
    cells: int
    rows: tuple[int, ...]
    texts: tuple[str, ...]
    limits: int
    """How many of the cells are limits, such as <0.05."""


@dataclass(frozen=True)
class Ambiguous:
    """Numbers or dates that could be read two ways, and the way that was taken."""

    code: ClassVar[str] = "ambiguous_reading"
    columns: tuple[str, ...]
    guess: Literal["point", "comma", "day-first", "month-first"]
    example: str


@dataclass(frozen=True)
class Converted:
    """Cells that took some reading, with one of them and its value."""

    code: ClassVar[str] = "converted_cells"
    columns: tuple[str, ...]
    how: Conversion
    cells: int
    example: str
    value: float


@dataclass(frozen=True)
class NumbersAsLabels:
    """A column of labels, most of which look like numbers."""

    code: ClassVar[str] = "numbers_as_labels"
    columns: tuple[str, ...]
    example: str
    recurring: bool
    """Whether they come again and again, as codes do and measurements do not."""


@dataclass(frozen=True)
class OtherUnit:
    """Cells of a file to score that are not in the unit of the model's."""

    code: ClassVar[str] = "other_unit"
    columns: tuple[str, ...]
    unit: str
    example: str
    rows: tuple[int, ...]


@dataclass(frozen=True)
class UnknownUnit:
    """A unit in a file to score, where the model's file does not say what its own was."""

    code: ClassVar[str] = "unknown_unit"
    columns: tuple[str, ...]
    unit: str


@dataclass(frozen=True)
class UnsavedFormulas:
    code: ClassVar[str] = "unsaved_formulas"
    columns: tuple[str, ...]


@dataclass(frozen=True)
class Remarks:
    """Rows that have words after their last cell."""

    code: ClassVar[str] = "remarks"
    rows: tuple[int, ...]
    example: str
    columns: tuple[str, ...] = ()


@dataclass(frozen=True)
class Renamed:
    """The names given to columns that repeated an earlier name."""

    code: ClassVar[str] = "duplicate_names"
    columns: tuple[str, ...]


@dataclass(frozen=True)
class SkippedRows:
    code: ClassVar[str] = "rows_skipped"
    reason: SkipReason
    rows: tuple[int, ...]
    columns: tuple[str, ...] = ()


@dataclass(frozen=True)
class AnotherTable:
    """Rows from `first` to `last` that were left out, because row `header` has new names."""

    code: ClassVar[str] = "another_table"
    first: int
    last: int
    header: int
    names: tuple[str, ...]
    columns: tuple[str, ...] = ()


@dataclass(frozen=True)
class Identifier:
    """A chosen feature with another label in every row."""

    code: ClassVar[str] = "identifier"
    columns: tuple[str, ...]


@dataclass(frozen=True)
class LoneClass:
    code: ClassVar[str] = "rare_class"
    columns: tuple[str, ...]
    value: str
    row: int


@dataclass(frozen=True)
class CopiesTarget:
    """Features that all but repeat the target, as one that was made from it would."""

    code: ClassVar[str] = "copies_target"
    columns: tuple[str, ...]


Finding = (
    CopiesTarget
    | LoneClass
    | RowsAside
    | Filled
    | Pooled
    | MissingCode
    | MarkerLevel
    | StrayText
    | Ambiguous
    | Converted
    | NumbersAsLabels
    | OtherUnit
    | UnknownUnit
    | UnsavedFormulas
    | Remarks
    | Renamed
    | SkippedRows
    | AnotherTable
    | Identifier
    | RowsDropped
    | LeftOut
    | ConstantColumns
    | NoPowers
    | ReferenceLevels
    | Dependency
    | TooFewRows
    | Separation
    | UncentredRSquared
    | RidgeDependsOnScaling
)
