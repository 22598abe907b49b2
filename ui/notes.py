"""Findings with the buttons that act on them."""

from collections.abc import Sequence
from typing import Any

from core.findings import Finding
from core.fixes import Fix, remedies
from core.problem import Problem
from present.scene import note_items

from .browser import mount
from .choices import Choices
from .tables import amend


def apply_fix(choices: Choices, fix: Fix) -> None:
    if fix.kind == "reading":
        amend(choices.source, **fix.changes)
    else:
        choices.update(**fix.changes)


def apply_remedy(choices: Choices, findings: Sequence[Finding], action: dict[str, Any]) -> None:
    for finding in findings[action["note"] :][:1]:
        for fix in remedies(finding, choices.recipe)[action["index"] :][:1]:
            apply_fix(choices, fix)


def show_findings(choices: Choices, problem: Problem, findings: Sequence[Finding]) -> None:
    data = {"notes": note_items(findings, problem)}
    mount("notes", "notes", data, lambda action: apply_remedy(choices, findings, action))
