"""What the visitor has chosen for one table. Widgets, the player and the address all write here."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

import streamlit as st

from core.dataset import Numbers
from core.defaults import default_features, default_target, target_candidates
from core.descent import Descent
from core.findings import Finding
from core.recipe import ModelKind, Recipe, Scaling
from core.rules import Rule
from files.catalogue import CURVE, EXAMS, HOUSES, Sample

from .memory import remember
from .tables import Source

PER_MODEL = ("target", "features", "positive")
PER_PAGE = ("degree", "interactions", "functions", "start", "axes", "turns", "pins")
RECIPE_FIELDS = frozenset(field.name for field in fields(Recipe))
DEFAULTS: Mapping[str, Any] = {
    "target": None,
    "features": None,
    "positive": None,
    "degree": 1,
    "interactions": False,
    "functions": (),
    "intercept": True,
    "scaling": None,
    "ridge": 0.0,
    "alpha": None,
    "steps": None,
    "momentum": 0.0,
    "batch": None,
    "seed": 0,
    "start": None,
    "axes": None,
    "turns": 0,
    "pins": (),
}


@dataclass(frozen=True)
class Bench:
    """A model page: what it fits and the sample it opens on."""

    name: str
    model: ModelKind
    sample: Sample
    degree: int = 1
    curved: bool = True
    """Whether it offers polynomial terms."""

    def suits(self, source: Source) -> bool:
        return source.sample is None or any(r.model == self.model for r in source.sample.recipes)


LINEAR = Bench("linear", "linear", HOUSES, curved=False)
POLYNOMIAL = Bench("polynomial", "linear", CURVE, degree=2)
LOGISTIC = Bench("logistic", "logistic", EXAMS)
HOMEWORK = {
    "linear": Bench("homework", "linear", HOUSES),
    "logistic": Bench("homework", "logistic", EXAMS),
}


@dataclass(frozen=True)
class Pin:
    scaling: Scaling
    descent: Descent


class Choices:
    def __init__(self, bench: Bench, source: Source) -> None:
        self.bench, self.source, self.dataset = bench, source, source.table.dataset
        # Keyed by the header, so that a corrected copy of a file keeps its settings.
        names = tuple(self.dataset.columns)
        header = names if source.table.how.header else (source.name, *names)
        tables = st.session_state.setdefault("choices", {})
        self._made: dict[tuple[str, str], Any] = tables.setdefault(header, {})

    def _slot(self, name: str) -> tuple[str, str]:
        if name in PER_MODEL:
            return self.bench.model, name
        return (f"{self.bench.name} page" if name in PER_PAGE else "", name)

    def __getitem__(self, name: str) -> Any:
        slot = self._slot(name)
        if slot in self._made and self._still_possible(name, self._made[slot]):
            return self._made[slot]
        return self.default(name)

    def _still_possible(self, name: str, value: Any) -> bool:
        """Reading the file another way can change a column's type or its levels."""
        if name == "positive" and value is not None:
            return value in self.dataset[self["target"]].labels.levels
        if name == "features":
            return self["target"] not in value
        return name != "target" or value in self.targets

    def update(self, **changes: Any) -> None:
        changes = {name: value for name, value in changes.items() if name in DEFAULTS}
        if "target" in changes:
            target, chosen = changes["target"], self._made.pop(self._slot("features"), ())
            if others := tuple(name for name in chosen if name != target):
                changes.setdefault("features", others)
            changes.setdefault("positive", None)
        if RECIPE_FIELDS.intersection(changes):
            changes = {"start": None, "axes": None} | changes
        self._made.update({self._slot(name): value for name, value in changes.items()})

    def reset(self) -> None:
        for name in DEFAULTS:
            self._made.pop(self._slot(name), None)

    def differs_from_fresh(self, name: str) -> bool:
        """Whether a session that had chosen nothing could have another value."""
        inherited = name in PER_MODEL and self._of_other_model(name) is not None
        return inherited or self[name] != self.default(name)

    def default(self, name: str) -> Any:
        preset = self._preset
        if name == "target":
            return self._inherited_target or (preset.target if preset else self._usual_target)
        if name == "features":
            return self._given_features or self._usual_features[0]
        if name == "degree" and self.bench.curved:
            return max(self.bench.degree, preset.degree if preset else 1)
        if name == "interactions" and self.bench.curved and preset:
            return preset.interactions
        return DEFAULTS[name]

    @property
    def _preset(self) -> Recipe | None:
        recipes = self.source.sample.recipes if self.source.sample else ()
        return next(
            (
                recipe
                for recipe in recipes
                if recipe.model == self.bench.model and recipe.target in self.targets
            ),
            None,
        )

    def _of_other_model(self, name: str) -> Any:
        return self._made.get(("linear" if self.bench.model == "logistic" else "logistic", name))

    @property
    def _inherited_target(self) -> str | None:
        """The target chosen for the other model, if it suits this one too."""
        target: str | None = self._of_other_model("target")
        if target not in self.targets:
            return None
        return (
            target if self.bench.model == "linear" or self.dataset[target].has_at_most(2) else None
        )

    @property
    def _given_features(self) -> tuple[str, ...]:
        """Features chosen for the other model, or the sample's own."""
        target, preset = self["target"], self._preset
        inherited = tuple(name for name in self._of_other_model("features") or () if name != target)
        return inherited or (preset.features if preset and preset.target == target else ())

    @property
    def targets(self) -> list[str]:
        key = (self.dataset, self.bench.model)
        return remember("targets", key, lambda: target_candidates(*key), keep=4)

    @property
    def _usual_target(self) -> str:
        key = (self.dataset, self.bench.model)
        return remember("usual target", key, lambda: default_target(*key), keep=4)

    @property
    def _usual_features(self) -> tuple[tuple[str, ...], tuple[Finding, ...]]:
        key = (self.dataset, self["target"])
        return remember("usual features", key, lambda: default_features(*key))

    @property
    def notes(self) -> tuple[Finding, ...]:
        """Why columns are missing from the features, while those are the default ones."""
        features, notes = self._usual_features
        return notes if self["features"] == features else ()

    @property
    def recipe(self) -> Recipe:
        chosen = {name: self[name] for name in RECIPE_FIELDS if name != "model"}
        chosen["functions"] = tuple(
            pair
            for pair in self["functions"]
            if pair[1] in self["features"] and isinstance(self.dataset[pair[1]], Numbers)
        )
        return Recipe(model=self.bench.model, **chosen)

    @property
    def descent(self) -> Descent:
        rule = Rule(self["momentum"], self["batch"], self["seed"])
        return Descent(self["alpha"], self["steps"], rule, self["start"])


def check(field: str, value: Any) -> None:
    """Let the type that holds this field refuse a value out of range."""
    if field in ("degree", "functions", "scaling", "ridge"):
        Recipe("", ("x",), **{field: value})
    elif field in ("alpha", "steps"):
        Descent(**{field: value})
    elif field in ("momentum", "batch", "seed"):
        Rule(**{field: value})


def fitted_to(descent: Descent, size: int) -> Descent:
    """Without its starting point, if that was chosen for a model of another size."""
    return descent if len(descent.start or ()) in (0, size) else replace(descent, start=None)
