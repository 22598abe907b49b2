"""The actions that need no file to be read. Each takes a workspace and returns the next."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from thetalab.core.comparison import Fix
from thetalab.files.base.reading import Reading

from .choices import DEFAULTS, RECIPE_FIELDS, slot_of
from .state import File, ModelPage, Proposal, SavedModel, Step, Table, Tone, Workspace

MOST_STEPS = 50
ASKS_SAVED = "asks the saved model"


def say(space: Workspace, text: str, tone: Tone = "warning") -> Workspace:
    return replace(space, messages=(*space.messages, (text, tone)))


def dismiss(space: Workspace, what: str) -> Workspace:
    """The `messages`, the `refused` file, the waiting `link`, `saved` or `scored`."""
    return replace(space, **{what: getattr(Workspace(), what)})


def forget(space: Workspace) -> Workspace:
    return say(Workspace(), "Your tables, models and settings are gone from the server.", "info")


def look(space: Workspace, name: str, value: Any) -> Workspace:
    return replace(space, view={**space.view, name: value})


def open_page(space: Workspace, page: ModelPage) -> Workspace:
    if not page.apart:
        return replace(space, page=page)
    return replace(space, exercise=key) if (key := space.key_for(page)) in space.own else space


def show(space: Workspace, key: str, page: ModelPage) -> Workspace:
    """Lead the visitor to a table, as a link does."""
    return replace(space, exercise=key) if page.apart else replace(space, current=key)


def pick(space: Workspace, key: str) -> Workspace:
    """The visitor's own choice of a table, which every page then answers for."""
    view = {**space.view, "picked": key, ASKS_SAVED: False}
    return replace(space, current=key, exercise=None, view=view) if key in space.tables else space


def choose(space: Workspace, page: ModelPage, key: str, /, **changes: Any) -> Workspace:
    if key not in space.tables:
        return space
    if "target" in changes:
        changes = {"positive": None, "searched": None} | changes
    if changes.keys() & {"target", "features", "log_target"}:
        changes = {"frame": None} | changes
    if RECIPE_FIELDS.intersection(changes):
        changes = {"start": None, "axes": None} | changes
    table = space.tables[key]
    chosen = {slot_of(page, name): value for name, value in changes.items() if name in DEFAULTS}
    space = put(space, key, replace(table, choices={**table.choices, **chosen}))
    return replace(space, exercise=key) if page.apart else space


def apply_fix(space: Workspace, page: ModelPage, key: str, fix: Fix) -> Workspace:
    if fix.kind == "reading":
        return amend(space, key, "the fix", **fix.changes)
    return choose_undoably(space, page, key, "the fix", **fix.changes)


def choose_undoably(
    space: Workspace, page: ModelPage, key: str, what: str, /, **changes: Any
) -> Workspace:
    return undoable(space, choose(space, page, key, **changes), what)


def upload(space: Workspace, file: File, reading: Reading | None = None) -> Workspace:
    return replace(space, pending=Proposal(None, file, reading or Reading()))


def reread(space: Workspace, key: str, what: str = "the reading", /, **changes: Any) -> Workspace:
    if key not in space.tables:
        return space
    wanted = _as_wanted(space, key)
    reading = replace(wanted.reading, **changes)
    return replace(space, pending=Proposal(key, wanted.file, reading, what))


def amend(space: Workspace, key: str, what: str, /, **changes: Any) -> Workspace:
    """As `reread`, but codes, categories and rows are added to those already there."""
    for name, value in changes.items():
        if isinstance(value, tuple) and key in space.tables:
            present = getattr(_as_wanted(space, key).reading, name)
            changes[name] = tuple(dict.fromkeys([*present, *value]))
    return reread(space, key, what, **changes)


def _as_wanted(space: Workspace, key: str) -> Proposal | Table:
    return space.pending if space.pending and space.pending.key == key else space.tables[key]


def edit(space: Workspace, key: str, file: File, reading: Reading) -> Workspace:
    return replace(space, pending=Proposal(key, file, reading, "the edit"))


def remove(space: Workspace, key: str) -> Workspace:
    if key not in space.own:
        return space
    tables = {other: table for other, table in space.tables.items() if other != key}
    current = next((other for other in reversed(space.own) if other != key), None)
    return undoable(space, replace(space, tables=tables, current=current), "removing the table")


def open_model(space: Workspace, saved: SavedModel) -> Workspace:
    return look(replace(space, saved=saved), ASKS_SAVED, True)


def score(space: Workspace, table: Table) -> Workspace:
    return replace(space, scored=table)


def put(space: Workspace, key: str, table: Table) -> Workspace:
    return replace(space, tables={**space.tables, key: table})


def undoable(before: Workspace, after: Workspace, what: str) -> Workspace:
    keys = [
        k for k in {**before.tables, **after.tables} if before.tables.get(k) != after.tables.get(k)
    ]
    old, new = ({k: w.tables[k] for k in keys if k in w.tables} for w in (before, after))
    history = (*before.history, Step(what, old, new, before.current))[-MOST_STEPS:]
    return replace(after, history=history) if keys else after


def undo(space: Workspace) -> Workspace:
    """Take back the last step, and nothing that has been chosen since."""
    if not space.history:
        return space
    *history, step = space.history
    tables = {k: t for k, t in space.tables.items() if k in step.before or k not in step.after}
    for key, before in step.before.items():
        after, now = step.after.get(key), tables.get(key)
        if after and now and before.reading.sheet == after.reading.sheet:
            choices = _reverted(now.choices, before.choices, after.choices)
            before = replace(before, choices=choices)
        tables[key] = before
    current = next(iter(step.before), step.current)
    return replace(space, tables=tables, current=current, history=tuple(history), pending=None)


def _reverted(now: Mapping[Any, Any], old: Mapping[Any, Any], new: Mapping[Any, Any]) -> Any:
    changed = {slot for slot in {**old, **new} if old.get(slot, ...) != new.get(slot, ...)}
    kept = {slot: value for slot, value in now.items() if slot not in changed}
    return kept | {slot: old[slot] for slot in changed if slot in old}
