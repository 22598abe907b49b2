"""An attribute that is computed on first use."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, TypeVar

S = TypeVar("S")
T = TypeVar("T")


class lazy(Generic[T]):
    """`functools.cached_property` without its lock.

    On Python 3.11 that lock is shared by all instances, so one visitor's fit would stall another's.
    """

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        value = self.compute(instance)
        instance.__dict__[self.compute.__name__] = value
        return value


def kept_with_its_argument(compute: Callable[[S], T]) -> Callable[[S], T]:
    """As `lazy`, for a function that lives in a later room than its argument's class."""

    @wraps(compute)
    def kept(instance: S) -> T:
        if compute.__name__ not in (known := vars(instance)):
            known[compute.__name__] = compute(instance)
        value: T = known[compute.__name__]
        return value

    return kept
