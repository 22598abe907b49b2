"""A table's settings as one page sees them: what was chosen, or else the default."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache, partial
from typing import Any

from thetalab.core.base import Finding
from thetalab.core.comparison import SETTINGS, descent_of
from thetalab.core.data import (
    Dataset,
    Factor,
    Labels,
    Numbers,
    Recipe,
    Scaling,
    default_features,
    default_pooled,
    factors_in,
)
from thetalab.core.design import ClassTarget, is_fitted_whole
from thetalab.core.families import MODELS, family_of
from thetalab.core.solvers import Descent
from thetalab.files import table as reader
from thetalab.files.base.reading import Reading

from .state import File, ModelPage, Slot, Table

PER_MODEL = ("target", "features", "positive", "terms", "log_target", "intercept", "searched")
PER_PAGE = ("degree", "interactions", "functions", "start", "axes", "turns", "pins", "frame")
RECIPE_FIELDS = frozenset(field.name for field in fields(Recipe))
DEFAULTS: Mapping[str, Any] = {
    **{name: declared.default for name, declared in SETTINGS.items()},
    "target": None,
    "features": None,
    "positive": None,
    "functions": (),
    "terms": (),
    "references": (),
    "pooled": (),
    "where": (),
    "test": 0.0,
    "test_where": None,
    "searched": None,
    "start": None,
    "axes": None,
    "turns": 0,
    "pins": (),
    "frame": None,
}


@dataclass(frozen=True)
class Pin:
    scaling: Scaling
    descent: Descent


class Contents:
    """A file as it was read, with the defaults that take a pass over its rows."""

    def __init__(self, read: reader.Table) -> None:
        self.read, self.dataset = read, read.dataset
        self.targets = cache(lambda model: family_of(model).target.candidates(read.dataset))
        self.target = cache(lambda model: family_of(model).target.default(read.dataset))
        self.features = cache(partial(default_features, read.dataset))
        self.pooled = cache(partial(default_pooled, read.dataset))


Read = Callable[[File, Reading], Contents]


@cache
def read_for_everyone(file: File) -> Contents:
    """A sample, read once however many visitors open it."""
    return Contents(reader.read_table(file.content, Reading()))


def terms_within(terms: Iterable[str], columns: Iterable[str]) -> tuple[str, ...]:
    """Those made from these columns alone."""
    allowed = set(columns)
    return tuple(t for t in terms if all(factor.column in allowed for factor in factors_in(t)))


def slot_of(page: ModelPage, name: str) -> Slot:
    sharing = "homework" if page.apart else "all"
    if name in PER_MODEL:
        return f"{sharing} {page.model}", name
    return page.name if name in PER_PAGE else sharing, name


@dataclass(frozen=True, eq=False)
class Choices:
    page: ModelPage
    key: str
    table: Table
    contents: Contents

    @property
    def dataset(self) -> Dataset:
        return self.contents.dataset

    @property
    def targets(self) -> list[str]:
        return self.contents.targets(self.page.model)

    def __getitem__(self, name: str) -> Any:
        """Reading the file another way can take away a chosen column, its type or its levels."""
        if (slot := slot_of(self.page, name)) not in self.table.choices:
            return self.default(name)
        value = self.table.choices[slot]
        match name:
            case "target" if value not in self.targets:
                return self.default(name)
            case "features" if value:
                return self._usable(value) or self.default(name)
            case "positive" if value and value not in self.dataset[self["target"]].labels.levels:
                return None
            case "terms":
                return terms_within(value, self._usable(self.dataset.columns)) if value else ()
            case "pooled":
                return self._usable(value)
            case "references":
                return tuple((name, level) for name, level in value if self._has_level(name, level))
        return value

    def _has_level(self, name: str, level: str) -> bool:
        """Whether the model has this category, and the table this level of it."""
        reference_class = name == self["target"] and self.fits_every_class
        if name not in self.columns and not reference_class:
            return False
        asked = reference_class or Factor(name, "category") in factors_in(*self["terms"])
        column = self.dataset[name]
        return (asked or isinstance(column, Labels)) and level in column.labels.counts

    @property
    def fits_every_class(self) -> bool:
        of_classes = isinstance(family_of(self.page.model).target, ClassTarget)
        return of_classes and not self["positive"] and is_fitted_whole(self.dataset[self["target"]])

    @property
    def columns(self) -> tuple[str, ...]:
        """Those that the terms are made from."""
        factors = factors_in(*self["terms"])
        return tuple(dict.fromkeys([*self["features"], *(factor.column for factor in factors)]))

    def _usable(self, features: Iterable[str] | None) -> tuple[str, ...]:
        target = self["target"]
        return tuple(n for n in features or () if n in self.dataset.columns and n != target)

    def differs_from_fresh(self, name: str) -> bool:
        """Whether a visitor who had chosen nothing could have another value."""
        inherited = name in PER_MODEL and self._of_other_model(name) is not None
        return inherited or self[name] != self.default(name)

    def default(self, name: str) -> Any:
        preset = self._preset
        if name == "target":
            usual = preset.target if preset else None
            return self._inherited_target or usual or self.contents.target(self.page.model)
        if name == "features":
            own = preset.features if preset and preset.target == self["target"] else None
            given = self._usable(self._of_other_model("features")) or self._usable(own)
            return given or self._default_features[0]
        if name == "pooled":
            names = self._default_features[0]
            return self.contents.pooled(names) if self["features"] == names else ()
        if name == "degree" and self.page.curved:
            return max(self.page.degree, preset.degree if preset else 1)
        if name == "interactions" and self.page.curved and preset:
            return preset.interactions
        return DEFAULTS[name]

    @property
    def _default_features(self) -> tuple[tuple[str, ...], tuple[Finding, ...]]:
        return self.contents.features(self["target"], self["fill"])

    @property
    def _preset(self) -> Recipe | None:
        recipes = self.table.file.sample.recipes if self.table.file.sample else ()
        return next(
            (r for r in recipes if r.model == self.page.model and r.target in self.targets), None
        )

    def _of_other_model(self, name: str) -> Any:
        others = (replace(self.page, model=model) for model in MODELS if model != self.page.model)
        return next(filter(None, (self.table.choices.get(slot_of(p, name)) for p in others)), None)

    @property
    def _inherited_target(self) -> str | None:
        """The target chosen for the other model, if it suits this one too."""
        target: str | None = self._of_other_model("target")
        natural = family_of(self.page.model).target.is_natural
        return (
            target if target and target in self.targets and natural(self.dataset[target]) else None
        )

    def keeping_pooled(self, features: tuple[str, ...]) -> dict[str, Any]:
        """The changes for other features, with those that stay pooled as they are now."""
        gone = set(self["features"]).difference(features)
        pooled = tuple(name for name in self["pooled"] if name not in gone)
        return {"features": features} | ({"pooled": pooled} if self["pooled"] else {})

    @property
    def notes(self) -> tuple[Finding, ...]:
        """Why columns are missing from the features, while those are the default ones."""
        features, notes = self._default_features
        return notes if self["features"] == features else ()

    @property
    def recipe(self) -> Recipe:
        chosen = {name: self[name] for name in RECIPE_FIELDS if name != "model"}
        chosen["functions"] = tuple(
            pair
            for pair in self["functions"]
            if pair[1] in self["features"] and isinstance(self.dataset[pair[1]], Numbers)
        )
        return Recipe(model=self.page.model, **chosen)

    @property
    def descent(self) -> Descent:
        return descent_of({name: self[name] for name in (*SETTINGS, "start")})
