"""The settings as the page's address, so that a link restores them.

It holds no cell's value, other than one typed into a condition or a formula.
"""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, cast

from thetalab.core.base import MAX_LEVELS
from thetalab.core.comparison import SETTINGS, check_setting
from thetalab.core.data import (
    FUNCTIONS,
    SCALINGS,
    Dataset,
    Numbers,
    Recipe,
    Scaling,
    Searched,
    meeting,
    number_label,
    parse_terms,
    require_one_of,
    written,
)
from thetalab.core.design import ClassTarget
from thetalab.core.families import family_of
from thetalab.core.solvers import Descent, Rule
from thetalab.files.base.reading import Reading
from thetalab.present.charts.style import OVERLAYS
from thetalab.present.words.numbers import listed

from .actions import choose, put, say, show, undoable
from .choices import DEFAULTS, Choices, Pin, Read, slot_of
from .sheets import on_sheet, read_as
from .state import SAMPLE_TABLES, UPLOAD, File, ModelPage, Query, Workspace, opening_table

MOST_PINS = len(OVERLAYS)


@dataclass(frozen=True)
class Parameter:
    name: str
    read: Callable[[str], Any]
    write: Callable[[Any], str] = str
    repeats: bool = False

    def value_in(self, query: Query) -> Any:
        texts = filter(None, query[self.name]) if self.repeats else query[self.name]
        values = tuple(dict.fromkeys(map(self.read, texts)))
        return values if self.repeats else values[-1]

    def entry(self, value: Any) -> dict[str, list[str]]:
        items = value if self.repeats else [value]
        return {} if value in (None, ()) else {self.name: list(map(self.write, items))}


def _flag(text: str) -> bool:
    return {"1": True, "0": False}[text]


def _pair(text: str) -> tuple[str, str]:
    first, column = text.split(":", 1)
    return first, column


def _numbers(text: str) -> tuple[float, ...]:
    values = tuple(map(float, text.split("_")))
    if not all(abs(value) < 1e100 for value in values):
        raise ValueError(text)
    return values


def _write_numbers(values: tuple[float, ...]) -> str:
    return "_".join(number_label(float(value)) for value in values)


def _pin(text: str) -> Pin:
    scaling, alpha, steps, momentum, batch, seed, start = text.split("~")
    require_one_of("scaling", scaling, SCALINGS)
    rule = Rule(float(momentum), int(batch) if batch else None, int(seed))
    descent = Descent(
        float(alpha), int(steps) if steps else None, rule, _numbers(start) if start else None
    )
    return Pin(cast(Scaling, scaling), descent)


def _searched(text: str) -> Searched:
    optimism, aside = text.split("~", 1)
    return Searched(_numbers(optimism), aside)


def pin_text(pin: Pin) -> str:
    descent, rule = pin.descent, pin.descent.rule
    parts = (pin.scaling, descent.alpha, descent.steps, rule.momentum, rule.batch, rule.seed)
    texts = ["" if part is None else str(part) for part in parts]
    return "~".join([*texts, _write_numbers(descent.start or ())])


CODECS: dict[type, tuple[Any, Any]] = {
    bool: (_flag, "{:d}".format),
    int: (int, str),
    float: (float, number_label),
    str: (str, str),
}
PARAMETERS: Mapping[str, Parameter] = {
    "target": Parameter("y", str),
    "features": Parameter("x", str, repeats=True),
    "positive": Parameter("class", int),  # Its place among the levels: the label itself is data.
    "functions": Parameter("term", _pair, ":".join, repeats=True),
    "terms": Parameter("with", str, repeats=True),
    "references": Parameter("reference", _pair, ":".join, repeats=True),
    "pooled": Parameter("pool", str, repeats=True),
    "where": Parameter("where", str, repeats=True),
    "test": Parameter("test", *CODECS[float]),
    "test_where": Parameter("test_where", str),
    "searched": Parameter(
        "searched", _searched, lambda s: f"{_write_numbers(s.optimism)}~{s.aside}"
    ),
    **{name: Parameter(name, *CODECS[declared.kind]) for name, declared in SETTINGS.items()},
    "start": Parameter("start", _numbers, _write_numbers),
    "axes": Parameter("axis", int, repeats=True),
    "turns": Parameter("turns", lambda text: int(text) % 4),
    "pins": Parameter("pin", _pin, pin_text, repeats=True),
}

READING: Mapping[str, Parameter] = {
    **{
        name: Parameter(name, str)
        for name in ("sheet", "encoding", "separator", "decimal", "dates")
    },
    "header": Parameter("header", int),
    "missing": Parameter("missing", str, repeats=True),
    "categories": Parameter("category", str, repeats=True),
    "excluded": Parameter("exclude", int, repeats=True),
}


NAMES = {"data", *(parameter.name for parameter in (*PARAMETERS.values(), *READING.values()))}


def address_of(choices: Choices) -> Query:
    """The settings that a fresh visitor would not arrive at."""
    query: dict[str, list[str]] = {}
    for field, parameter in PARAMETERS.items():
        value = choices[field]
        if not choices.differs_from_fresh(field) or value is None:
            continue
        if field == "positive":
            value = choices.dataset[choices["target"]].labels.levels.index(value)
        if field == "references":
            value = [(str(choices.dataset[n].labels.levels.index(v)), n) for n, v in value]
        # An empty list differs from the default too.
        query |= parameter.entry(value) or {parameter.name: [""]}
    for field, parameter in READING.items():
        query |= parameter.entry(getattr(choices.table.reading, field))
    if choices.key not in SAMPLE_TABLES:
        return {
            "data": [UPLOAD],
            "table": [choices.key],
            "columns": [_mark(choices.dataset)],
        } | query
    plain = not query and not opening_table() and choices.key == choices.page.sample.slug
    return {} if plain else {"data": [choices.key]} | query


def _mark(dataset: Dataset) -> str:
    """Enough to know a link's file by, whatever its name."""
    return hashlib.sha256(repr(list(dataset.columns)).encode()).hexdigest()[:6]


def is_for(query: Query, file: File, read: Read) -> bool:
    """Whether this is the file that a link was made with."""
    try:
        dataset = read(file, _reading_of(query)).dataset
    except (ValueError, OverflowError):
        return False
    named = {*query.get("y", ()), *query.get("x", ())} <= dataset.columns.keys()
    return named and query.get("columns", [_mark(dataset)]) == [_mark(dataset)]


def follow(
    space: Workspace, page: ModelPage, query: Query, read: Read, returning: bool = False
) -> Workspace:
    """Apply a link. One that Back is `returning` to was ours, and is at worst out of date."""
    key = query.get("data", [page.sample.slug])[-1]
    damaged = []
    if key == UPLOAD:
        key = query.get("table", [""])[-1]
        if key not in space.own:
            if returning:
                return space
            tables = reversed(space.own.items())
            if not (key := next((k for k, t in tables if is_for(query, t.file, read)), "")):
                return replace(space, link=(page, query))
    elif key not in SAMPLE_TABLES or not SAMPLE_TABLES[key].suits(page):
        key, damaged = page.sample.slug, ["data"]
    before = table = space.tables[key]
    try:
        reading = _reading_of(query)
        if returning:
            # Back leaves a file read as it is, and another sheet's settings are not this one's.
            if reading.sheet != table.reading.sheet:
                return show(space, key, page)
            reading = table.reading
        if table.reading.sheet:
            table = on_sheet(table, reading.sheet, read)
            reading = replace(reading, sheet=table.reading.sheet)
        table = read_as(table, reading, read)
    except (ValueError, OverflowError):
        table, damaged = before, [*damaged, "how the file is read"]
    slots = {slot_of(page, name) for name in DEFAULTS}
    table = replace(table, choices={s: v for s, v in table.choices.items() if s not in slots})
    linked, contents = show(put(space, key, table), key, page), read(table.file, table.reading)
    for field, parameter in PARAMETERS.items():
        if parameter.name in query:
            choices = Choices(page, key, linked.tables[key], contents)
            try:
                value = _checked(choices, field, parameter.value_in(query))
            except (ValueError, LookupError):
                damaged.append(parameter.name)
            else:
                linked = choose(linked, page, key, **{field: value})
    if damaged and not returning:
        linked = say(linked, f"The link is damaged, so defaults stand in for: {listed(damaged)}.")
    if returning:
        return linked
    pins = slot_of(page, "pins")
    if before.choices.get(pins) not in (None, (), linked.tables[key].choices.get(pins)):
        linked = say(linked, "The link replaced your pinned runs. Undo brings them back.", "info")
    overwrote = before.reading.given.items() - table.reading.given.items() or any(
        before.choices.get(slot) for slot in slots
    )
    return undoable(space, linked, "the link") if overwrote else linked


def _reading_of(query: Query) -> Reading:
    return Reading(**{name: p.value_in(query) for name, p in READING.items() if p.name in query})


def _checked(choices: Choices, field: str, value: Any) -> Any:
    """The value as a choice. Raises, as the core's own types do, if it cannot be one."""
    dataset, usable = choices.dataset, True
    if field in SETTINGS:
        check_setting(field, value)
    match field:
        case "target":
            usable = value in choices.targets
        case "features":
            usable = all(name in dataset.columns and name != choices["target"] for name in value)
        case "functions":
            usable = choices.page.curved and all(
                f in FUNCTIONS and isinstance(dataset[n], Numbers) for f, n in value
            )
        case "terms":
            products = (p for text in value for p in parse_terms(text, dataset.named))
            value = tuple(map(written, products))
            Recipe(choices["target"], ("",), terms=value)
        case "references":
            value = tuple((name, dataset[name].labels.levels[int(k)]) for k, name in value)
        case "pooled":
            usable = set(value) <= dataset.columns.keys()
        case "where" | "test_where":
            usable = all(
                meeting(text, dataset).any() for text in (value if field == "where" else [value])
            )
            usable &= field == "where" or not choices["test"]
        case "test":
            usable = 0 <= value < 1
        case "log_target":
            usable = not value or family_of(choices.page.model).has_noise
        case "degree" | "interactions":
            usable = choices.page.curved
        case "positive":
            usable = (
                isinstance(family_of(choices.page.model).target, ClassTarget)
                and 0 <= value < MAX_LEVELS
            )
            value = usable and dataset[choices["target"]].labels.levels[value]
        case "axes":
            usable = len(value) == 2 and min(value) >= 0
        case "pins":
            usable = len(value) <= MOST_PINS
        case "batch" | "seed":
            usable = value < 2**53
    if not usable:
        raise ValueError(field)
    return value
