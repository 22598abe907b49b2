"""The table itself: how it was read, what it holds, and which rows are used."""

from ui.controls import choose_columns
from ui.editor import show_editor
from ui.explorer import show_columns, show_dropped, show_rows
from ui.page import lazy_tabs, page
from ui.reader import show_reading
from ui.source import offer_data
from ui.text import refusals_as_messages

VIEWS = {
    "Columns": show_columns,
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
