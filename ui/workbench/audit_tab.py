"""The tab that shows the normal equation's arithmetic."""

from thetalab.core.teaching import audit
from thetalab.present.words import judgement
from thetalab.ui.widgets.session import remember
from thetalab.ui.widgets.text import remark, show_table

from .work import PageFits


def show_audit(work: PageFits) -> None:
    problem = work.problem
    found = remember("audit", problem, lambda: audit(problem), keep=1)
    remark(judgement.audit_sentence(problem, found))
    show_table(judgement.attempt_rows(problem, found), "Three ways to solve it")
    show_table(judgement.system_rows(problem, found), "The normal equation's matrix")
    if len(problem.design.names) > judgement.MOST_AUDITED_TERMS:
        remark(f"Only the first {judgement.MOST_AUDITED_TERMS} terms of XᵀX are shown.")
