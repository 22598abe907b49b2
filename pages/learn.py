"""The course, one idea at a time."""

from thetalab.ui.screens.learn import choose_lesson, show_lesson
from thetalab.ui.widgets.page import page
from thetalab.ui.widgets.source import offer_data

with page("Learn"):
    lesson = choose_lesson()
    offer_data()
    show_lesson(lesson)
