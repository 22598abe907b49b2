"""A comparison as strict JSON. Scripts depend on these names."""

import json
import math
from dataclasses import asdict
from typing import Any

from thetalab.core.comparison import Comparison, Fix, Problem, remedies
from thetalab.core.data import written
from thetalab.core.design import TwoClasses
from thetalab.core.evaluation import effects
from thetalab.core.search import Improvement
from thetalab.present.words.effects import effect_sentence, moved_class
from thetalab.present.words.findings import describe
from thetalab.present.words.search import improvement_lines
from thetalab.present.words.standing import standing_line
from thetalab.present.words.verdict import fix_label, sentence


def as_json(comparison: Comparison, inference: bool = False, **more: Any) -> str:
    problem, exact, descent = comparison.problem, comparison.exact, comparison.descent
    classes, held = problem.design.classes, comparison.held_out
    record: dict[str, Any] = {
        "rows_read": problem.design.rows_read,
        "rows_used": problem.design.m,
        "model": problem.recipe.model,
        "target": problem.recipe.target,
        "features": problem.recipe.features,
        "formula": comparison.formula,
        "positive_class": classes.positive if isinstance(classes, TwoClasses) else None,
        "classes": problem.design.output_names or None,
        "scaling": problem.scaling,
        "ridge": problem.recipe.ridge,
        "verdict": comparison.verdict,
        "message": sentence(comparison),
        "fixes": _fixes(comparison.fixes, problem),
        "exact": exact
        and {
            "coefficients": exact.coefficients,
            "standard_errors": comparison.standard_errors,
            "cost": exact.cost,
            "scaled_coefficients": exact.scaled_coefficients,
        },
        "descent": {
            "alpha": comparison.alpha,
            "alpha_limit": comparison.alpha_limit,
            "steps": descent.steps,
            "cost": descent.cost,
            "coefficients": descent.coefficients,
            "scaled_coefficients": descent.scaled_coefficients,
            "metrics": descent.metrics,
        },
        "metrics": (exact or descent).metrics | comparison.statistics,
        "held_out": held
        and {
            "rows": held.rows,
            "unscored": held.unscored,
            "method": held.method,
            **held.metrics,
            "baseline": held.baseline,
            "verdict": held.standing,
            "message": standing_line(held),
        },
        "findings": [
            {
                "code": finding.code,
                "columns": finding.columns,
                "message": describe(finding),
                "fixes": _fixes(remedies(finding, problem.recipe), problem),
            }
            for finding in comparison.findings
        ],
    }
    if inference:
        record["inference"] = {term: asdict(e) for term, e in comparison.estimates.items()}
    return strict_json(record | more)


def improvement_record(found: Improvement, start: Problem) -> dict[str, Any]:
    summary, *sentences = improvement_lines(found, start)
    steps = [
        {"kind": s.change.kind, "terms": list(map(written, s.change.products)), "message": text}
        for s, text in zip(found.steps, sentences, strict=True)
    ]
    before = {
        "formula": str(start.design.formula),
        **(found.before.metrics if found.before else {}),
    }
    return {"message": summary, "before": before, "steps": steps}


def strict_json(record: dict[str, Any]) -> str:
    return json.dumps(_finite(record), indent=2, allow_nan=False)


def _fixes(fixes: tuple[Fix, ...], problem: Problem) -> list[dict[str, Any]]:
    return [{"label": fix_label(fix, problem), "changes": dict(fix.changes)} for fix in fixes]


def _finite(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_finite, value))
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    return None if isinstance(value, float) and not math.isfinite(value) else value


def importance_records(problem: Problem) -> list[dict[str, Any]]:
    return [
        {
            "column": e.column,
            "importance": e.importance,
            "effect": e.value,
            "lower": e.interval and e.interval[0],
            "upper": e.interval and e.interval[1],
            "step": e.step,
            "level": e.between and e.between[0],
            "against": e.between and e.between[1],
            "class": moved_class(e, problem),
            "by_class": dict(zip(problem.design.output_names, e.by_output, strict=False)) or None,
            "along_with": e.along_with,
            "message": effect_sentence(e, problem),
        }
        for e in effects(problem)
    ]
