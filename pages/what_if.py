"""Questions for the model that was fitted last, or for a saved one."""

from collections.abc import Callable

from thetalab.ui.screens.whatif.answer import show_answer, show_profiles
from thetalab.ui.screens.whatif.case import Question, ask
from thetalab.ui.screens.whatif.questions import show_goal_seek, show_scenarios, show_why
from thetalab.ui.screens.whatif.scoring import show_scoring
from thetalab.ui.screens.whatif.source import choose_model
from thetalab.ui.widgets.page import lazy_tabs, page
from thetalab.ui.widgets.source import offer_data
from thetalab.ui.workbench.takeaway import show_takeaways

VIEWS: dict[str, Callable[[Question], None]] = {
    "Each input": show_profiles,
    "Why this answer": show_why,
    "A against B": show_scenarios,
    "Goal seek": show_goal_seek,
    "Score a file": lambda question: show_scoring(question.fitted),
    "Take it away": lambda question: show_takeaways(question.fitted),
}

with page("What if"):
    question = ask(choose_model(offer_data()))
    show_answer(question)
    lazy_tabs(VIEWS, question)
