"""Why is my θ different?"""

from ui.homework import choose_exercise, show_check
from ui.page import page
from ui.workspace.state import HOMEWORK

with page("Homework", HOMEWORK["linear"]):
    show_check(choose_exercise())
