"""Everything that the side-by-side view shows, worked out so that the browser only has to pick."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from thetalab.core.base import Finding, Indices, LoneClass, Vector, lazy
from thetalab.core.comparison import (
    Comparison,
    Landscape,
    Problem,
    exact_solution,
    parameter_order,
    remedies,
    zone_of,
)
from thetalab.core.solvers import Descent
from thetalab.present.words.families import wording
from thetalab.present.words.findings import describe, is_doubt
from thetalab.present.words.numbers import MISSING, duration, number, raised, rate
from thetalab.present.words.tables import (
    coordinate_names,
    equation,
    metric_names,
    metric_values,
    rows_line,
    smearing_line,
    theta_names,
)
from thetalab.present.words.verdict import HEADLINES, fix_label, forecast, reason, step_reason

from .contours import Contours
from .cost import Overlay, cost_curves, cost_figures, cost_ranges
from .fit import picture_of
from .picture import Frame
from .regression import Surface

Json = dict[str, Any]

MOST_FRAMES = 100
# Frames × parameters. Wide models get fewer frames, so that a rerun stays quick.
MOST_CELLS = 1_500


class Scene:
    """The view of one problem. Its parts change at different rates, so each is built apart."""

    def __init__(self, landscape: Landscape, turns: int = 0, frame: Frame | None = None) -> None:
        self.problem, self.landscape = landscape.problem, landscape
        self.picture = picture_of(self.problem, turns, frame)
        self.contours = Contours(landscape)
        self.doubts = [finding for finding in self.problem.findings if is_doubt(finding)]
        if frame:
            # Every class that is drawn starts with one point.
            self.doubts = [doubt for doubt in self.doubts if not isinstance(doubt, LoneClass)]
        self.exact = exact_solution(self.problem)
        self.order = parameter_order(self.problem)

    @lazy
    def _exact_theta(self) -> dict[str, Vector | None]:
        exact = self.exact
        return {
            "raw": np.array([*exact.coefficients.values()]) if exact else None,
            "scaled": np.array([*exact.scaled_coefficients.values()]) if exact else None,
        }

    def stage(self, overlays: Sequence[Overlay], notes: Sequence[Finding] = ()) -> Json:
        """What stays still while α moves."""
        problem, exact, blank = self.problem, self.exact, [MISSING] * len(self.order)
        scores = [MISSING] * 5
        if exact:
            scores = metric_values(exact.cost, exact.metrics)
            scores += [str(exact.steps), duration(exact.seconds)]
        raw, terms = self._exact_theta["raw"], self.order[: len(problem.design.names)]
        return {
            "rows": rows_line(problem, notes),
            "doubts": note_items(self.doubts, problem),
            "figures": {
                "fit": self.picture.figure(),
                "contours": self.contours.figure(overlays),
                **cost_figures(problem, overlays),
            },
            "titles": {"fit": self.picture.title, "contours": self.contours.title},
            "notes": {"fit": self.picture.note, "contours": self.contours.note},
            # Logistic steps are bounded, so past the limit J may only bounce.
            "zoneNames": {} if problem.family.quadratic else {"diverging": "bouncing or diverging"},
            "lost": self.picture.when_lost,
            "turnable": isinstance(self.picture, Surface),
            "thetas": np.take(theta_names(problem), terms).tolist(),
            "terms": [raised(problem.design.names[j]) for j in terms],
            "classes": problem.design.output_names,
            "coordinates": coordinate_names(problem),
            "axes": self.landscape.axes if self.landscape.sliced else None,
            "scores": [*metric_names(problem), "Steps", "Time"],
            "exact": {
                "name": wording(problem).exact,
                "short": wording(problem).legend,
                "why": wording(problem).why
                or smearing_line(exact.model if exact else None, problem.recipe.target),
                "equation": "No finite θ is best." if raw is None else equation(problem, raw),
                "scores": scores,
                **{
                    u: blank if t is None else _texts(t[self.order])
                    for u, t in self._exact_theta.items()
                },
            },
            "pins": [{"label": overlay.label, "colour": overlay.colour} for overlay in overlays],
        }

    def tick(self, descent: Descent, alpha: float) -> Json:
        """A place on the slider, known before anything runs."""
        return {
            "alpha": alpha,
            "label": rate(alpha),
            "zone": zone_of(self.problem, alpha, descent.rule.momentum),
            "forecast": forecast(self.problem, descent, alpha, self.landscape.start),
        }

    def run(self, comparison: Comparison, overlays: Sequence[Overlay], playable: bool) -> Json:
        """One α's run at its last frame. A playable one has empty places for the others."""
        shown = _frame_positions(comparison)
        return self._drawn(comparison, overlays) | {
            "verdict": comparison.verdict,
            "headline": HEADLINES[comparison.verdict],
            "reason": reason(comparison),
            "fixes": [fix_label(fix, self.problem) for fix in comparison.fixes],
            # Runs of a sweep share one loop, so none has a time of its own.
            "time": duration(comparison.descent.seconds) if playable else MISSING,
            "frames": [None] * (len(shown) - 1 if playable else 0)
            + self._frames(comparison, shown[-1:]),
        }

    def opening(self, comparison: Comparison, overlays: Sequence[Overlay]) -> Json:
        """In the place of a run that is still being made: its first steps, with no verdict."""
        run = self._drawn(comparison, overlays)
        (frame,) = self._frames(comparison, _frame_positions(comparison)[-1:])
        reason = f"this is step {frame['step']}, and the rest will follow."
        running = {"verdict": "waiting", "headline": "Descent is running", "reason": reason}
        return (
            run | running | {"fixes": [], "time": MISSING, "frames": [None, frame], "opening": True}
        )

    def _drawn(self, comparison: Comparison, overlays: Sequence[Overlay]) -> Json:
        run, contours = comparison.run, self.contours
        return {
            "curves": cost_curves(comparison)
            | {"contours": contours.path(run), "way": contours.way(run)},
            "ranges": cost_ranges(comparison, overlays) | {"contours": contours.frame(run)},
            "update": "velocity v" if comparison.settings.rule.momentum else "gradient",
        }

    def frames(self, comparison: Comparison) -> list[Json]:
        return self._frames(comparison, _frame_positions(comparison))

    def _frames(self, comparison: Comparison, shown: Indices) -> list[Json]:
        run, coordinates = comparison.run, self.problem.coordinates
        frames = []
        with np.errstate(all="ignore"):
            metrics = self.problem.objective.metrics(run.theta[shown], run.cost[shown])
            for k, at in enumerate(shown.tolist()):
                theta, direction = run.theta[at], run.direction[at]
                raw, move = coordinates.to_raw @ theta, run.alpha * direction
                scores = metric_values(run.cost[at], {n: v[k] for n, v in metrics.items()})
                drawn = self.picture.moving(coordinates.to_working @ theta)
                frames.append(
                    {
                        "at": at,
                        "step": f"{run.steps[at]:,}",
                        "account": None if at == len(run.steps) - 1 else _account(comparison, at),
                        "fit": drawn,
                        "lost": not any(
                            self.picture.shows(t) for name, t in drawn.items() if "tint" not in name
                        ),
                        "raw": self._beside_exact(raw, "raw"),
                        "scaled": self._beside_exact(coordinates.to_scaled @ theta, "scaled"),
                        "scores": scores,
                        "equation": equation(self.problem, raw.tolist()),
                        "arithmetic": [_texts(v) for v in (theta, direction, move, theta - move)],
                    }
                )
        return frames

    def _beside_exact(self, theta: Vector, units: str) -> list[list[str]]:
        exact = self._exact_theta[units]
        return [
            _texts(theta[self.order]),
            [MISSING] * len(theta) if exact is None else _texts((theta - exact)[self.order], 2),
        ]


def _account(comparison: Comparison, at: int) -> Json:
    step, last = (f"{comparison.run.steps[k]:,}" for k in (at, -1))
    headline = "At the start" if at == 0 else f"After step {step} of {last}"
    return {"verdict": "step", "headline": headline, "reason": step_reason(comparison, at)}


def note_items(findings: Sequence[Finding], problem: Problem) -> list[Json]:
    return [
        {"text": describe(f), "fixes": [fix_label(r, problem) for r in remedies(f, problem.recipe)]}
        for f in findings
    ]


def _frame_positions(comparison: Comparison) -> Indices:
    """Every one of the first records, then an even spread of the rest, which are already sparse."""
    recorded, size = comparison.run.theta.shape
    most = min(MOST_FRAMES, max(12, MOST_CELLS // size))
    if recorded <= most:
        return np.arange(recorded)
    early = most // 2
    later = np.linspace(early, recorded - 1, most - early).round().astype(np.intp)
    return np.concatenate([np.arange(early), later])


def _texts(values: Vector, digits: int = 5) -> list[str]:
    return [number(value, digits) for value in values.tolist()]
