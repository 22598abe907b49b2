"""This visitor's workspace and cache. Nothing else in the dashboard holds state."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, TypeVar

import streamlit as st

from thetalab.files.base.reading import Reading
from thetalab.files.table import exclude, read_table
from thetalab.ui.server import visits
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.choices import Choices, Contents, read_for_everyone
from thetalab.ui.workspace.state import SAMPLE_TABLES, File, ModelPage, Workspace

P = ParamSpec("P")
T = TypeVar("T")


def visit() -> visits.Visit[Workspace]:
    if "visit" not in st.session_state:
        st.session_state["visit"] = visits.begin(Workspace())
    found: visits.Visit[Workspace] = st.session_state["visit"]
    return found


def workspace() -> Workspace:
    return visit().work


def do(
    action: Callable[Concatenate[Workspace, P], Workspace], /, *args: P.args, **kwargs: P.kwargs
) -> None:
    here = visit()
    here.work = action(here.work, *args, **kwargs)


def choose(choices: Choices, /, **changes: Any) -> None:
    do(actions.choose, choices.page, choices.key, **changes)


def choices_for(page: ModelPage, key: str | None = None) -> Choices:
    space = workspace()
    table = space.tables[key := key or space.key_for(page)]
    return Choices(page, key, table, read(table.file, table.reading))


def read(file: File, reading: Reading) -> Contents:
    whole, shelf = replace(reading, excluded=()), "samples" if file.sample else "tables"
    if any(file is table.file for table in SAMPLE_TABLES.values()):
        remember(shelf, (file, Reading()), lambda: read_for_everyone(file))
    contents = remember(shelf, (file, whole), lambda: Contents(read_table(file.content, whole)))
    # Naming the sheet that was found by itself is no reason to read it again.
    remember(shelf, (file, replace(whole, sheet=contents.read.how.sheet)), lambda: contents)
    if not (rows := reading.excluded):
        return contents
    return remember("rows", (contents, rows), lambda: Contents(exclude(contents.read, rows)), 2)


def remember(shelf: str, key: Hashable, compute: Callable[[], T], keep: int = 3) -> T:
    """`compute()`, unless `key` is among the last `keep` used on this shelf."""
    entries = visit().cache.setdefault(shelf, {})
    value: T = entries.pop(key) if key in entries else compute()
    entries[key] = value
    for stale in list(entries)[:-keep]:
        del entries[stale]
    return value


def remembered(shelf: str, key: Hashable) -> bool:
    return key in visit().cache.get(shelf, ())
