"""The home page."""

from ui.home import show_welcome
from ui.page import page

with page("Home"):
    show_welcome()
