"""The tables of a session: samples, an upload and an edited copy, each with how it is read."""

from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from core.refusal import Refusal
from files.catalogue import SAMPLES, Sample
from files.reading import Reading
from files.table import Table, exclude, read_table

from .memory import TABLE, forget_all_but_tables, remember
from .page import notice
from .progress import task

UPLOAD, EDITED = "upload", "edited"


@dataclass(frozen=True, eq=False)
class Source:
    key: str
    name: str
    content: bytes
    sample: Sample | None = None
    """The sample that this is, or was edited from."""

    @property
    def reading(self) -> Reading:
        reading: Reading = st.session_state.get("readings", {}).get(self.key, Reading())
        return reading

    @property
    def table(self) -> Table:
        return self.read(self.reading)

    def read(self, reading: Reading) -> Table:
        def parse() -> Table:
            with task() as tell:
                return read_table(self.content, whole, lambda done: tell(done, "Reading the file."))

        whole = replace(reading, excluded=())
        shelf = TABLE + self.key
        table = remember(shelf, (self, whole), parse, keep=1)
        return remember(
            f"{shelf} rows", (self, reading), lambda: exclude(table, reading.excluded), 1
        )


SAMPLE_SOURCES = {slug: Source(slug, s.title, s.content, s) for slug, s in SAMPLES.items()}


def own_sources() -> dict[str, Source]:
    """The visitor's upload and edited copy, where they exist."""
    sources: dict[str, Source] = st.session_state.setdefault("own", {})
    return sources


def propose(source: Source, reading: Reading) -> None:
    """Ask for this table. The next run reads it, and only if that works does anything change."""
    st.session_state["proposal"] = source, reading


def amend(source: Source, **changes: Any) -> None:
    """Propose another reading. Codes, categories and rows are added to those already there."""
    reading = source.reading
    for name, value in changes.items():
        if isinstance(value, tuple):
            changes[name] = tuple(dict.fromkeys([*getattr(reading, name), *value]))
    propose(source, replace(reading, **changes))


def adopt(source: Source, reading: Reading) -> None:
    """Make this the session's table, or raise and leave all as it was."""
    table, state = source.read(reading), st.session_state
    if source.key not in SAMPLE_SOURCES:
        if own_sources().get(source.key) is not source and source.key == UPLOAD:
            forget_all_but_tables()
        own_sources()[source.key] = source
    state.setdefault("readings", {})[source.key] = replace(reading, categories=table.how.categories)
    state["source"] = source.key
    state.pop("rejected", None)


def settle_proposal() -> None:
    state = st.session_state
    if "proposal" not in state:
        return
    source, reading = state["proposal"]
    try:
        adopt(source, reading)
    except Refusal as refusal:
        notice(f"Could not read {source.name}. {refusal} The data shown is unchanged.", "error")
        if source not in (*SAMPLE_SOURCES.values(), *own_sources().values()):
            state["rejected"] = source, reading
    # Kept until now, since a control that changes during a long read stops it half way.
    state.pop("proposal", None)
