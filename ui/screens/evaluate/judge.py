"""The tabs that judge the exact fit: coefficients, residuals and classification."""

from typing import Any

import numpy as np
import streamlit as st

from thetalab.core.comparison import actual_values, exact_solution, unseen_of
from thetalab.core.design import SeveralClasses
from thetalab.core.evaluation import Diagnostics, Ranking, confusion_matrix, diagnose
from thetalab.present.charts.judgement import (
    calibration_figure,
    confusion_figure,
    residual_figures,
    roc_figure,
    rows_to_draw,
)
from thetalab.present.words import judgement
from thetalab.present.words.families import wording
from thetalab.present.words.numbers import number
from thetalab.present.words.reading import cell_texts
from thetalab.ui.widgets.binding import bound, viewed
from thetalab.ui.widgets.browser import chart
from thetalab.ui.widgets.exclusions import exclude, offer_to_restore
from thetalab.ui.widgets.session import choose, do, remember, workspace
from thetalab.ui.widgets.text import remark, show_table
from thetalab.ui.workbench.work import PageFits
from thetalab.ui.workspace import actions


def show_coefficients(work: PageFits) -> None:
    if isinstance(classes := work.problem.design.classes, SeveralClasses):
        target, chosen = work.problem.recipe.target, dict(work.choices["references"])

        def refer(level: str) -> None:
            choose(work.choices, references=tuple((chosen | {target: level}).items()))

        binding = bound("reference class", classes.reference, refer)
        st.selectbox("Reference class", classes.levels, width=220, **binding)
    show_table(judgement.coefficient_rows(work.problem), "Estimates")
    remark(*judgement.coefficient_notes(work.problem))


def show_residuals(work: PageFits) -> None:
    problem, numbers = work.problem, work.problem.design.data.row_numbers
    found = remember("diagnostics", problem, lambda: diagnose(problem), keep=1)
    classes = bool(problem.design.classes)
    figures = remember(
        "residuals", found, lambda: residual_figures(found, numbers, classes), keep=1
    )
    remark(
        f"{wording(problem).residuals} A row with a large Cook's distance moves the fit on its "
        "own. Click a point for its row."
    )

    def select(action: dict[str, Any]) -> None:
        do(actions.look, "inspected", action["clicked"])

    for column, (title, figure) in zip(st.columns(3), figures.items(), strict=False):
        with column:
            chart(title, title, figure, 280, select)
    if found.cooks_distance is None:
        remark("Cook's distance needs an unpenalised fit with some noise left, so it is not shown.")
    _show_row(work, found)


def _show_row(work: PageFits, found: Diagnostics) -> None:
    design, view = work.problem.design, workspace().view
    drawn = remember("drawn rows", found, lambda: rows_to_draw(found), keep=1)
    weight = np.abs(found.residuals) if found.cooks_distance is None else found.cooks_distance
    ranked = drawn[np.argsort(-np.nan_to_num(weight[drawn]))]
    places = dict(zip(design.data.row_numbers[ranked].tolist(), ranked.tolist(), strict=True))
    row = view["inspected"] if view.get("inspected") in places else next(iter(places))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        binding = bound("inspected", row, lambda chosen: do(actions.look, "inspected", chosen))
        st.selectbox("Row, most influential first", places, width=220, **binding)
        st.button(f"Exclude row {row}", on_click=lambda: exclude(work.choices, (row,)))
        offer_to_restore(work.choices)
    at = places[row]
    cells = {name: cell_texts(c, slice(at, at + 1))[0] for name, c in design.data.columns.items()}
    measures = [float(v[at]) for v in (design.y, found.fitted, found.leverage)]
    head = ["Row", *cells, work.problem.recipe.outcome, "Fitted", "Leverage"]
    show_table([head, [str(row), *cells.values(), *map(number, measures)]], "The chosen row")
    if len(drawn) < design.m:
        remark(
            f"{len(drawn):,} of {design.m:,} rows are drawn: a sample, and those that stand out."
        )


def show_classification(work: PageFits) -> None:
    problem, design = work.problem, work.problem.design

    def rank() -> Ranking:
        solution = exact_solution(problem) or work.comparison.descent
        return Ranking(solution.model.predict(design.data), design.y)

    ranking = remember("ranking", problem if problem.exact.minimum else work.comparison, rank, 1)
    numbers, roc, calibration = st.columns([1.15, 1, 1], gap="medium")
    with numbers:
        threshold = st.slider(
            "Threshold: the probability that counts as positive",
            0.0,
            1.0,
            **viewed("threshold", 0.5),
        )
        show_table(judgement.confusion_rows(problem, ranking, threshold), "Confusion matrix")
        show_table(judgement.score_rows(ranking, threshold), "Scores")
    with roc:
        chart("roc", f"ROC curve: AUC {ranking.auc:.3f}", roc_figure(ranking, threshold), 280)
        remark(
            "AUC is the chance that a positive row is given a higher probability than a "
            "negative one."
        )
    with calibration:
        chart("calibration", "Calibration", calibration_figure(ranking), 280)
        remark("On the diagonal, rows given 70% turn out positive 70% of the time.")
    if problem.exact.minimum is None:
        remark("There is no finite optimum, so these are for descent's last θ.")


def show_confusion(work: PageFits) -> None:
    problem, design = work.problem, work.problem.design
    solution = exact_solution(problem) or work.comparison.descent
    if design.held:
        h, where = solution.model.predict(design.held.data), "the test rows"
        y = actual_values(design.held.data, problem.recipe.target, design.classes)
    elif work.held_out:
        h, y, where = unseen_of(problem).predicted, design.y, "unseen rows"
    else:
        h, y, where = solution.model.predict(design.data), design.y, "the fitted rows"
    counts, levels = confusion_matrix(h, y), design.output_names
    left, right = st.columns([1, 1.2] if len(levels) < 8 else [1, 2], gap="medium")
    with left:
        figure = confusion_figure(levels, counts)
        chart("confusion", f"Where each class's rows go, on {where}", figure, 300)
    with right:
        show_table(judgement.several_confusion_rows(levels, counts), "Confusion matrix")
        remark(
            "Recall is the share of a class's rows that are found. Precision is the share of the "
            "rows given a class that have it.",
            "For suggestions, residuals and a threshold, name a positive class.",
        )
