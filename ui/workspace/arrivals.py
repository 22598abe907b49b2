"""Settling a proposal: a new file, a corrected copy of one, an edit or another reading."""

import secrets
from contextlib import suppress
from dataclasses import replace

from thetalab.core.base import NoRoom, Refusal
from thetalab.present.words.numbers import listed
from thetalab.present.words.reading import reading_options

from .actions import pick, put, say, undoable
from .choices import Read
from .likeness import is_same_table, unchanged_rows
from .links import follow, is_for
from .sheets import read_as
from .state import File, Proposal, Table, Workspace

MOST_BYTES = 400_000_000


def settle(space: Workspace, read: Read) -> Workspace:
    if (proposal := space.pending) is None:
        return space
    space = replace(space, pending=None)
    try:
        if proposal.key is None:
            return _within_bounds(replace(_receive(space, proposal, read), refused=None))
        return _change(space, proposal.key, proposal, read)
    except (Refusal, NoRoom) as refusal:
        message = f"{refusal} The data shown is unchanged."
        if proposal.key is None:
            return replace(
                space, refused=(proposal, f"Could not read {proposal.file.name}. {message}")
            )
        return say(space, message, "error")


def _change(space: Workspace, key: str, proposal: Proposal, read: Read) -> Workspace:
    if (table := space.tables.get(key)) is None:
        return space
    if proposal.file is table.file:
        return undoable(
            space, put(space, key, read_as(table, proposal.reading, read)), proposal.what
        )
    read(proposal.file, proposal.reading)
    edited = Table(proposal.file, proposal.reading, table.choices)
    # A sample or an upload stays as it is, and the edit goes to a copy.
    changed = put(space, key, edited) if table.file.typed else _added(space, edited)
    return undoable(space, changed, proposal.what)


def _receive(space: Workspace, proposal: Proposal, read: Read) -> Workspace:
    file = proposal.file
    if space.link and is_for(space.link[1], file, read):
        page, query = space.link
        space = _added(replace(space, link=None), Table(file))
        return follow(space, page, {**query, "table": [str(space.current)]}, read)
    for key, table in reversed(space.own.items()):
        likely = key == space.current or table.file.name == file.name
        if likely and not (file.typed or table.file.typed):
            with suppress(Refusal):
                return _corrected(space, key, proposal, read)
    table = read_as(Table(file), proposal.reading, read)
    space = _added(space, table)
    if len(sheets := read(file, table.reading).read.sheets) > 1:
        others = listed(sheet for sheet in sheets if sheet != table.reading.sheet)
        text = f"This is sheet “{table.reading.sheet}”. The Data page has the others: {others}."
        return say(space, text, "info")
    return space


def _corrected(space: Workspace, key: str, proposal: Proposal, read: Read) -> Workspace:
    """The file, read and set up as this table is. Refuses if it is some other table."""
    file, old = proposal.file, space.tables[key]
    whole = replace(old.reading, excluded=())
    before = read(old.file, whole)
    # The fix may have been to remove a title or to save the file another way.
    for reading in (whole, replace(whole, header=None, encoding=None, separator=None)):
        with suppress(Refusal):
            after = read(file, reading)
            if is_same_table(before.read, after.read, old.file.name == file.name):
                break
    else:
        raise Refusal("It is another table.")
    excluded = unchanged_rows(before.dataset, after.dataset, old.reading.excluded)
    table = read_as(Table(file, reading, old.choices), replace(reading, excluded=excluded), read)
    # Under another name it may be a subset, to compare with the whole.
    replaces = file.name == old.file.name
    others = {k: t for k, t in space.tables.items() if k != key or not replaces}
    kept = reading_options(table.reading.given) + ["your model's settings"] * bool(old.choices)
    text = f"{file.name} {'replaces the earlier' if replaces else 'is like'} {old.file.name}"
    text += f", and keeps {listed(kept, 12)}." if kept else "."
    if back := [str(row) for row in old.reading.excluded if row not in excluded]:
        text += f" No longer excluded, because they differ: rows {listed(back)}."
    return say(
        undoable(space, _added(replace(space, tables=others), table), "the upload"), text, "info"
    )


def _added(space: Workspace, table: Table) -> Workspace:
    key = secrets.token_hex(3)
    return pick(put(space, key, table), key)


def _within_bounds(space: Workspace) -> Workspace:
    """Give up the oldest steps of Undo, then the oldest uploads, which the visitor still has."""
    while sum(len(file.content) for file in _files(space)) > MOST_BYTES:
        if space.history:
            space = replace(space, history=space.history[1:])
            continue
        key, table = min(space.own.items(), key=lambda pair: pair[1].file.typed)
        if key == space.current:
            break
        tables = {other: kept for other, kept in space.tables.items() if other != key}
        space = say(replace(space, tables=tables), f"{table.file.name} was closed to make room.")
    return space


def _files(space: Workspace) -> set[File]:
    earlier = (table for step in space.history for table in step.before.values())
    return {table.file for table in (*space.own.values(), *earlier)}
