"""Findings with the buttons that act on them."""

from collections.abc import Sequence
from typing import Any

from thetalab.core.base import Finding
from thetalab.core.comparison import Problem, remedies
from thetalab.present.charts.scene import note_items
from thetalab.present.words.findings import describe
from thetalab.ui.widgets.browser import mount
from thetalab.ui.widgets.session import do
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.choices import Choices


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
