"""The lessons in order: each one's controls, exhibit, and link into a model page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from thetalab.core.data import SCALINGS

from . import algebra, descent, logistic
from .exhibit import Exhibit


@dataclass(frozen=True)
class Control:
    """A switch for True and False, buttons for words, and otherwise a slider."""

    label: str
    options: Sequence[Any]
    default: Any


@dataclass(frozen=True)
class Lesson:
    slug: str
    exhibit: Callable[..., Exhibit] | None
    controls: tuple[Control, ...]
    link: str
    """A model page and its settings, as in an address."""


def _switch(label: str) -> Control:
    return Control(label, (False, True), False)


HOUSES = "linear?data=houses"
TWO_FEATURES = f"{HOUSES}&x=size_sqft&x=bedrooms"
ONE_EXAM = "logistic?data=exams&x=exam_1"

LESSONS = (
    Lesson(
        "notation",
        descent.notation,
        (Control("Row i", range(1, 81), 1),),
        f"{TWO_FEATURES}&x=age_years",
    ),
    Lesson(
        "cost",
        descent.cost,
        (
            Control("Intercept θ₀", range(-50_000, descent.LARGEST_LINE[0] + 1, 10_000), 200_000),
            Control("Slope θ₁", range(0, descent.LARGEST_LINE[1] + 1, 5), 20),
            _switch("Let descent do it"),
        ),
        HOUSES,
    ),
    Lesson(
        "gradient",
        descent.gradient,
        (Control("Steps taken", range(21), 3),),
        f"{HOUSES}&alpha=0.3&steps=20",
    ),
    Lesson(
        "simultaneous",
        descent.simultaneous,
        (Control("Steps taken", range(1, 41), 8),),
        f"{HOUSES}&scaling=range&alpha=1&steps=8",
    ),
    Lesson(
        "alpha",
        descent.alpha,
        (
            Control(
                "Learning rate α",
                (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 1.5, 1.9, 2, 2.03, 2.1),
                0.03,
            ),
        ),
        f"{HOUSES}&alpha=0.03&steps=40",
    ),
    Lesson(
        "scaling",
        descent.scaling,
        (Control("Scaling", SCALINGS, "none"),),
        f"{TWO_FEATURES}&scaling=none",
    ),
    Lesson(
        "polynomial",
        algebra.polynomial,
        (Control("Degree d", range(1, 15), 2),),
        "polynomial?data=curve&degree=12",
    ),
    Lesson(
        "ridge",
        algebra.ridge,
        (Control("Ridge λ", algebra.RIDGES, 0.0),),
        "polynomial?data=curve&degree=12&ridge=0.0001",
    ),
    Lesson(
        "normal",
        algebra.normal,
        (Control("Measure size in", tuple(algebra.UNITS), "ft²"),),
        f"{HOUSES}&scaling=none",
    ),
    Lesson(
        "singular",
        algebra.singular,
        (
            Control("Cause", ("Size in two units", "Three rows"), "Size in two units"),
            Control("Remedy", ("None", "Drop features", "Ridge", "Principal components"), "None"),
        ),
        "polynomial?data=houses&x=bedrooms&degree=7",
    ),
    Lesson(
        "race",
        algebra.race,
        (Control("Iterations k", (10, 30, 100, 300), 30),),
        f"{TWO_FEATURES}&steps=100000",
    ),
    Lesson(
        "sigmoid",
        logistic.sigmoid,
        (
            Control("Boundary, −θ₀/θ₁", range(30, 101), 45),
            Control("Slope θ₁", (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1), 0.2),
        ),
        ONE_EXAM,
    ),
    Lesson(
        "convex",
        logistic.convex,
        (Control("How far out to look", (1, 2, 5, 10, 20), 10),),
        ONE_EXAM,
    ),
    Lesson(
        "entropy",
        logistic.entropy,
        (Control("Predicted probability h", [k / 100 for k in range(1, 100)], 0.8),),
        "logistic?data=exams",
    ),
    Lesson(
        "separable",
        logistic.separable,
        (
            Control("Steps", (10, 30, 100, 300, 1_000, 3_000, 10_000), 100),
            _switch("Add a little ridge"),
        ),
        "logistic?data=penguins&y=species&x=bill_depth_mm&x=body_mass_g&class=2",
    ),
    Lesson("glossary", None, (), HOUSES),
)
