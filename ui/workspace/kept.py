"""Models that a visitor keeps, to compare and to return to. They travel with a table's choices."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from thetalab.core.data import Recipe

from .actions import choose_undoably, open_page, put, undoable
from .choices import RECIPE_FIELDS
from .state import ModelPage, Slot, Table, Workspace

KEPT: Slot = ("all", "kept")
MOST_KEPT = 6


@dataclass(frozen=True)
class Kept:
    page: ModelPage = field(compare=False)
    recipe: Recipe

    def predicts_as(self, other: "Kept") -> bool:
        a, b = self.recipe, other.recipe
        return (a.model, a.target, a.positive) == (b.model, b.target, b.positive)


def kept_in(table: Table) -> tuple[Kept, ...]:
    kept: tuple[Kept, ...] = table.choices.get(KEPT, ())
    return kept


def keep(space: Workspace, key: str, model: Kept) -> Workspace:
    return _changed(space, key, lambda kept: dict.fromkeys([*kept, model]))


def discard(space: Workspace, key: str, model: Kept) -> Workspace:
    after = _changed(space, key, lambda kept: (one for one in kept if one != model))
    return undoable(space, after, "removing the model")


def restore(space: Workspace, key: str, model: Kept) -> Workspace:
    recipe = {name: getattr(model.recipe, name) for name in RECIPE_FIELDS}
    return open_page(choose_undoably(space, model.page, key, "the return", **recipe), model.page)


def _changed(
    space: Workspace, key: str, change: Callable[[tuple[Kept, ...]], Iterable[Kept]]
) -> Workspace:
    if (table := space.tables.get(key)) is None:
        return space
    return put(
        space, key, replace(table, choices={**table.choices, KEPT: tuple(change(kept_in(table)))})
    )
