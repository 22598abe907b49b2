"""Making a widget show a value from the workspace, and hand back what the visitor changes."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from thetalab.ui.workspace import actions

from .session import do, workspace

ECHO = "run seen"


def count_run() -> None:
    """A hidden number, which the browser sends back to tell the last run that it has seen."""
    state = st.session_state
    state[ECHO] = state["run"] = state.get("run", 0) + 1
    st.number_input("Run", step=1, key=ECHO)


def bound(name: str, shown: Any, apply: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that make a widget show `shown` and hand a new value to `apply`."""
    state, key = st.session_state, f"control {name}"
    replaced = state.setdefault("replaced", {}).setdefault(key, [])
    if key in state and state[key] != shown:
        replaced[:] = [*replaced[-9:], (state["run"], state[key])]
    # A widget that has just appeared starts on its default, unless this run gives it a value.
    drawn, title = state.setdefault("drawn", {}), state["trail"].title
    on_screen = drawn.get(key) in ((title, state["run"] - 1), (title, state["run"]))
    drawn[key] = (title, state["run"])
    if key not in state or state[key] != shown or not on_screen:
        state[key] = shown

    def change() -> None:
        # A browser sends every widget's value each time, also one that we have just replaced.
        if not any(run > state[ECHO] and old == state[key] for run, old in replaced):
            apply(state[key])

    return {"key": key, "persist_state": "session", "on_change": change}


def viewed(name: str, default: Any) -> dict[str, Any]:
    """As `bound`, for a widget whose value is part of the view."""
    shown = workspace().view.get(name, default)
    return bound(name, shown, lambda value: do(actions.look, name, value))
