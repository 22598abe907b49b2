"""Logistic regression: gradient descent beside Newton's method."""

from ui.controls import choose_columns, choose_descent, choose_positive_class, choose_terms
from ui.details import show_details
from ui.page import page
from ui.player import show_side_by_side
from ui.source import choose_data
from ui.work import Work
from ui.workspace.state import LOGISTIC

with page("Logistic regression", LOGISTIC):
    choices = choose_data(LOGISTIC)
    choose_columns(choices)
    choose_positive_class(choices)
    choose_terms(choices)
    choose_descent(choices)

    work = Work(choices)
    show_side_by_side(work)
    show_details(work)
