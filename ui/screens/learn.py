"""The Learn page's parts: the contents, and one lesson."""

from typing import Any
from urllib.parse import parse_qsl

import streamlit as st

from thetalab.present.words.lessons import TEXTS
from thetalab.ui.screens.lessons.catalogue import LESSONS, Control, Lesson
from thetalab.ui.screens.lessons.exhibit import Exhibit
from thetalab.ui.widgets.binding import bound, viewed
from thetalab.ui.widgets.browser import chart
from thetalab.ui.widgets.session import do, remember, workspace
from thetalab.ui.widgets.text import notice, show_table
from thetalab.ui.workspace import actions

SLUGS = [lesson.slug for lesson in LESSONS]


def _go_to(slug: str) -> None:
    do(actions.look, "Learn lesson", slug)


def choose_lesson() -> Lesson:
    slug = workspace().view.get("Learn lesson")
    slug = slug if slug in SLUGS else SLUGS[0]
    binding = bound("lesson", slug, _go_to)
    st.sidebar.radio("Lessons", SLUGS, format_func=lambda slug: TEXTS[slug].title, **binding)
    return LESSONS[SLUGS.index(slug)]


def show_lesson(lesson: Lesson) -> None:
    text = TEXTS[lesson.slug]
    with st.container(width=820, gap="xsmall"):
        st.subheader(text.title, anchor=False)
        st.markdown(text.body)
        if text.aside:
            st.expander(text.aside_title).markdown(text.aside)
    if compute := lesson.exhibit:
        with st.container(width=1000, border=True, gap="xsmall"):
            with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
                values = [_ask(lesson, control) for control in lesson.controls]
            _show_exhibit(remember("exhibit", (lesson.slug, *values), lambda: compute(*values), 20))
    page, _, query = lesson.link.partition("?")
    with st.container(horizontal=True, vertical_alignment="center"):
        for following in SLUGS[SLUGS.index(lesson.slug) + 1 :][:1]:
            st.button(
                f"Next: {TEXTS[following].title}",
                type="primary",
                on_click=_go_to,
                args=(following,),
            )
        st.page_link(
            f"pages/{page}.py", label=f"Try it on the {page} page →", query_params=parse_qsl(query)
        )


def _ask(lesson: Lesson, control: Control) -> Any:
    binding = viewed(f"{lesson.slug} {control.label}", control.default)
    if isinstance(control.default, bool):
        return st.toggle(control.label, **binding)
    if isinstance(control.default, str):
        return st.segmented_control(control.label, control.options, required=True, **binding)
    return st.select_slider(control.label, control.options, format_func="{:,g}".format, **binding)


def _show_exhibit(exhibit: Exhibit) -> None:
    if exhibit.charts:
        for k, (column, title) in enumerate(
            zip(st.columns(len(exhibit.charts)), exhibit.charts, strict=True)
        ):
            with column:
                chart(f"exhibit {k}", title, exhibit.charts[title], 280)
    notice(exhibit.sentence)
    if exhibit.table:
        show_table(exhibit.table, "The numbers")
