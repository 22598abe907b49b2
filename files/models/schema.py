"""The model file's schema. Its types are its own, so that no change elsewhere can alter it."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt, model_validator

FORMAT, VERSION = "thetalab-model", 2

Rows = list[list[float]]
Function = Literal["sqrt", "ln", "inverse"]
Shape = Literal[Function, ">", ">=", "<", "<=", "hinge", "missing"]
Written = Literal["number", "date", "clock", "text"]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Searched(Part):
    optimism: tuple[float, float]
    aside: str


class Recipe(Part):
    target: str
    features: tuple[str, ...]
    model: Literal["linear", "logistic"]
    degree: int
    interactions: bool
    functions: tuple[tuple[Function, str], ...]
    intercept: bool
    positive: str | None
    scaling: Literal["none", "range", "mean-range", "standard", "whiten"]
    ridge: float
    terms: tuple[str, ...] = ()
    log_target: bool = False
    references: tuple[tuple[str, str], ...] = ()
    robust: bool = False
    fill: bool = False
    pooled: tuple[str, ...] = ()
    where: tuple[str, ...] = ()
    test: float = 0.0
    test_where: str | None = None
    searched: Searched | None = None


class Rule(Part):
    momentum: float
    batch: int | None
    seed: int


class Settings(Part):
    alpha: float
    steps: int
    rule: Rule
    start: tuple[float, ...] | None


class Input(Part):
    name: str
    kind: Literal["number", "date", "category"]
    typical: float | str
    low: float
    high: float
    whole: bool
    levels: tuple[str, ...]
    rank: NonNegativeInt = 0


class Classes(Part):
    positive: str
    negative: str | None


class SeveralClasses(Part):
    levels: tuple[str, ...] = Field(min_length=3, max_length=20)
    reference: str


class Variable(Part):
    column: str
    function: Shape | None
    level: str | None
    knot: float | None = None


class Preparation(Part):
    medians: dict[str, float] = {}
    gap_levels: dict[str, str] = {}
    pools: dict[str, tuple[str, ...]] = {}


class Shortfall(Part):
    low: float | None
    high: float | None
    share: float


class Uncertainty(Part):
    root: Rows
    noise: float
    freedom: PositiveInt | None
    residuals: tuple[float, float] | None = None
    shortfalls: tuple[Shortfall, ...] = ()


class Support(Part):
    whitening: Rows
    most_leverage: float
    relations: Rows


class Column(Part):
    written: Written
    decimal: Literal["point", "comma"] | None
    dates: Literal["day-first", "month-first"] | None
    unit: str
    clock_units: dict[int, float]
    span: tuple[float, float] | None
    spellings: dict[str, str]
    position: NonNegativeInt
    certain: bool


class Origin(Part):
    path: str
    sheet: str | None
    encoding: str | None
    separator: Literal["comma", "semicolon", "tab", "pipe", "whitespace"]
    header: NonNegativeInt | None
    rows: tuple[tuple[PositiveInt, PositiveInt], ...]
    missing: tuple[str, ...]
    columns: dict[str, Column]
    plain: tuple[PositiveInt, Annotated[int, Field(gt=0, le=100_000)]] | None


class Fit(Part):
    """What every version holds. The fields of its parts that have defaults came with version 2."""

    format: Literal["thetalab-model"]
    version: int
    coefficients: dict[str, float]
    recipe: Recipe
    settings: Settings
    rows: PositiveInt
    inputs: tuple[Input, ...]
    classes: Classes | SeveralClasses | None
    variables: tuple[Variable, ...]
    centres: tuple[float, ...]
    terms: tuple[tuple[NonNegativeInt, ...], ...]
    exact: list[float]
    descent: list[float]
    uncertainty: Uncertainty | None
    support: Support


class Saved(Fit):
    version: Literal[2]
    origin: Origin
    preparation: Preparation = Preparation()
    target_sign: Literal[-1, 0, 1] = -1
    smearing: tuple[float, float] | None = None
    """The exact fit's, then descent's."""

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        inputs = {item.name: item for item in self.inputs}
        terms, count, columns = set(self.terms), len(self.variables), self.origin.columns
        matrices = [self.support.whitening, self.support.relations]
        roots = [self.uncertainty.root] if self.uncertainty else []
        outputs = len(self.classes.levels) if isinstance(self.classes, SeveralClasses) else 1
        checks = {
            "its sizes differ": len(self.centres) == count
            and all(len(part) == len(terms) for part in (self.terms, *matrices))
            and {len(self.exact), len(self.descent), *map(len, roots)} == {outputs * len(terms)}
            and all(len({len(row) for row in matrix}) == 1 for matrix in matrices + roots)
            and len(self.coefficients) == outputs * (len(terms) - (not self.recipe.intercept)),
            "a term is made of unknown parts": self.terms[:1] == ((),)
            and all(
                0 < len(t) <= 40 and t == tuple(sorted(t)) and t[-1] < count for t in self.terms[1:]
            ),
            "a centred term lacks a lower one": not any(
                any(self.centres[i : i + 1]) and term[:k] + term[k + 1 :] not in terms
                for term in self.terms
                for k, i in enumerate(term)
            ),
            "a knot is missing": all(
                v.knot is not None
                for v in self.variables
                if v.function in (">", ">=", "<", "<=", "hinge")
            ),
            "a term has no input": {v.column for v in self.variables} == inputs.keys() != set()
            and all(v.level in (inputs[v.column].levels or [None]) for v in self.variables),
            "an input is of two kinds": all(
                (i.kind == "category")
                == (i.typical in i.levels)
                == isinstance(i.typical, str)
                == bool(i.levels)
                for i in self.inputs
            ),
            "its settings are incomplete": (self.recipe.model == "logistic") == bool(self.classes)
            and self.recipe.log_target == bool(self.smearing)
            and sum(last - first + 1 for first, last in self.origin.rows) == self.rows
            and {*inputs, self.recipe.target} <= columns.keys()
            and all(i.levels or columns[i.name].written != "text" for i in self.inputs),
        }
        if faults := [fault for fault, holds in checks.items() if not holds]:
            raise ValueError(faults[0])
        return self
