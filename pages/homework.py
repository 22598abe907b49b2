"""Why is my θ different?"""

from ui.homework import choose_exercise, show_check
from ui.page import page

with page("Homework"):
    show_check(choose_exercise())
