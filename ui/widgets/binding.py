"""Making a widget show a value from the workspace, and hand back what the visitor changes."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from thetalab.ui.workspace import actions

from .session import do, workspace

ECHO = "run seen"


@dataclass
class Told:
    """What one widget has been sent."""

    drawn: tuple[str, int] = ("", 0)
    """The page and the run that it was last in."""
    run: int = 0
    value: Any = None
    """The last run that gave it a value, and that value."""
    replaced: deque[tuple[int, Any]] = field(default_factory=lambda: deque(maxlen=20))
    """Values that it may still send back, each with the run that replaced it."""


def count_run() -> None:
    """A hidden number, which the browser sends back to tell the last run that it has seen."""
    state = st.session_state
    state["seen"] = state.get(ECHO, 0)
    state[ECHO] = state["run"] = state.get("run", 0) + 1
    st.number_input("Run", step=1, key=ECHO)


def bound(name: str, shown: Any, apply: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that make a widget show `shown` and hand a new value to `apply`."""
    state, key = st.session_state, f"control {name}"
    told: Told = state.setdefault("told", {}).setdefault(key, Told())
    title, run = state["trail"].title, state["run"]
    differs = key in state and state[key] != shown
    # A value that is still on its way will overwrite the one that the browser has just sent.
    overtaken = state["seen"] < told.run and told.value != shown
    # A widget that has just appeared starts on its default, unless this run gives it a value.
    appeared = key not in state or told.drawn not in ((title, run - 1), (title, run))
    if differs:
        told.replaced.append((run, state[key]))
    if overtaken:
        told.replaced.append((run, told.value))
    if differs or overtaken or appeared:
        state[key] = told.value = shown
        told.run = run
    told.drawn = (title, run)

    def change() -> None:
        # A browser sends every widget's value each time, also one that we have just replaced.
        if not any(at > state[ECHO] and old == state[key] for at, old in told.replaced):
            apply(state[key])

    return {"key": key, "persist_state": "session", "on_change": change}


def viewed(name: str, default: Any) -> dict[str, Any]:
    """As `bound`, for a widget whose value is part of the view."""
    shown = workspace().view.get(name, default)
    return bound(name, shown, lambda value: do(actions.look, name, value))
