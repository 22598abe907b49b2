"""How work says what memory it is about to take, to a host who may refuse."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class NoRoom(Exception):
    """Not a `Refusal`, which blames the input, and which some work takes for an answer."""


_ration: ContextVar[Callable[[float], None] | None] = ContextVar("ration", default=None)


@contextmanager
def rationed(grant: Callable[[float], None]) -> Iterator[None]:
    """Within the block, this thread asks `grant`, which raises `NoRoom` to say no."""
    token = _ration.set(grant)
    try:
        yield
    finally:
        _ration.reset(token)


def reserve(size: float) -> None:
    """In bytes, at the peak."""
    if grant := _ration.get():
        grant(size)
