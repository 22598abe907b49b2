"""A sum over blocks of rows, shared among the processor's cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import reduce

import numpy as np

from .arrays import Matrix

# With fewer blocks, waking a thread costs more than it saves.
LEAST_BLOCKS = 4

_CORES = min(os.cpu_count() or 1, 8)


def shared_sum(term: Callable[[Matrix], Matrix], blocks: Sequence[Matrix]) -> Matrix:
    """Terms are added in the blocks' order, so the result does not depend on the cores."""
    if len(blocks) < LEAST_BLOCKS or _CORES == 1:
        return reduce(np.add, map(term, blocks))
    errors, share = np.geterr(), -(-len(blocks) // _CORES)

    def terms(start: int) -> list[Matrix]:
        with np.errstate(**errors):
            return [term(block) for block in blocks[start : start + share]]

    with ThreadPoolExecutor(_CORES - 1) as pool:
        others = pool.map(terms, range(share, len(blocks), share))
        return reduce(np.add, [*terms(0), *(part for parts in others for part in parts)])
