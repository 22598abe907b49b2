"""The tabs under the comparison. Only the open one is computed."""

import streamlit as st

from core.findings import RowsDropped
from present.findings import describe

from .page import remark
from .valley import show_why_scaling_matters
from .work import Work


def show_details(work: Work) -> None:
    views = {"Notes": _show_notes, "Why scaling matters": show_why_scaling_matters}
    tabs = st.tabs(list(views), key=f"{work.choices.bench.name} tab", on_change="rerun")
    for tab, show in zip(tabs, views.values(), strict=True):
        if tab.open:
            with tab:
                show(work)
    work.finish()


def _show_notes(work: Work) -> None:
    findings = (*work.problem.findings, *work.choices.notes)
    lines = [describe(finding) for finding in findings if not isinstance(finding, RowsDropped)]
    if sample := work.choices.sample:
        lines.append(f"{sample.about} {sample.credit}")
    remark(*lines or ["Nothing unusual was found in these columns."])
