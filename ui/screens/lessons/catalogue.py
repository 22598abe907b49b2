"""The lessons in order: each one's controls, exhibit, and link into a model page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from thetalab.core.data import SCALINGS

from . import algebra, by_hand, curves, descent, logistic
from .exhibit import Exhibit


@dataclass(frozen=True)
class Control:
    """A switch for True and False, buttons for words, and otherwise a slider."""

    label: str
    options: Sequence[Any]
    default: Any
    handle: float | None = None
    """Where across the first chart its value is a height that can be dragged."""


@dataclass(frozen=True)
class Lesson:
    slug: str
    exhibit: Callable[..., Exhibit] | None
    controls: tuple[Control, ...]
    link: str = ""
    """A page and its settings, as in an address, that show the lesson's point."""
    invitation: str = ""


def _switch(label: str) -> Control:
    return Control(label, (False, True), False)


HOUSES = "linear?data=houses"
TWO_FEATURES = f"{HOUSES}&x=size_sqft&x=bedrooms"
ONE_EXAM = "logistic?data=exams&x=exam_1"

SLIPPED = descent.one_at_a_time(8)[-1].round(2).tolist()

LESSONS = (
    Lesson(
        "notation",
        descent.notation,
        (Control("Row i", range(1, 21), 1),),
        f"{TWO_FEATURES}&x=age_years",
        "See h for every row",
    ),
    Lesson(
        "cost",
        by_hand.cost,
        (
            Control("Left end", by_hand.HEIGHTS, 400_000, by_hand.ENDS[0]),
            Control("Right end", by_hand.HEIGHTS, 350_000, by_hand.ENDS[1]),
            _switch("Let descent do it"),
        ),
        f"{HOUSES}&alpha=0.3&steps=20",
        "Play descent on all 80 houses",
    ),
    Lesson(
        "gradient",
        descent.gradient,
        (Control("Steps taken", range(21), 3),),
        f"{HOUSES}&alpha=0.3&steps=20",
        "Step through it on the Linear page",
    ),
    Lesson(
        "simultaneous",
        descent.simultaneous,
        (Control("Steps taken", range(1, 41), 8),),
        f"homework?data=houses&scaling=range&alpha=1&steps=8&theta={SLIPPED}",
        "See Homework catch this slip",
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
        "Drag α on the Linear page",
    ),
    Lesson(
        "scaling",
        descent.scaling,
        (Control("Scaling", SCALINGS, "none"),),
        f"{TWO_FEATURES}&scaling=none",
        "See unscaled descent stall",
    ),
    Lesson(
        "polynomial",
        curves.polynomial,
        (Control("Degree d", range(1, 6), 3),),
        "polynomial?data=curve&degree=3&alpha=0.3&steps=50",
        "See the same bowl and the same descent fit a cubic",
    ),
    Lesson(
        "overfitting",
        curves.overfitting,
        (Control("Degree d", curves.DEGREES, 3),),
        "polynomial?data=curve&degree=14",
        "See the warning that degree 14 gets",
    ),
    Lesson(
        "ridge",
        curves.ridge,
        (Control("Ridge λ", curves.RIDGES, 0.0),),
        "polynomial?data=curve&degree=12&ridge=0.0001",
        "See degree 12 with a little ridge",
    ),
    Lesson(
        "normal",
        algebra.normal,
        (Control("Measure size in", tuple(algebra.UNITS), "ft²"),),
        f"{HOUSES}&scaling=none",
        "See it succeed where unscaled descent stalls",
    ),
    Lesson(
        "singular",
        algebra.singular,
        (
            Control("Cause", ("Size in two units", "Three rows"), "Size in two units"),
            Control("Remedy", ("None", "Drop features", "Ridge", "Principal components"), "None"),
        ),
        "polynomial?data=houses&x=bedrooms&degree=7",
        "See seven powers of a column with few values",
    ),
    Lesson("race", algebra.race, (Control("Iterations k", (3, 10, 30, 100, 300, 1_000), 30),)),
    Lesson(
        "sigmoid",
        logistic.sigmoid,
        (
            Control("Boundary, −θ₀/θ₁", range(30, 101, 5), 45),
            Control("Slope θ₁", (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1), 0.2),
        ),
        ONE_EXAM,
        "Let descent find the curve",
    ),
    Lesson(
        "convex",
        logistic.convex,
        (Control("Start at θ₁", range(-12, 13), -9),),
        f"{ONE_EXAM}&start=0_-9&alpha=1&steps=60",
        "See cross-entropy recover from θ₁ = −9",
    ),
    Lesson(
        "entropy",
        logistic.entropy,
        (Control("Predicted probability h", tuple(k / 100 for k in range(1, 100)), 0.8),),
        "logistic?data=exams",
        "See it minimised",
    ),
    Lesson(
        "separable",
        logistic.separable,
        (
            Control("Steps", (10, 30, 100, 300, 1_000, 3_000, 10_000), 100),
            _switch("Add a little ridge"),
        ),
        "logistic?data=penguins&y=species&x=bill_depth_mm&x=body_mass_g&class=2",
        "See it happen to the penguins",
    ),
    Lesson(
        "softmax",
        logistic.softmax,
        (Control("Distance in km", range(1, 20), 8),),
        "logistic?data=commute",
        "Play softmax on two features",
    ),
    Lesson("glossary", None, ()),
)
