"""Is the model that was fitted last any good, and what would make it better?"""

from collections.abc import Callable

from thetalab.ui.screens.evaluate.judge import (
    show_classification,
    show_coefficients,
    show_confusion,
    show_residuals,
)
from thetalab.ui.screens.evaluate.matters import show_what_matters
from thetalab.ui.screens.evaluate.overfitting import show_overfitting
from thetalab.ui.screens.evaluate.rivals import show_rivals
from thetalab.ui.screens.evaluate.standing import show_standing
from thetalab.ui.screens.evaluate.suggestions import show_suggestions
from thetalab.ui.widgets.page import lazy_tabs, page
from thetalab.ui.widgets.source import offer_data
from thetalab.ui.workbench.takeaway import fitted_in, show_takeaways
from thetalab.ui.workbench.work import PageFits

with page("Evaluate"):
    work = PageFits(offer_data())
    show_standing(work)
    several, classes = work.problem.design.output_names, work.problem.design.classes
    views: dict[str, Callable[[PageFits], None]] = {
        **({"Classification": show_confusion} if several else {"Suggestions": show_suggestions}),
        "What matters": show_what_matters,
        "Compare": show_rivals,
        "Coefficients": show_coefficients,
        **({} if several else {"Residuals": show_residuals}),
        **({"Classification": show_classification} if classes and not several else {}),
        "Overfitting": show_overfitting,
        "Take it away": lambda work: show_takeaways(fitted_in(work)),
    }
    lazy_tabs(views, work)
