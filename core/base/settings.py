"""A setting is declared once, as a field. The library, links, controls and flags all read it."""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Setting:
    name: str
    owner: type
    """The dataclass that holds it, and refuses a value out of range."""
    kind: type
    default: Any
    about: str
    choices: tuple[str, ...] = ()


def setting(kind: type, default: T, about: str, choices: tuple[str, ...] = ()) -> T:
    return field(default=default, metadata={"kind": kind, "about": about, "choices": choices})


def settings_of(owner: Any) -> dict[str, Setting]:
    declared = (f for f in fields(owner) if f.metadata)
    return {f.name: Setting(f.name, owner, default=f.default, **f.metadata) for f in declared}
