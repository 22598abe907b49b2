"""The progress bar in the corner. Drawing it is also what lets a changed control stop the work."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from core.refusal import Refusal
from core.watching import watching

from .crowd import must_give_way

SECONDS_BETWEEN_DRAWS = 0.2


class _Bar:
    def __init__(self) -> None:
        self.slot = st.container(key="status").empty()
        self.visitor = st.session_state["visitor"]
        self.due = time.monotonic() + SECONDS_BETWEEN_DRAWS
        self.resumed, self.drawn = time.monotonic(), False
        self.told: tuple[float, str] | None = None

    def tell(self, share: float, text: str) -> None:
        self.told = share, text
        self.pulse(share)

    def pulse(self, share: float) -> None:
        """A pass over the rows is shown as the task that it serves, if there is one."""
        self._give_way()
        if time.monotonic() > self.due:
            self.slot.progress(*self.told or (share, "Working through the rows."))
            self.due, self.drawn = time.monotonic() + SECONDS_BETWEEN_DRAWS, True

    def _give_way(self) -> None:
        """Pause for no longer than the work has just run, so that it keeps half its speed."""
        until = 2 * time.monotonic() - self.resumed
        while must_give_way(self.visitor) and time.monotonic() < until:
            time.sleep(0.005)
        self.resumed = time.monotonic()

    def clear(self) -> None:
        if self.drawn:
            self.slot.empty()
        self.told, self.drawn = None, False


@contextmanager
def progress_bar() -> Iterator[None]:
    """Show the progress of any long work within the block."""
    bar = st.session_state["progress bar"] = _Bar()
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
