"""Changes that would lower the error on unseen rows: one at a time, or all that help."""

from html import escape

import streamlit as st

from thetalab.core.search import Pattern, Suggestion, improve, suggest
from thetalab.present.charts.patterns import suggestion_figure
from thetalab.present.words.search import (
    NOTHING_HELPS,
    P_VALUES_AFTER_A_SEARCH,
    gain_text,
    improvement_lines,
    step_sentence,
    step_term,
)
from thetalab.ui.widgets.browser import chart
from thetalab.ui.widgets.session import choices_for, do, remember, workspace
from thetalab.ui.widgets.text import notice, numbered, remark
from thetalab.ui.workbench.work import PageFits
from thetalab.ui.workspace import actions


def show_suggestions(work: PageFits) -> None:
    problem, choices = work.problem, work.choices
    recipe, lines = workspace().view.get("improved") or (None, [])
    if improved := recipe == (choices.dataset, problem.recipe):
        notice(lines[0], "success" if lines[1:] else "info")
        numbered(lines[1:])
    if not improved and _improve_pressed():
        _improve(work)
    found = remember("suggestions", problem, lambda: suggest(problem), 2)
    if not found and not improved:
        remark(NOTHING_HELPS)
    for k, (column, one) in enumerate(zip(st.columns(3) if found else (), found, strict=False)):
        with column, st.container(border=True, height="stretch", gap="xsmall"):
            _show(work, k, one)
    if any(isinstance(one.picture, Pattern) for one in found):
        remark(
            "Dots are what the model now misses, on average, and lines what the change would catch."
        )
    if problem.recipe.searched:
        remark(P_VALUES_AFTER_A_SEARCH)


def _improve_pressed() -> bool:
    with st.container(horizontal=True, vertical_alignment="center"):
        pressed = st.button("Improve", type="primary", icon=":material/auto_fix_high:")
        if pressed:
            st.button("Stop")  # Like any control, it ends the run that is under way.
        remark("Follows the best change until nothing helps. Or take them one at a time:")
    return pressed


def _improve(work: PageFits) -> None:
    found, choices = improve(work.problem), work.choices
    if found.outcome:
        do(actions.choose_undoably, choices.page, choices.key, "Improve", **found.outcome.changes)
    now = (choices.dataset, choices_for(choices.page, choices.key).recipe)
    do(actions.look, "improved", (now, improvement_lines(found, work.problem)))
    st.rerun()


def _show(work: PageFits, k: int, one: Suggestion) -> None:
    choices, target = work.choices, work.problem.recipe.target
    sentence, gain = step_sentence(one.step, work.problem), gain_text(one.before, one.outcome.after)
    st.html(
        f'<div class="suggestion"><p>{escape(sentence)}.</p><strong>{escape(gain)}</strong>'
        f"<code>{escape(step_term(one.step))}</code></div>"
    )
    st.space("stretch")
    chart(f"pattern {k}", "", suggestion_figure(one.picture, target), 205)
    # The key names the change, so that a second click cannot land on the next suggestion.
    st.button(
        "Apply",
        f"apply {one.step.change}",
        width="stretch",
        on_click=do,
        args=(actions.choose_undoably, choices.page, choices.key, "the suggestion"),
        kwargs=dict(one.outcome.changes),
    )
