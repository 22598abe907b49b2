"""Linear regression, both ways."""

from thetalab.ui.widgets.page import page
from thetalab.ui.widgets.source import choose_data
from thetalab.ui.workbench.controls import choose_descent
from thetalab.ui.workbench.details import show_details
from thetalab.ui.workbench.features import choose_columns
from thetalab.ui.workbench.player import show_side_by_side
from thetalab.ui.workbench.terms import shape_model
from thetalab.ui.workbench.work import PageFits
from thetalab.ui.workspace.state import LINEAR

with page("Linear regression", LINEAR):
    choices = choose_data(LINEAR)
    choose_columns(choices)
    shape_model(choices)
    choose_descent(choices)

    work = PageFits(choices)
    show_side_by_side(work)
    show_details(work)
