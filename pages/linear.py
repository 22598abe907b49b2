"""Linear regression, both ways."""

from ui.controls import choose_columns, choose_descent
from ui.details import show_details
from ui.page import page
from ui.player import show_side_by_side
from ui.source import choose_data
from ui.work import Work
from ui.workspace.state import LINEAR

with page("Linear regression", LINEAR):
    choices = choose_data(LINEAR)
    choose_columns(choices)
    choose_descent(choices)

    work = Work(choices)
    show_side_by_side(work)
    show_details(work)
