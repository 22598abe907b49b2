"""The tabs under the comparison."""

from collections.abc import Callable

from thetalab.present.words.findings import quiet_findings
from thetalab.ui.widgets.page import lazy_tabs
from thetalab.ui.widgets.text import remark

from .judge import show_audit, show_classification, show_coefficients, show_residuals
from .notes import show_findings
from .overfitting import show_overfitting
from .player import send_sweep
from .scaling_tab import show_why_scaling_matters
from .takeaway import fitted_in, show_takeaways
from .work import PageFits


def show_details(work: PageFits) -> None:
    views: dict[str, Callable[[PageFits], None]] = {
        "Notes": _show_notes,
        "Coefficients": show_coefficients,
    }
    if work.problem.design.classes:
        views["Classification"] = show_classification
    else:
        views |= {"Residuals": show_residuals, "Normal equation": show_audit}
    views |= {"Overfitting": show_overfitting, "Why scaling matters": show_why_scaling_matters}
    views["Take it away"] = lambda work: show_takeaways(fitted_in(work))
    lazy_tabs(views, work)
    send_sweep(work)


def _show_notes(work: PageFits) -> None:
    findings = [*quiet_findings(work.problem.findings), *work.choices.notes]
    show_findings(work.choices, work.problem, findings)
    if sample := work.choices.table.file.sample:
        remark(f"{sample.about} {sample.credit}")
    elif not findings:
        remark("Nothing else was found in these columns.")
