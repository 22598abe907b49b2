"""The tabs under the comparison."""

from present.findings import quiet_findings

from .notes import show_findings
from .page import lazy_tabs, remark
from .valley import show_why_scaling_matters
from .work import Work


def show_details(work: Work) -> None:
    views = {"Notes": _show_notes, "Why scaling matters": show_why_scaling_matters}
    lazy_tabs(work.choices.bench.name, views, work)
    work.finish()


def _show_notes(work: Work) -> None:
    findings = quiet_findings([*work.problem.findings, *work.choices.notes])
    show_findings(work.choices, work.problem, findings)
    if sample := work.choices.source.sample:
        remark(f"{sample.about} {sample.credit}")
    elif not findings:
        remark("Nothing else was found in these columns.")
