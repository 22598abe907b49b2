"""The tabs under the comparison."""

from collections.abc import Callable

from thetalab.present.words.findings import quiet_findings
from thetalab.ui.widgets.page import lazy_tabs
from thetalab.ui.widgets.text import remark

from .audit_tab import show_audit
from .notes import show_findings
from .player import send_standing, send_sweep
from .scaling_tab import show_why_scaling_matters
from .work import PageFits


def show_details(work: PageFits) -> None:
    views: dict[str, Callable[[PageFits], None]] = {"Notes": _show_notes}
    if work.problem.family.quadratic:
        views["Normal equation"] = show_audit
    lazy_tabs(views | {"Why scaling matters": show_why_scaling_matters}, work)
    send_sweep(work)
    send_standing(work)


def _show_notes(work: PageFits) -> None:
    findings = [*quiet_findings(work.problem.findings), *work.choices.notes]
    show_findings(work.choices, work.problem, findings)
    if sample := work.choices.table.file.sample:
        remark(f"{sample.about} {sample.credit}")
    elif not findings:
        remark("Nothing else was found in these columns.")
