"""The table itself: how it was read, what it holds, and which rows are used."""

from thetalab.ui.screens.editor import show_editor
from thetalab.ui.screens.explorer import show_columns, show_dropped, show_rows
from thetalab.ui.screens.pictures import show_correlations, show_plot
from thetalab.ui.widgets.page import lazy_tabs, page
from thetalab.ui.widgets.reader import show_reading
from thetalab.ui.widgets.source import offer_data
from thetalab.ui.widgets.text import refusals_as_messages
from thetalab.ui.workbench.features import choose_columns

VIEWS = {
    "Columns": show_columns,
    "Plot": show_plot,
    "Correlations": show_correlations,
    "Rows": show_rows,
    "Dropped rows": show_dropped,
    "Edit, type or paste": show_editor,
}

with page("Data"):
    choices = offer_data()
    show_reading(choices)
    with refusals_as_messages():
        choose_columns(choices)
    lazy_tabs(VIEWS, choices)
