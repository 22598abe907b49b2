"""Taking a model away: as JSON, as a report, and as code."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import streamlit as st

from thetalab.core.data import Origin
from thetalab.core.design import Design
from thetalab.core.prediction import Predictor, predictor_to_export
from thetalab.files.models.clean_copy import clean_copy, origin_of_copy
from thetalab.files.models.saving import dump_model
from thetalab.present.exports.code import exported
from thetalab.present.exports.report import report_html
from thetalab.present.words.reading import reading_line
from thetalab.ui.widgets.binding import viewed
from thetalab.ui.widgets.session import remember
from thetalab.ui.widgets.text import remark
from thetalab.ui.workspace.choices import Choices

from .work import PageFits

LANGUAGES = {
    "NumPy": ("numpy", "fit.py", "python"),
    "scikit-learn": ("sklearn", "fit_sklearn.py", "python"),
    "Octave": ("octave", "fit_theta.m", "matlab"),
    "LaTeX": ("latex", "equation.tex", "latex"),
}


@dataclass(frozen=True, eq=False)
class Fitted:
    predictor: Predictor
    origin: Origin
    name: str
    report: Callable[[], str] | None = None
    """None for a saved model, which holds no rows."""
    content: bytes | None = None
    """The data file. None for a saved model."""
    design: Design | None = None
    choices: Choices | None = None


def fitted_in(work: PageFits) -> Fitted:
    source, table, problem = work.choices.table.file, work.choices.contents.read, work.problem
    comparison = replace(work.comparison, notes=work.choices.notes)

    def build() -> Fitted:
        path = source.name if not source.typed else "table.csv"
        path = f"{work.choices.key}.csv" if source.sample and not source.typed else path
        reading = reading_line(table.dataset, **table.how.guesses)
        return Fitted(
            predictor_to_export(comparison),
            table.origin(path, problem.design.data, problem.recipe.target),
            source.name,
            lambda: report_html(comparison, source.name, reading),
            source.content,
            problem.design,
            work.choices,
        )

    return remember("fitted", work.comparison, build, keep=1)


def show_takeaways(fitted: Fitted) -> None:
    predictor, origin = fitted.predictor, fitted.origin
    with st.container(horizontal=True):
        if not predictor.separable:
            download("Save the model", lambda: dump_model(predictor, origin), "model.json")
        if fitted.report:
            download("Download a report", fitted.report, "report.html")
    read = origin if origin.plain else origin_of_copy(predictor, origin)
    data = f"{origin.file_name}" if origin.plain else "a clean copy of the rows that were fitted"
    about = "The model holds no rows, and opens on the What if page or with thetalab predict."
    if predictor.separable:
        about = "The classes are separable, so there is no model to save, and only descent's θ."
    remark(
        f"{about} The code below reproduces the fit from {data}, and checks its θ against this one."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.segmented_control(
            "Code", list(LANGUAGES), required=True, **viewed("code", "NumPy")
        )
        language, file_name, highlighting = LANGUAGES[str(chosen)]
        code = exported(predictor, read, origin.file_name, language)
        download(f"Download {file_name}", lambda: code, file_name)
        if language != "latex" and (content := fitted.content):
            download(
                "Download its data",
                lambda: content if origin.plain else clean_copy(content, predictor, origin),
                read.file_name,
            )
    st.code(code, highlighting, wrap_lines=True)


def download(label: str, content: Callable[[], bytes | str], file_name: str) -> None:
    """Made only when it is asked for."""
    st.download_button(label, content, file_name, on_click="ignore", icon=":material/download:")
