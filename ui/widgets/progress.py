"""The progress bar in the corner, through which a changed control also stops the work."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from thetalab.core.base import Progress, watching
from thetalab.ui.server.scheduling import Turn

SECONDS_BETWEEN_DRAWS = 0.2
TASKS = {
    "rows": "Working.",
    "reading": "Reading the file.",
    "descent": "Step {done:,} of at most {total:,}.",
    "validation": "Cross-validating.",
    "search": "Searching for a better model.",
}


@contextmanager
def progress_bar(turn: Turn) -> Iterator[None]:
    """Show the progress of any long work within the block."""
    slot, due = st.container(key="status").empty(), time.monotonic() + SECONDS_BETWEEN_DRAWS

    def show(now: Progress) -> None:
        nonlocal due
        turn.give_way()
        st.session_state.get("run")  # Streamlit looks for a newer request at each such call.
        if time.monotonic() > due:
            slot.progress(now.done / max(now.total, 1), TASKS[now.task].format(**vars(now)))
            due = time.monotonic() + SECONDS_BETWEEN_DRAWS

    with watching(show):
        yield
    slot.empty()
