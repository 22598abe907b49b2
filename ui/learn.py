"""The Learn page's parts: the contents, and one lesson."""

from typing import Any
from urllib.parse import parse_qsl

import streamlit as st

from present.lessons import TEXTS

from .browser import chart
from .lessons.catalogue import LESSONS, Control, Lesson
from .lessons.exhibit import Exhibit
from .memory import remember
from .page import notice, show_table

SLUGS = [lesson.slug for lesson in LESSONS]


def _go_to(slug: str) -> None:
    st.query_params["lesson"] = st.session_state["lesson"] = slug


def choose_lesson() -> Lesson:
    state = st.session_state
    slug = st.query_params.get("lesson", state.get("lesson"))
    state["contents"] = state["lesson"] = slug if slug in SLUGS else SLUGS[0]
    st.sidebar.radio(
        "Lessons",
        SLUGS,
        format_func=lambda slug: TEXTS[slug].title,
        key="contents",
        on_change=lambda: _go_to(state["contents"]),
    )
    return LESSONS[SLUGS.index(state["lesson"])]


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
    key = f"{lesson.slug} {control.label}"
    if isinstance(control.default, bool):
        return st.toggle(control.label, key=key)
    if isinstance(control.default, str):
        return st.segmented_control(
            control.label, control.options, default=control.default, required=True, key=key
        )
    return st.select_slider(
        control.label, control.options, control.default, "{:,g}".format, key=key
    )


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
