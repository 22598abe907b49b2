"""The course, one idea at a time."""

from ui.learn import choose_lesson, show_lesson
from ui.page import page
from ui.source import offer_data

with page("Learn"):
    lesson = choose_lesson()
    offer_data()
    show_lesson(lesson)
