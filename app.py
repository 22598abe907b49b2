"""The home page."""

from thetalab.ui.screens.home import show_welcome
from thetalab.ui.widgets.page import page

with page("Home"):
    show_welcome()
