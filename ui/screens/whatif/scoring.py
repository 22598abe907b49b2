"""The What if page's tab that predicts every row of a second file."""

import codecs
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from thetalab.files.base.arrow import Cells
from thetalab.files.base.reading import Reading
from thetalab.files.base.writing import spreadsheet_csv
from thetalab.files.models.scoring import error_on, read_cases, with_results
from thetalab.present.words.findings import describe, is_doubt
from thetalab.present.words.numbers import counted, number
from thetalab.present.words.scored import outside_lines, result_columns
from thetalab.present.words.tables import held_out_line
from thetalab.ui.widgets.reader import override_guesses, override_missing, sheets_of
from thetalab.ui.widgets.session import do, remember, workspace
from thetalab.ui.widgets.text import label_of, notice, remark
from thetalab.ui.widgets.uploads import offer_upload
from thetalab.ui.workbench.takeaway import Fitted, download
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.state import Table

PREVIEW_ROWS = 200


@dataclass(frozen=True, eq=False)
class Scored:
    columns: dict[str, Cells]
    preview: pd.DataFrame
    warnings: list[str]
    notes: list[str]


def show_scoring(fitted: Fitted) -> None:
    label = "A file with the same column names. Every row gets a prediction or a reason."
    offer_upload(label, lambda file: do(actions.score, Table(file)))
    if (table := workspace().scored) is None:
        return
    file, reading = table.file, table.reading

    def change(**changes: Any) -> None:
        do(actions.score, Table(file, replace(reading, **changes)))

    st.button(
        f"Close {label_of(file.name)}",
        on_click=do,
        args=(actions.dismiss, "scored"),
        type="tertiary",
    )
    # Before the file is read, so that a refusal leaves the controls that it mentions.
    with st.expander(f"Change how {label_of(file.name)} is read"):
        override_guesses("scored ", reading, sheets_of(file), change)
        override_missing("scored ", reading, change)
    key = (fitted.predictor, file, reading)
    scored = remember("scored", key, lambda: _score(fitted, file.content, reading), 1)
    for warning in scored.warnings:
        notice(warning, "warning")
    # The mark tells Excel that the text is UTF-8.
    download(
        "Download the predictions",
        lambda: codecs.BOM_UTF8 + spreadsheet_csv(scored.columns),
        "predictions.csv",
    )
    remark(*scored.notes)
    st.dataframe(scored.preview, hide_index=True, placeholder="")


def _score(fitted: Fitted, content: bytes, reading: Reading) -> Scored:
    predictor = fitted.predictor
    cases = read_cases(content, reading, predictor.inputs, fitted.origin)
    results, findings = result_columns(predictor, cases.inputs), cases.inputs.findings
    columns = with_results(cases, results)
    preview = {name: cells[:PREVIEW_ROWS].to_pylist() for name, cells in columns.items()}
    for name, values in results.items():
        if isinstance(values, np.ndarray):
            preview[name] = ["" if np.isnan(v) else number(v, 6) for v in values[:PREVIEW_ROWS]]
    made = int(np.sum(~np.isnan(np.atleast_2d(predictor.exact.predict(cases.inputs))[0])))
    tally = f"There is a prediction for {made:,} of {counted(len(cases.inputs), 'row')}."
    error = error_on(cases, predictor, fitted.origin)
    tally += " " + held_out_line(error, f"Against the file's own {predictor.recipe.target}")
    return Scored(
        columns,
        pd.DataFrame(preview),
        [
            *map(describe, filter(is_doubt, findings)),
            *outside_lines(predictor, cases.inputs),
        ],
        [*(describe(finding) for finding in findings if not is_doubt(finding)), tally.rstrip()],
    )
