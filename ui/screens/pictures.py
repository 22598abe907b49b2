"""The Data page's pictures. Each leads to the fit that it suggests."""

from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from thetalab.core.base import Matrix, Refusal, Vector
from thetalab.core.data import Dataset, Numbers, correlation
from thetalab.present.charts.data import correlation_figure, pair_figure
from thetalab.ui.widgets.browser import chart
from thetalab.ui.widgets.inputs import one_of
from thetalab.ui.widgets.session import choices_for, do, remember, workspace
from thetalab.ui.widgets.text import label_of, remark
from thetalab.ui.workbench.features import target_of
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.choices import Choices
from thetalab.ui.workspace.state import LINEAR

MOST_CORRELATED = 16
NO_COLOUR = "(nothing)"


def show_plot(choices: Choices) -> None:
    dataset, y = choices.dataset, choices["target"]
    others = [
        name for name in {**dict.fromkeys(choices["features"]), **dataset.columns} if name != y
    ]
    if not others:
        raise Refusal("The table has only one column.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        x = one_of(f"{label_of(y)} against", "plot x", others, width=260)
        colour = one_of(
            "Coloured by", "plot colour", [NO_COLOUR, *(n for n in others if n != x)], width=260
        )
        third = colour if colour in others else None
        if st.button("Fit this", type="primary"):
            _fit(choices, y, (x, *filter(None, [third])))
    drawn, note = remember(
        "plot", (dataset, x, y, third), lambda: pair_figure(dataset, x, y, third), 1
    )
    chart("plot", "", drawn, 420)
    remark(note)


def show_correlations(choices: Choices) -> None:
    dataset, (name, target) = choices.dataset, target_of(choices)
    names, r, count = remember(
        "correlations", (dataset, name), lambda: _correlations(dataset, target), 1
    )
    if len(names) < 2:
        raise Refusal("Correlations need two numeric columns that vary.")
    # A click arrives before the page is drawn, when it cannot yet be left.
    if (cell := workspace().view.get("correlation")) is not None:
        do(actions.look, "correlation", None)
        if (
            len(pair := dict.fromkeys(names[k] for k in divmod(cell % len(names) ** 2, len(names))))
            == 2
        ):
            y, x = pair
            _fit(replace(choices, page=LINEAR), y, (x,))
    shown = f" These are the {len(names)} of {count} numeric columns closest to {name}." * (
        count > len(names)
    )
    remark(f"Click a cell to fit its row from its column.{shown}")
    height = min(500, 130 + 45 * len(names))
    chart(
        "correlations",
        "",
        correlation_figure(names, r),
        height,
        lambda action: do(actions.look, "correlation", int(action["clicked"])),
    )


def _correlations(dataset: Dataset, target: Vector | None) -> tuple[list[str], Matrix, int]:
    columns = {
        n: c for n, c in dataset.columns.items() if isinstance(c, Numbers) and not c.has_at_most(1)
    }
    names = list(columns)
    if len(names) > MOST_CORRELATED and target is not None:
        names.sort(key=lambda name: -abs(correlation(columns[name], target) or 0))
    names = names[:MOST_CORRELATED]
    return (
        names,
        pd.DataFrame({n: columns[n].values for n in names}).corr().to_numpy(),
        len(columns),
    )


def _fit(choices: Choices, target: str, features: tuple[str, ...]) -> None:
    page = LINEAR if choices.page.model == LINEAR.model else choices.page
    plain: dict[str, Any] = {"terms": (), "functions": (), "degree": 1, "interactions": False}
    plain["intercept"] = True
    plain |= (
        {"target": target, "log_target": False}
        if target != choices_for(page, choices.key)["target"]
        else {}
    )
    do(actions.choose_undoably, page, choices.key, "the features", features=features, **plain)
    do(actions.show, choices.key, page)
    st.switch_page(f"pages/{page.name}.py")
