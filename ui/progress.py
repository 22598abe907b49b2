"""The progress bar in the corner, through which a changed control also stops the work."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from core.refusal import Refusal
from core.watching import watching

from .server.scheduling import Turn

SECONDS_BETWEEN_DRAWS = 0.2


class _Bar:
    def __init__(self, turn: Turn) -> None:
        self.slot = st.container(key="status").empty()
        self.turn = turn
        self.due = time.monotonic() + SECONDS_BETWEEN_DRAWS
        self.drawn = False
        self.told: tuple[float, str] | None = None

    def tell(self, share: float, text: str) -> None:
        self.told = share, text
        self.pulse(share)

    def pulse(self, share: float) -> None:
        """A pass over the rows is shown as the task that it serves, if there is one."""
        self.turn.give_way()
        st.session_state.get("run")  # Streamlit looks for a newer request at each such call.
        if time.monotonic() > self.due:
            self.slot.progress(*self.told or (share, "Working."))
            self.due, self.drawn = time.monotonic() + SECONDS_BETWEEN_DRAWS, True

    def clear(self) -> None:
        if self.drawn:
            self.slot.empty()
        self.told, self.drawn = None, False


@contextmanager
def progress_bar(turn: Turn) -> Iterator[None]:
    """Show the progress of any long work within the block."""
    bar = st.session_state["progress bar"] = _Bar(turn)
    with watching(bar.pulse), task():
        yield


@contextmanager
def task() -> Iterator[Callable[[float, str], None]]:
    """Long work that can say what it is doing, and what share of it is done."""
    bar: _Bar = st.session_state["progress bar"]
    try:
        yield bar.tell
    except Refusal:
        bar.clear()
        raise
    bar.clear()
