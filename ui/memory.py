"""The only cache. It lives in the visitor's session, so nobody's data can reach anybody else."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import streamlit as st

T = TypeVar("T")
TABLE = "table of "


def _shelf(name: str) -> dict[Hashable, Any]:
    shelf: dict[Hashable, Any] = st.session_state.setdefault("memory", {}).setdefault(name, {})
    return shelf


def remember(shelf: str, key: Hashable, compute: Callable[[], T], keep: int = 3) -> T:
    """`compute()`, unless `key` is among the last `keep` used on this shelf."""
    entries = _shelf(shelf)
    value: T = entries.pop(key) if key in entries else compute()
    entries[key] = value
    for stale in list(entries)[:-keep]:
        entries.pop(stale, None)
    return value


def remembered(shelf: str, key: Hashable) -> bool:
    return key in _shelf(shelf)


def forget_all_but_tables() -> None:
    shelves = st.session_state.get("memory", {})
    st.session_state["memory"] = {name: s for name, s in shelves.items() if name.startswith(TABLE)}
