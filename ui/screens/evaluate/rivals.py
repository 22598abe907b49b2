"""Kept models beside the present one."""

from html import escape
from string import ascii_uppercase

import streamlit as st

from thetalab.core.base import Refusal
from thetalab.core.comparison import Problem
from thetalab.core.data import Dataset, Recipe
from thetalab.core.evaluation import contest
from thetalab.present.words.families import wording
from thetalab.present.words.search import P_VALUES_AFTER_A_SEARCH
from thetalab.present.words.standing import contest_note, contest_rows, contest_sentence
from thetalab.present.words.tables import model_text
from thetalab.ui.widgets.session import do, remember
from thetalab.ui.widgets.text import notice, remark, show_table
from thetalab.ui.workbench.work import PageFits
from thetalab.ui.workspace import kept as keeping
from thetalab.ui.workspace.choices import Choices
from thetalab.ui.workspace.kept import MOST_KEPT, Kept, kept_in


def show_rivals(work: PageFits) -> None:
    choices, problem = work.choices, work.problem
    here = Kept(choices.page, problem.recipe)
    kept = [one for one in kept_in(choices.table) if one.predicts_as(here)]
    with st.container(horizontal=True, vertical_alignment="center"):
        full = len(kept) >= MOST_KEPT
        args = (keeping.keep, choices.key, here)
        st.button(
            "Keep this model", type="primary", disabled=here in kept or full, on_click=do, args=args
        )
        remark(
            f"There is room for {MOST_KEPT}."
            if full
            else "Then change it, here or on its page, to see the two side by side."
        )
    names = {one: f"Model {letter}" for one, letter in zip(kept, ascii_uppercase, strict=False)}
    names.setdefault(here, "This model")

    results, problems = st.container(), {}
    for one, name in names.items():
        try:
            problems[name] = problem if one == here else _problem(choices.dataset, one.recipe)
            text = model_text(problems[name], formula_last=True)
        except Refusal as refusal:
            text = f"It no longer fits this table. {refusal}"
        if kept:
            _offer(choices, one, name, text, one == here, one in kept)
    if len(problems) > 1:
        with results:
            found = remember(
                "contest", tuple(problems.values()), lambda: contest(list(problems.values())), 1
            )
            shown = names[here] if names[here] != next(iter(problems)) else list(problems)[-1]
            notice(contest_sentence(found, list(problems), shown))
            show_table(contest_rows(found, list(problems), wording(problem).error), "Models")
        remark(
            contest_note(found),
            *[P_VALUES_AFTER_A_SEARCH] * any(one.recipe.searched is not None for one in names),
        )


def _problem(dataset: Dataset, recipe: Recipe) -> Problem:
    return remember("kept", (dataset, recipe), lambda: Problem.of(dataset, recipe), MOST_KEPT)


def _offer(choices: Choices, one: Kept, name: str, text: str, present: bool, kept: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.html(
            f'<p class="remark clamped"><strong>{name}</strong> <code>{escape(text)}</code></p>'
        )
        if kept:
            args = (choices.key, one)
            label = "In use" if present else "Return to it"
            st.button(
                label,
                f"return {name}",
                disabled=present,
                on_click=do,
                args=(keeping.restore, *args),
            )
            st.button(
                "Remove",
                f"close-{name} {hash(one)}",
                type="tertiary",
                on_click=do,
                args=(keeping.discard, *args),
            )
