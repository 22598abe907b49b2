"""Findings with the buttons that act on them."""

from collections.abc import Sequence
from typing import Any

from core.findings import Finding
from core.fixes import remedies
from core.problem import Problem
from present.findings import describe
from present.scene import note_items

from .browser import mount
from .session import do
from .workspace import actions
from .workspace.choices import Choices


def apply_remedy(choices: Choices, findings: Sequence[Finding], action: dict[str, Any]) -> None:
    """The finding is known by its words, since its place in the list may have changed."""
    for finding in (f for f in findings if describe(f) == action["note"]):
        for fix in remedies(finding, choices.recipe)[action["index"] :][:1]:
            do(actions.apply_fix, choices.page, choices.key, fix)


def show_findings(
    choices: Choices, problem: Problem, findings: Sequence[Finding], warning: bool = False
) -> None:
    data = {"notes": note_items(findings, problem), "warning": warning}
    mount("notes", "notes", data, lambda action: apply_remedy(choices, findings, action))
