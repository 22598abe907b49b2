"""Every setting that is one plain value, and the recipe and descent that some of them make."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from thetalab.core.base import settings_of
from thetalab.core.data import Recipe
from thetalab.core.solvers import Descent, Rule

SETTINGS = {**settings_of(Recipe), **settings_of(Descent), **settings_of(Rule)}


def check_setting(name: str, value: Any) -> None:
    """Let the type that holds it refuse a value out of range."""
    required = ("", ("x",)) if (owner := SETTINGS[name].owner) is Recipe else ()
    owner(*required, **{name: value})


def fields_for(owner: type, values: Mapping[str, Any]) -> dict[str, Any]:
    return {f.name: values[f.name] for f in fields(owner) if f.name in values}


def descent_of(values: Mapping[str, Any]) -> Descent:
    return Descent(rule=Rule(**fields_for(Rule, values)), **fields_for(Descent, values))
