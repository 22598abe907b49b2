"""Work on blocks of rows, shared among the processor's cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from functools import cache, reduce
from typing import Any, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

from .arrays import SHARES, Matrix
from .progress import report

S = TypeVar("S")
T = TypeVar("T")

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_HELPERS = min(_CORES, SHARES) - 1


def parallel_map(work: Callable[[S], T], items: Sequence[S]) -> list[T]:
    return [result for run in _in_runs(work, items, list) for result in run]


def parallel_reduce(work: Callable[[S], T], items: Sequence[S], combine: Callable[[T, T], T]) -> T:
    """Results are grouped by their place alone, so the rounding does not depend on the cores."""
    if len(items) == 1:
        return work(items[0])
    runs: list[T] = _in_runs(work, items, lambda results: reduce(combine, results))
    return reduce(combine, runs)


def parallel_sum(term: Callable[[S], Matrix], items: Sequence[S]) -> Matrix:
    total: Matrix = parallel_reduce(term, items, np.add)
    return total


def _in_runs(
    work: Callable[[S], Any], items: Sequence[S], gather: Callable[[Iterator[Any]], T]
) -> list[T]:
    """The caller works too, and waits for no helper that is busy with another caller's job."""
    if len(items) <= 1:
        return [gather(map(work, items))]
    count, errors = min(len(items), SHARES), np.geterr()
    waiting, results = iter(range(count)), dict[int, T]()
    begun, abandoned = 0, False

    def one(item: S) -> Any:
        nonlocal begun
        if abandoned:
            raise InterruptedError
        report(begun, len(items))
        begun += 1
        return work(item)

    def take_runs() -> None:
        with np.errstate(**errors):
            for k in waiting:
                run = items[k * len(items) // count : (k + 1) * len(items) // count]
                results[k] = gather(map(one, run))

    with one_blas_thread():
        helpers = []
        with suppress(RuntimeError):  # The pool closes once the main thread has ended.
            for _ in range(min(_HELPERS, count - 1)):
                helpers.append(_pool(os.getpid()).submit(take_runs))
        try:
            take_runs()
            for helper in helpers:
                if not helper.cancel():
                    helper.result()
        finally:
            abandoned = True
    return [results[k] for k in range(count)]


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """BLAS's own threads spin while they wait, which would take the cores from ours.

    Only a caller who finds several lowers the limit, and so only that one restores it.
    """
    several = any(library.num_threads > 1 for library in _blas().lib_controllers)
    with _blas().limit(limits=1) if several else nullcontext():
        yield


def hold_blas_to_one_thread() -> None:
    """For good, in a process whose own threads fill the cores."""
    _blas().limit(limits=1)


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, since a forked one has neither its parent's threads nor its locks."""
    return ThreadPoolExecutor(max(_HELPERS, 1))


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")
