"""Why is my θ different?"""

from thetalab.ui.screens.homework import choose_exercise, show_check
from thetalab.ui.widgets.page import page
from thetalab.ui.workspace.state import HOMEWORK

with page("Homework", HOMEWORK["linear"]):
    show_check(choose_exercise())
