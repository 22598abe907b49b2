"""The What if page's tab that predicts every row of a second file."""

import codecs
import io

import numpy as np
import pandas as pd
import streamlit as st

from files.reading import DATE_ORDERS, DECIMALS, Reading
from files.scoring import read_cases, with_results
from present import whatif
from present.findings import describe
from present.numbers import counted

from .memory import remember
from .page import notice, remark
from .takeaway import Fitted, download


def show_scoring(fitted: Fitted) -> None:
    predictor, origin = fitted.predictor, fitted.origin
    file = st.file_uploader(
        "A file with the same column names. Every row gets a prediction or a reason."
    )
    if file is None:
        return
    with st.container(horizontal=True):
        decimal = st.selectbox("Decimal mark", DECIMALS, None, placeholder="automatic", width=158)
        dates = st.selectbox("Dates", DATE_ORDERS, None, placeholder="automatic", width=158)

    def score() -> tuple[bytes, list[str]]:
        cases = read_cases(
            file.getvalue(), Reading(decimal=decimal, dates=dates), predictor.inputs, origin
        )
        results = whatif.result_columns(predictor, cases.inputs)
        made = int(np.sum(~np.isnan(np.asarray(results["prediction"]))))
        tally = f"{made:,} of {counted(len(cases.inputs), 'row')} have a prediction."
        return with_results(cases, results), [tally, *map(describe, cases.inputs.findings)]

    scored, (tally, *doubts) = remember(
        "scored", (predictor, file.file_id, decimal, dates), score, 1
    )
    for doubt in doubts:
        notice(doubt, "warning")
    # The mark tells Excel that the text is UTF-8.
    download("Download the predictions", lambda: codecs.BOM_UTF8 + scored, "predictions.csv")
    remark(f"{tally} The first rows:")
    st.dataframe(pd.read_csv(io.BytesIO(scored), nrows=200), hide_index=True, placeholder="")
