"""The workspace: a visitor's tables, each with its reading and choices, and the view."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from thetalab.core.data import Origin
from thetalab.core.prediction import Predictor
from thetalab.files.base.reading import Reading
from thetalab.files.samples import CURVE, EXAMS, HOUSES, SAMPLES, Sample

UPLOAD = "upload"
"""What a link calls a visitor's own table."""

Query = Mapping[str, list[str]]
Slot = tuple[str, str]
"""Which pages share a choice, and its name."""
Tone = Literal["error", "warning", "info", "success"]


@dataclass(frozen=True)
class ModelPage:
    """What a page fits, and the sample that it opens on."""

    name: str
    model: str
    sample: Sample
    degree: int = 1
    curved: bool = True
    """Whether it offers polynomial terms."""

    @property
    def apart(self) -> bool:
        """Homework's settings are an exercise's, so no other page shares them."""
        return self.name == "homework"


LINEAR = ModelPage("linear", "linear", HOUSES, curved=False)
POLYNOMIAL = ModelPage("polynomial", "linear", CURVE, degree=2)
LOGISTIC = ModelPage("logistic", "logistic", EXAMS)
HOMEWORK = {
    page.model: ModelPage("homework", page.model, page.sample) for page in (LINEAR, LOGISTIC)
}


@dataclass(frozen=True, eq=False)
class File:
    name: str
    content: bytes = field(repr=False)
    sample: Sample | None = None
    """The sample that this is, or was edited from."""
    typed: bool = False
    """Typed, pasted or edited here, so that the visitor has no other copy."""

    def edited(self, content: bytes) -> "File":
        return File(self.name + ", edited" * (not self.typed), content, self.sample, typed=True)


@dataclass(frozen=True)
class Table:
    file: File
    reading: Reading = field(default_factory=Reading)
    choices: Mapping[Slot, Any] = field(default_factory=dict)
    other_sheets: Mapping[str | None, "Table"] = field(default_factory=dict)

    def suits(self, page: ModelPage) -> bool:
        sample = self.file.sample
        return not sample or self.file.typed or any(r.model == page.model for r in sample.recipes)


SAMPLE_TABLES = {slug: Table(File(s.title, s.content, s)) for slug, s in SAMPLES.items()}
"""Those that every visitor has. A host's own files come first, and have no `sample`."""


def offer_to_everyone(files: Sequence[File]) -> None:
    """Before the first visitor. Links know each by its name, without the ending."""
    own: dict[str, Table] = {}
    for file in files:
        key = re.sub(r"\W+", "-", file.name.rsplit(".", 1)[0]).strip("-").casefold() or "data"
        while key in own or key in SAMPLE_TABLES or key == UPLOAD:
            key += "-2"
        own[key] = Table(file)
    samples = {key: SAMPLE_TABLES.pop(key) for key in list(SAMPLE_TABLES)}
    SAMPLE_TABLES.update(own | samples)


def opening_table() -> str | None:
    key, table = next(iter(SAMPLE_TABLES.items()))
    return None if table.file.sample else key


@dataclass(frozen=True)
class Proposal:
    """A table as the visitor wants it. Nothing changes unless it can be read."""

    key: str | None
    """None for a new file."""
    file: File
    reading: Reading
    what: str = ""
    """What Undo calls it."""


@dataclass(frozen=True)
class Step:
    """The tables that an action changed, for Undo."""

    what: str
    before: Mapping[str, Table]
    after: Mapping[str, Table]
    current: str | None


@dataclass(frozen=True, eq=False)
class SavedModel:
    name: str
    predictor: Predictor
    origin: Origin


@dataclass(frozen=True)
class Workspace:
    tables: Mapping[str, Table] = field(default_factory=lambda: SAMPLE_TABLES)
    current: str | None = field(default_factory=opening_table)
    """None leaves each page on its own sample."""
    exercise: str | None = None
    """The table that Homework keeps to, wherever a link leads the other pages."""
    page: ModelPage = LINEAR
    """The model page that was open last."""
    view: Mapping[str, Any] = field(default_factory=dict)
    """Whatever changes no fit: open tabs, a threshold, a goal."""
    saved: SavedModel | None = None
    scored: Table | None = None
    pending: Proposal | None = None
    refused: tuple[Proposal, str] | None = None
    link: tuple[ModelPage, Query] | None = None
    """A link that waits for its file."""
    messages: tuple[tuple[str, Tone], ...] = ()
    history: tuple[Step, ...] = ()

    @property
    def own(self) -> dict[str, Table]:
        return {key: table for key, table in self.tables.items() if key not in SAMPLE_TABLES}

    def key_for(self, page: ModelPage) -> str:
        """A sample follows the visitor only to the pages that have a fit for it."""
        key = (self.exercise if page.apart else None) or self.current or ""
        return key if key in self.tables and self.tables[key].suits(page) else page.sample.slug
