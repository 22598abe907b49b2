"""Polynomial regression: linear regression on powers, products and functions of the features."""

from thetalab.ui.widgets.page import page
from thetalab.ui.widgets.source import choose_data
from thetalab.ui.workbench.controls import choose_degree, choose_descent
from thetalab.ui.workbench.details import show_details
from thetalab.ui.workbench.features import choose_columns
from thetalab.ui.workbench.player import show_side_by_side
from thetalab.ui.workbench.terms import shape_model
from thetalab.ui.workbench.work import PageFits
from thetalab.ui.workspace.state import POLYNOMIAL

with page("Polynomial regression", POLYNOMIAL):
    choices = choose_data(POLYNOMIAL)
    choose_columns(choices)
    choose_degree(choices)
    shape_model(choices)
    choose_descent(choices)

    work = PageFits(choices)
    show_side_by_side(work)
    show_details(work)
