"""Long passes over the rows say how far they are, to a watcher who may raise to stop them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Watcher = Callable[[float], object]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Within the block, tell `watcher` the share that is done of this thread's current pass."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def report(share: float) -> None:
    if watcher := _watcher.get():
        watcher(share)


def watched(items: Sequence[T]) -> Iterator[T]:
    for k, item in enumerate(items):
        report(k / len(items))
        yield item
