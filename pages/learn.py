"""The course, one idea at a time."""

from thetalab.ui.screens.learn import choose_lesson, show_lesson
from thetalab.ui.widgets.page import page

with page("Learn"):
    show_lesson(choose_lesson())
