"""Polynomial regression: linear regression on powers, products and functions of the features."""

from ui.controls import choose_columns, choose_descent, choose_terms
from ui.details import show_details
from ui.page import page
from ui.player import show_side_by_side
from ui.source import choose_data
from ui.work import Work
from ui.workspace.state import POLYNOMIAL

with page("Polynomial regression", POLYNOMIAL):
    choices = choose_data(POLYNOMIAL)
    choose_columns(choices)
    choose_terms(choices)
    choose_descent(choices)

    work = Work(choices)
    show_side_by_side(work)
    show_details(work)
