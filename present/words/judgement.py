"""Tables and sentences for judging a model: its coefficients, its arithmetic and its errors."""

import math
from collections.abc import Sequence

import numpy as np

from thetalab.core.base import Indices
from thetalab.core.comparison import (
    Estimate,
    Problem,
    estimates,
    f_test,
    fit_statistics,
    has_inference,
    parameter_order,
)
from thetalab.core.evaluation import Ranking
from thetalab.core.teaching import Attempt, Audit

from .families import wording
from .numbers import MISSING, number, raised
from .search import P_VALUES_AFTER_A_SEARCH
from .tables import class_names

Rows = list[list[str]]

NOT_ESTIMABLE = "not estimable"
MOST_AUDITED_TERMS = 8
STATISTICS = {
    "r2_of_log": "For the logarithm: R²",
    "adjusted_r2": "Adjusted R²",
    "residual_sd": "Residual standard deviation",
    "pseudo_r2": "McFadden's pseudo-R²",
    "aic": "AIC",
    "f": "F",
}


def p_text(p: float | None) -> str:
    return "< 0.0001" if p is not None and p < 1e-4 else number(p, 2)


def p_relation(p: float) -> str:
    return p_text(p) if p < 1e-4 else f"= {p_text(p)}"


def _span(low: float | None, high: float | None) -> str:
    return MISSING if low is None else f"{number(low, 4)} to {number(high, 4)}"


def _odds(logit: float | None, size: float | None) -> str:
    """With digits enough to show how it differs from 1, for a θ of this size."""
    if logit is None or abs(logit) > 700:
        return MISSING
    return number(math.exp(logit), min(12, max(4, 3 - math.floor(math.log10(abs(size or 1))))))


def _odds_span(e: Estimate) -> str:
    return MISSING if e.lower is None else f"{_odds(e.lower, e.value)} to {_odds(e.upper, e.value)}"


def coefficient_rows(problem: Problem) -> Rows:
    by_term = estimates(problem)
    names = np.take(list(by_term), parameter_order(problem)[: len(by_term)]).tolist()
    found = [by_term[name] for name in names]
    columns = {
        "Term": list(map(raised, names)),
        "θ": [NOT_ESTIMABLE if e.value is None else number(e.value) for e in found],
    }
    if has_inference(problem):
        columns["Std. error"] = [number(e.error, 4) for e in found]
        columns["95% interval"] = [_span(e.lower, e.upper) for e in found]
        columns["p"] = [p_text(e.p_value) for e in found]
    if ratio := wording(problem).ratio:
        columns[ratio] = [_odds(e.value, e.value) for e in found]
        if has_inference(problem):
            columns["Its interval"] = [_odds_span(e) for e in found]
    columns["Standardised"] = [number(e.standardised, 3) for e in found]
    columns["VIF"] = [number(e.vif, 3) for e in found]
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]


def coefficient_notes(problem: Problem) -> list[str]:
    statistics = fit_statistics(problem)
    if problem.exact.minimum is None:
        return [
            "The classes are separable, so the best θ is infinite and nothing can be estimated."
        ]
    notes = []
    if statistics:
        parts = [
            f"{label} {number(statistics[k], 4)}"
            for k, label in STATISTICS.items()
            if k in statistics
        ]
        test = f" (p {p_relation(f_test(problem, statistics['f']))})" if "f" in statistics else ""
        notes.append(f"{'; '.join(parts)}{test}.")
        notes.append(
            "An interval holds the values of θ that these data cannot rule out. If it includes 0, "
            "the term may have no effect at all."
        )
        notes += ["The standard errors are robust ones (HC3)."] * problem.recipe.robust
        notes += [P_VALUES_AFTER_A_SEARCH] * bool(problem.recipe.searched)
    elif problem.recipe.ridge:
        notes.append(
            "Ridge pulls θ towards 0 on purpose, so the usual standard errors, intervals, "
            "p-values, F and AIC no longer hold, and are left out."
        )
    else:
        notes.append("No rows are left over to measure the noise with, so there are no intervals.")
    if any(len(problem.design.basis.columns_of(j)) > 1 for j in range(len(problem.design.basis))):
        notes.append(
            "With products, a column's own θ is its effect only where the others in them are 0, "
            "and may have the opposite sign to its average effect."
        )
    notes += filter(None, [wording(problem).about_ratio])
    unit = wording(problem).effect_unit
    notes.append(
        f"Standardised is the effect of one standard deviation of a term, in {unit}. "
        "A VIF above 10 means that the other terms nearly repeat it."
    )
    return notes


def system_rows(problem: Problem, audit: Audit) -> Rows:
    """XᵀX with Xᵀy beside it, or their top left corner."""
    shown = slice(MOST_AUDITED_TERMS)
    names = list(map(raised, problem.design.names[shown]))
    lines = zip(names, audit.gram[shown, shown].tolist(), audit.moment[shown].tolist(), strict=True)
    body = [[name, *(number(v, 4) for v in (*line, right))] for name, line, right in lines]
    return [["XᵀX", *names, "Xᵀy"], *body]


def attempt_rows(problem: Problem, audit: Audit) -> Rows:
    def cells(attempt: Attempt | None) -> list[str]:
        if attempt is None:
            return ["fails: singular", *[MISSING] * (len(problem.design.names) + 1)]
        lost = MISSING if attempt.digits_lost is None else f"{attempt.digits_lost:.0f}"
        lost = "the reference" if attempt is audit.ours and problem.unique else lost
        return [lost, number(attempt.r2, 4), *(number(v, 10) for v in attempt.theta.tolist())]

    labels = ["Digits lost, of 16", "R²", *map(raised, problem.design.names)]
    columns = map(cells, (audit.ours, audit.inverse, audit.pseudo_inverse))
    head = ["", "Theta Lab", "inv(XᵀX) Xᵀy", "pinv(XᵀX) Xᵀy"]
    return [head, *map(list, zip(labels, *columns, strict=True))]


def audit_sentence(problem: Problem, audit: Audit) -> str:
    ridge = " with the ridge penalty added" if problem.recipe.ridge else ""
    if not problem.unique:
        return (
            "XᵀX is singular, so its inverse is meaningless even where inv returns one. "
            "pinv picks one of the many θ that fit equally well."
        )
    at_risk = round(math.log10(min(audit.condition, 1e16)))
    text = (
        f"On the unscaled terms, XᵀX{ridge} has a condition number of "
        f"{number(audit.condition, 3)}, so inverting it may lose up to {at_risk} of a "
        "double's 16 digits. Theta Lab centres the terms and solves by factoring instead."
    )
    if audit.pseudo_inverse and audit.pseudo_inverse.r2 < audit.ours.r2 - 1e-4:
        text += (
            f" Here pinv mistakes a real direction for rounding and discards it: R² is "
            f"{number(audit.pseudo_inverse.r2, 3)} where the truth is {number(audit.ours.r2, 3)}."
        )
    return text


def confusion_rows(problem: Problem, ranking: Ranking, threshold: float) -> Rows:
    (negative, positive), counts = class_names(problem.design.classes), ranking.confusion(threshold)
    return [
        ["", f"Predicted {positive}", f"Predicted {negative}"],
        [f"Actually {positive}", f"{counts.true_positives:,}", f"{counts.false_negatives:,}"],
        [f"Actually {negative}", f"{counts.false_positives:,}", f"{counts.true_negatives:,}"],
    ]


def score_rows(ranking: Ranking, threshold: float) -> Rows:
    counts = ranking.confusion(threshold)
    scores = {
        "Accuracy": counts.accuracy,
        "Always naming the commoner class": ranking.baseline,
        "Precision: right, of those flagged": counts.precision,
        "Recall: flagged, of the positives": counts.recall,
    }
    body = ([name, MISSING if v is None else f"{v:.1%}"] for name, v in scores.items())
    return [["Score", "On these rows"], *body]


def several_confusion_rows(levels: Sequence[str], counts: Indices) -> Rows:
    def shares(totals: Indices) -> list[str]:
        pairs = zip(np.diag(counts).tolist(), totals.tolist(), strict=True)
        return [f"{right / total:.1%}" if total else MISSING for right, total in pairs]

    lines = zip(levels, counts.tolist(), shares(counts.sum(axis=1)), strict=True)
    body = ([level, *map("{:,}".format, line), recall] for level, line, recall in lines)
    head = ["Actual ↓  Predicted →", *levels, "Recall"]
    return [head, *body, ["Precision", *shares(counts.sum(axis=0)), ""]]
