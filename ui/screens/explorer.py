"""The Data page's views of a table: its columns, its rows, and the rows that a fit leaves out."""

import re
from typing import Any, Literal

import numpy as np
import pandas as pd
import streamlit as st

from thetalab.present.words.findings import SKIPPED
from thetalab.present.words.numbers import counted
from thetalab.present.words.reading import column_summary, gap_reasons, preview
from thetalab.ui.widgets.binding import bound
from thetalab.ui.widgets.exclusions import exclude, offer_to_restore
from thetalab.ui.widgets.session import do, remember
from thetalab.ui.widgets.text import remark
from thetalab.ui.workbench.features import target_of
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.choices import Choices

PREVIEW_ROWS = 1_000
MOST_EXCLUDED = 1_000


def show_columns(choices: Choices) -> None:
    dataset, (name, target) = choices.dataset, target_of(choices)

    def summarise() -> pd.DataFrame:
        return pd.DataFrame([column_summary(dataset, column, target) for column in dataset.columns])

    config: dict[str, Any] = {
        "Gaps": st.column_config.NumberColumn(format="localized", width="small"),
        "Distribution": st.column_config.BarChartColumn(y_min=0, color="blue"),
        "Correlation": st.column_config.NumberColumn(format="%+.2f", width="small"),
    }
    summary = remember("columns", (dataset, name), summarise, keep=1)
    height: Literal["content"] | int = "content" if len(summary) < 14 else 500
    st.dataframe(summary, column_config=config, hide_index=True, placeholder="—", height=height)
    if name:
        remark(f"Correlation is with the target, {name}. A category's is that of its level means.")


def show_rows(choices: Choices) -> None:
    dataset, shown = choices.dataset, slice(PREVIEW_ROWS)
    event = st.dataframe(
        pd.DataFrame(preview(dataset, shown), pd.Index(dataset.row_numbers[shown], name="Row")),
        key=f"preview {id(dataset)}",
        on_select="rerun",
        placeholder="",
    )
    selected = tuple(dataset.row_numbers[event.selection.rows].tolist())
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.button(
            f"Exclude {counted(len(selected), 'ticked row')}",
            disabled=not selected,
            on_click=lambda: exclude(choices, selected),
        )
        _type_excluded(choices)
    offer_to_restore(choices)
    if len(dataset) > PREVIEW_ROWS:
        remark(f"These are the first {PREVIEW_ROWS:,} of {len(dataset):,} rows.")


def _type_excluded(choices: Choices) -> None:
    def apply(text: str) -> None:
        spans = [
            re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", part)
            for part in re.findall(r"[^,;\s]+", text)
        ]
        ranges = [range(int(s[1]), int(s[2] or s[1]) + 1) for s in spans if s]
        if len(ranges) < len(spans) or sum(map(len, ranges)) > MOST_EXCLUDED:
            do(
                actions.say,
                f"Give up to {MOST_EXCLUDED:,} row numbers, such as 4, 9-12, not “{text}”.",
            )
        else:
            rows = tuple(sorted({row for span in ranges for row in span}))
            do(actions.reread, choices.key, "the exclusion", excluded=rows)

    shown = ", ".join(map(str, choices.table.reading.excluded))
    st.text_input("Excluded rows", placeholder="Such as 4, 9-12", **bound("excluded", shown, apply))


def show_dropped(choices: Choices) -> None:
    table = choices.contents.read
    reasons = {
        row: SKIPPED[why].capitalize()
        for why, rows in table.skipped.items()
        for row in rows[:PREVIEW_ROWS].tolist()
    }
    used = table.dataset.select([choices["target"], *(() if choices["fill"] else choices.columns)])
    incomplete = np.flatnonzero(used.incomplete())
    reasons |= gap_reasons(used, incomplete[:PREVIEW_ROWS])
    count = len(incomplete) + sum(map(len, table.skipped.values()))
    more = f" The first {len(reasons):,} are listed." if count > len(reasons) else ""
    remark(
        f"The {choices.page.name} fit of {choices['target']} leaves out {counted(count, 'row')}. "
        f"A gap drops a row only if it is in the target or a chosen feature.{more}"
        + " Its conditions and test set leave out others."
        * bool(choices["where"] or choices["test"] or choices["test_where"])
    )
    if reasons:
        listing = pd.DataFrame(sorted(reasons.items()), columns=["Row", "Why"])
        st.dataframe(listing, hide_index=True, width="content")
