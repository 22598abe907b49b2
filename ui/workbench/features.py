"""The target and the features: chips for a few columns, and a searchable list for many."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from thetalab.core.base import Refusal, Vector, sample_rows
from thetalab.core.data import Numbers, correlation, name_key
from thetalab.core.design import default_positive
from thetalab.present.words.reading import column_facts
from thetalab.ui.widgets.binding import bound, viewed
from thetalab.ui.widgets.inputs import chosen, lazy_popover
from thetalab.ui.widgets.session import choices_for, choose, do, remember, workspace
from thetalab.ui.widgets.text import label_of
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.choices import Choices, terms_within

MOST_CHIPS = 10
MOST_LISTED = 120
ROWS_FOR_STRENGTH = 20_000


def choose_columns(choices: Choices) -> None:
    target = choices["target"]
    st.sidebar.selectbox("Target", choices.targets, **chosen(choices, "target"))
    others, features = [n for n in choices.dataset.columns if n != target], choices.columns
    if len(others) <= MOST_CHIPS:
        binding = bound(
            "features", list(features), lambda names: choose(choices, **_changes(choices, names))
        )
        st.sidebar.multiselect(
            "Features", others, placeholder="Choose at least one", wrap=True, **binding
        )
        return
    with st.sidebar:
        panel = lazy_popover(f"Features: {len(features):,} of {len(others):,}", "features")
        if panel.open:
            with panel:
                _show_list(choices, others)


def _changes(choices: Choices, columns: Sequence[str]) -> dict[str, Any]:
    """A column that goes takes its terms with it, and one that comes is a plain feature."""
    plain, present = choices["features"], choices.columns
    features = tuple(name for name in columns if name in plain or name not in present)
    return {"terms": terms_within(choices["terms"], columns), **choices.keeping_pooled(features)}


def _show_list(choices: Choices, names: list[str]) -> None:
    strength = remember(
        "strength", (choices.dataset, target_of(choices)[0]), lambda: _strength(choices), 1
    )
    with st.container(horizontal=True, vertical_alignment="bottom", width=480):
        search = st.text_input(
            "Search",
            placeholder="Search",
            label_visibility="collapsed",
            live=True,
            **viewed("feature search", ""),
        )
        found = [name for name in names if name_key(search or "") in name_key(name)]
        found.sort(key=lambda name: -abs(strength[name] or 0))
        st.button("All", on_click=_tick, args=(choices, found, True))
        st.button("None", on_click=_tick, args=(choices, found, False))
    features = set(choices.columns)
    with st.container(height=340, border=False, gap=None, width=480, key="feature-list"):
        for name in found[:MOST_LISTED]:
            facts = column_facts(choices.dataset[name], strength[name])
            binding = bound(f"feature {name}", name in features, partial(_tick, choices, [name]))
            st.checkbox(f"{label_of(name)}\u2003:gray[{facts}]", **binding)
    more = f" Search to see the other {len(found) - MOST_LISTED:,}." * (len(found) > MOST_LISTED)
    st.caption(f"Strongest first, by r: the correlation with the target.{more}")


def _tick(choices: Choices, names: list[str], ticked: bool) -> None:
    # Several ticks can arrive together, so each starts from the one before.
    now = choices_for(choices.page, choices.key) if choices.key in workspace().tables else choices
    others = [name for name in now.columns if name not in names]
    changes = _changes(now, list(dict.fromkeys([*now.columns, *names])) if ticked else others)
    do(actions.choose_undoably, now.page, now.key, "the features", **changes)


def _strength(choices: Choices) -> dict[str, float | None]:
    rows, target = sample_rows(len(choices.dataset), ROWS_FOR_STRENGTH), target_of(choices)[1]
    columns = choices.dataset.columns.items()
    return {n: None if target is None else correlation(c[rows], target[rows]) for n, c in columns}


def target_of(choices: Choices) -> tuple[str, Vector | None]:
    """Its name and its values as numbers, if there is one."""
    try:
        name: str = choices["target"]
    except Refusal:
        return "", None
    column = choices.dataset[name]
    if isinstance(column, Numbers) or not column.levels:
        return name, column.values if isinstance(column, Numbers) else None
    positive = choices["positive"] or default_positive(column)
    return f"{name} = {positive}", np.where(column.missing, np.nan, column.equals(positive))
