"""Which rows a model is fitted to and tested on, and what is done about gaps and rare levels."""

from functools import partial

import streamlit as st

from thetalab.core.base import Refusal
from thetalab.core.data import Labels, Recipe, meeting, share_in
from thetalab.ui.widgets.binding import bound
from thetalab.ui.widgets.inputs import checked_text, chosen
from thetalab.ui.widgets.session import choose
from thetalab.ui.workspace.choices import Choices


def choose_rows(choices: Choices) -> None:
    steps = (_choose_conditions, _choose_test, _choose_repairs)
    for column, show in zip(st.columns(3, gap="medium"), steps, strict=True):
        with column:
            show(choices)


def _choose_conditions(choices: Choices) -> None:
    where = choices["where"]
    for k, condition in enumerate([*where, ""]):
        checked_text(
            "and" if k else "Keep the rows where",
            f"where {k}",
            condition,
            partial(_set_condition, choices, k),
            placeholder="Another condition" if k else "Such as Year >= 2003",
        )


def _choose_test(choices: Choices) -> None:
    share = f"{100 * choices['test']:g}%" if choices["test"] else ""
    checked_text(
        "Test set",
        "test",
        choices["test_where"] or share,
        partial(_set_test, choices),
        placeholder="A share such as 20%, or a condition",
    )
    st.caption("To test on a second file, score it on the What if page.")


def _choose_repairs(choices: Choices) -> None:
    dataset, target = choices.dataset, choices["target"]
    categories = [n for n, c in dataset.columns.items() if isinstance(c, Labels) and n != target]
    if categories:
        shown = [name for name in choices["pooled"] if name in categories]
        binding = bound("pooled", shown, lambda names: choose(choices, pooled=tuple(names)))
        st.multiselect("Pool the rare levels of", categories, placeholder="None", **binding)
    st.checkbox("Fill gaps, and keep their rows", **chosen(choices, "fill"))


def _set_condition(choices: Choices, k: int, text: str) -> None:
    if text and not meeting(text, choices.dataset).any():
        raise Refusal(f"No row meets “{text}”.")
    where = choices["where"]
    choose(choices, where=tuple(filter(None, [*where[:k], text, *where[k + 1 :]])))


def _set_test(choices: Choices, text: str) -> None:
    if (share := share_in(text or "0")) is None:
        meeting(text, choices.dataset)
    Recipe("", ("x",), test=share or 0.0)
    choose(choices, test=share or 0.0, test_where=text if share is None else None)
