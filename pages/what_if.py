"""Questions for the model that was fitted last, or for a saved one."""

from collections.abc import Callable

from ui import questions
from ui.page import lazy_tabs, page
from ui.scoring import show_scoring
from ui.source import offer_data
from ui.takeaway import show_takeaways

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
