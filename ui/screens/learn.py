"""The Learn page's parts: the contents, and one lesson."""

from urllib.parse import parse_qsl

import streamlit as st

from thetalab.present.words.lessons import TEXTS
from thetalab.ui.screens.lessons.catalogue import LESSONS, Lesson
from thetalab.ui.screens.lessons.parcel import parcel_of
from thetalab.ui.widgets.binding import bound
from thetalab.ui.widgets.browser import mount
from thetalab.ui.widgets.session import do, workspace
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
    """The picture comes first, also where the columns are stacked."""
    text = TEXTS[lesson.slug]
    st.subheader(text.title, anchor=False)
    picture, prose = st.columns([1.7, 1], gap="medium") if lesson.exhibit else (st.container(),) * 2
    with picture:
        mount(
            "exhibit",
            "exhibit",
            {"slug": lesson.slug, "parcel": lesson.exhibit and parcel_of(lesson)},
        )
    with prose:
        st.markdown(text.body)
    if text.aside:
        st.expander(text.aside_title, width=820).markdown(text.aside)
    with st.container(horizontal=True, vertical_alignment="center"):
        for following in SLUGS[SLUGS.index(lesson.slug) + 1 :][:1]:
            label = f"Next: {TEXTS[following].title}"
            st.button(label, type="primary", on_click=_go_to, args=(following,))
        if lesson.link:
            page, _, query = lesson.link.partition("?")
            st.page_link(
                f"pages/{page}.py", label=f"{lesson.invitation} →", query_params=parse_qsl(query)
            )
