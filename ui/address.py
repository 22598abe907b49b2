"""The settings as the page's address, so that a link restores them. It holds no cell's value."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, cast

import streamlit as st

from core.dataset import Numbers, number_label
from core.descent import Descent
from core.limits import MAX_LEVELS
from core.recipe import SCALINGS, Scaling, require_one_of
from core.rules import Rule
from files.reading import Reading
from present.charts.style import OVERLAYS

from .choices import HOMEWORK, Bench, Choices, Pin, check
from .tables import SAMPLE_SOURCES, UPLOAD, own_sources

Query = dict[str, list[str]]

MOST_PINS = len(OVERLAYS)


@dataclass(frozen=True)
class Parameter:
    name: str
    read: Callable[[str], Any]
    write: Callable[[Any], str] = str
    repeats: bool = False

    def value_in(self, query: Query) -> Any:
        values = tuple(dict.fromkeys(map(self.read, query[self.name])))
        return values if self.repeats else values[-1]

    def entry(self, value: Any) -> Query:
        items = value if self.repeats else [value]
        return {} if value in (None, ()) else {self.name: list(map(self.write, items))}


def _flag(text: str) -> bool:
    return {"1": True, "0": False}[text]


def _function(text: str) -> tuple[str, str]:
    function, column = text.split(":", 1)
    return function, column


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


def _write_pin(pin: Pin) -> str:
    descent, rule = pin.descent, pin.descent.rule
    parts = (pin.scaling, descent.alpha, descent.steps, rule.momentum, rule.batch, rule.seed)
    texts = ["" if part is None else str(part) for part in parts]
    return "~".join([*texts, _write_numbers(descent.start or ())])


PARAMETERS: Mapping[str, Parameter] = {
    "target": Parameter("y", str),
    "features": Parameter("x", str, repeats=True),
    "positive": Parameter("class", int),  # Its place among the levels: the label itself is data.
    "degree": Parameter("degree", int),
    "interactions": Parameter("interactions", _flag, "{:d}".format),
    "functions": Parameter("term", _function, ":".join, repeats=True),
    "intercept": Parameter("intercept", _flag, "{:d}".format),
    "scaling": Parameter("scaling", str),
    "ridge": Parameter("ridge", float, number_label),
    "alpha": Parameter("alpha", float, number_label),
    "steps": Parameter("steps", int),
    "momentum": Parameter("momentum", float, number_label),
    "batch": Parameter("batch", int),
    "seed": Parameter("seed", int),
    "start": Parameter("start", _numbers, _write_numbers),
    "axes": Parameter("axis", int, repeats=True),
    "turns": Parameter("turns", lambda text: int(text) % 4),
    "pins": Parameter("pin", _pin, _write_pin, repeats=True),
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


def current_query() -> Query:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def new_link(bench: Bench) -> Query:
    """The address, if the visitor has just arrived by it rather than this session writing it."""
    state, query = st.session_state, current_query()
    page, written = state.get("address", (None, {}))
    known = {"data", *(p.name for p in (*PARAMETERS.values(), *READING.values()))}
    if (page, written) == (bench, query):
        return {}
    if known.isdisjoint(query):
        # A bare address on the same page is the Back button, returning to the page as it opened.
        went_back = (
            page == bench and not state["page changed"] and state.get("source") not in own_sources()
        )
        return {"data": [bench.sample.slug]} if went_back and written else {}
    state["address"] = bench, query
    return query


def reading_of(query: Query) -> Reading:
    return Reading(**{name: p.value_in(query) for name, p in READING.items() if p.name in query})


def restore(choices: Choices, query: Query) -> list[str]:
    """Apply a link's settings, and return the names of those that were unusable."""
    choices.reset()
    damaged = []
    for field, parameter in PARAMETERS.items():
        if parameter.name in query:
            try:
                value = _checked(choices, field, parameter.value_in(query))
            except (ValueError, LookupError):
                damaged.append(parameter.name)
            else:
                choices.update(**{field: value})
    return damaged


def _checked(choices: Choices, field: str, value: Any) -> Any:
    """The value as a choice. Raises, as the core's own types do, if it cannot be one."""
    dataset, usable = choices.dataset, True
    check(field, value)
    match field:
        case "target":
            usable = value in choices.targets
        case "features":
            usable = all(name in dataset.columns and name != choices["target"] for name in value)
        case "functions":
            usable = choices.bench.curved and all(isinstance(dataset[n], Numbers) for _, n in value)
        case "degree" | "interactions":
            usable = choices.bench.curved
        case "positive":
            usable = choices.bench.model == "logistic" and 0 <= value < MAX_LEVELS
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


def publish(choices: Choices) -> None:
    """Put the settings that a fresh session would not arrive at into the address."""
    query: Query = {}
    for field, parameter in PARAMETERS.items():
        value = choices[field]
        if not choices.differs_from_fresh(field) or value is None:
            continue
        if field == "positive":
            value = choices.dataset[choices["target"]].labels.levels.index(value)
        query |= parameter.entry(value)
    source = choices.source
    for field, parameter in READING.items():
        query |= parameter.entry(getattr(source.reading, field))
    if query or source.key != choices.bench.sample.slug:
        query = {"data": [source.key if source.key in SAMPLE_SOURCES else UPLOAD], **query}
    if choices.bench is HOMEWORK["logistic"]:
        query["model"] = ["logistic"]
    if query != current_query():
        st.query_params.from_dict(query)
    st.session_state["address"] = choices.bench, query
