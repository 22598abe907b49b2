"""Questions for the model that was fitted last, or for a saved one."""

from collections.abc import Callable

from thetalab.ui.screens import questions
from thetalab.ui.screens.scoring import show_scoring
from thetalab.ui.widgets.page import lazy_tabs, page
from thetalab.ui.widgets.source import offer_data
from thetalab.ui.workbench.takeaway import show_takeaways

VIEWS: dict[str, Callable[[questions.Question], None]] = {
    "Each input": questions.show_profiles,
    "A against B": questions.show_scenarios,
    "Goal seek": questions.show_goal_seek,
    "Score a file": lambda question: show_scoring(question.fitted),
    "Take it away": lambda question: show_takeaways(question.fitted),
}

with page("What if"):
    fitted = questions.choose_model(offer_data())
    question = questions.Question(fitted, questions.choose_case(fitted, "A"))
    questions.show_answer(question)
    lazy_tabs(VIEWS, question)
