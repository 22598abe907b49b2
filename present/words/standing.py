"""How good a model is on rows that it has not seen, alone and beside others."""

import math
from collections.abc import Sequence

import numpy as np

from thetalab.core.comparison import HeldOut, Standing
from thetalab.core.evaluation import Contest, Rival

from .judgement import p_relation
from .numbers import MISSING, counted, number, rough, signed
from .tables import SCORES, held_out_line

STANDINGS: dict[Standing | None, str] = {
    "useful": "It beats guessing",
    "overfits": "It overfits",
    "no_better_than_guessing": "It is no better than guessing",
    None: "It cannot be judged",
}
TOO_FEW = "There are too few rows, for these terms, to try the model on any that it has not seen."


def standing_of(found: HeldOut | None) -> Standing | None:
    return found.standing if found else None


def standing_line(found: HeldOut | None) -> str:
    """One line, for every place that shows a fit."""
    if found is None or not found.rows:
        return held_out_line(found) or TOO_FEW
    standing, own = found.standing, rough(found.training[found.error_name])
    if standing == "useful":
        return errors_line(found)
    gap = f": on its own rows the {SCORES[found.error_name]} is {own}" * found.overfits
    also = ", and it overfits" * (found.overfits and standing != "overfits")
    return f"{errors_line(found)} {STANDINGS[standing]}{also}{gap}."


def errors_line(found: HeldOut) -> str:
    rows = f"the {counted(found.rows, 'test row')}" if found.tested else "unseen rows"
    error, guess = (rough(scores[found.error_name]) for scores in (found.metrics, found.baseline))
    if "accuracy" not in found.metrics:
        return (
            f"On {rows} its typical error (RMSE) is {error}, against {guess} for guessing the mean."
        )
    right, usual = (f"{scores['accuracy']:.1%}" for scores in (found.metrics, found.baseline))
    return (
        f"On {rows} it is {right} right (log-loss {error}), against {usual} ({guess}) "
        "for guessing the commonest class."
    )


def method_line(found: HeldOut | None) -> str:
    if found is None or not found.rows:
        return ""
    text = f"Each row was predicted by a fit that left it out ({found.method})."
    text = f"The test set is {found.method}." if found.tested else text
    if (r2 := found.metrics.get("r2", math.nan)) > -math.inf:
        own = number(found.training["r2"], 3)
        text += f" R² is {number(r2, 3)} on unseen rows and {own} on the fitted ones."
    if found.unscored:
        text += f" {counted(found.unscored, 'row')} had no target or no prediction."
    if found.search == "allowed for":
        text += (
            " The figure allows for the search, which was run again without each fifth of the rows."
        )
    elif found.search:
        text += " The search had seen these rows, so expect new ones to do worse."
    return text


def contest_rows(found: Contest, names: Sequence[str], error: str) -> list[list[str]]:
    def difference(rival: Rival) -> str:
        if rival.difference is None:
            return MISSING
        middle, low, high = map(signed, rival.difference)
        return f"{middle} ({low} to {high})"

    def test(rival: Rival) -> str:
        own = rival.test
        return (
            f"{own.name} = {number(own.statistic, 4)}, p {p_relation(own.p_value)}"
            if own
            else MISSING
        )

    head = ["Model", "θ", f"Held-out {error}", f"Against {names[0]} (95%)", "AIC", "Nested test"]
    return [head] + [
        [
            name,
            f"{r.terms:,}",
            rough(r.error),
            difference(r),
            MISSING if r.aic is None else f"{r.aic:,.1f}".replace("-", "−"),
            test(r),
        ]
        for name, r in zip(names, found.rivals, strict=True)
    ]


def contest_sentence(found: Contest, names: Sequence[str], last: str) -> str:
    """On one model against the first, and on the best if that is a third."""
    best = names[int(np.argmin([rival.error for rival in found.rivals]))]
    return _against_the_first(found, names, last) + f" {best} has the lowest error." * (
        best not in (names[0], last)
    )


def _against_the_first(found: Contest, names: Sequence[str], last: str) -> str:
    rival = found.rivals[names.index(last)]
    difference = rival.difference
    assert difference
    first, (_, low, high) = names[0], difference
    if low > 0 or high < 0:
        return (
            f"{last} predicts {'worse' if low > 0 else 'better'} than {first}, by more than luck."
        )
    sizes = (found.rivals[0].terms, rival.terms)
    simpler = f", so take the simpler, {first if sizes[0] < sizes[1] else last}" * (
        len({*sizes}) > 1
    )
    return f"These rows cannot tell {last} from {first}{simpler}."


def contest_note(found: Contest) -> str:
    return (
        f"All are fitted to the {counted(found.rows, 'row')} that they share, and judged alike "
        f"({found.method}). A lower AIC is better, but it also judges the shape of the noise, so "
        "for prediction go by the error. The test is given where one model contains the "
        "other: a small p says that the extra terms matter."
    )
