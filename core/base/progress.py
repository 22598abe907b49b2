"""How long work says how far it is, to a watcher who may raise to stop it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal, TypeVar

T = TypeVar("T")
Task = Literal["rows", "reading", "descent", "validation", "search"]


@dataclass(frozen=True)
class Progress:
    task: Task
    done: int
    total: int


Watcher = Callable[[Progress], object]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Within the block, tell `watcher` of this thread's progress."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def report(done: int, total: int, task: Task = "rows") -> None:
    if watcher := _watcher.get():
        watcher(Progress(task, done, total))


def watched(items: Sequence[T]) -> Iterator[T]:
    for k, item in enumerate(items):
        report(k, len(items))
        yield item


@contextmanager
def task(name: Task, total: int) -> Iterator[Callable[[int], None]]:
    """Work in stages, given a call to say how many are done. Its parts report as it."""
    outer, reached = _watcher.get() or (lambda progress: None), Progress(name, 0, total)

    def advance(done: int) -> None:
        nonlocal reached
        outer(reached := Progress(name, done, total))

    with watching(lambda inner: outer(reached)):
        yield advance
