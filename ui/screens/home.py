"""The welcome: what this is, and one click to a fitted picture."""

import streamlit as st

from thetalab.core.comparison import Problem, compare
from thetalab.core.solvers import Descent
from thetalab.files.base.reading import Reading
from thetalab.files.samples import CURVE, HOUSES, RING, Sample
from thetalab.present.charts.stills import thumbnail
from thetalab.present.charts.style import Figure
from thetalab.ui.widgets.browser import chart
from thetalab.ui.widgets.session import do, read, remember, workspace
from thetalab.ui.widgets.source import offer_data
from thetalab.ui.widgets.text import notice, remark
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.choices import Choices
from thetalab.ui.workspace.drawing import start_drawing
from thetalab.ui.workspace.state import LINEAR, LOGISTIC, POLYNOMIAL, SAMPLE_TABLES

MODELS = {
    "linear": (HOUSES, "Fit a line", "Predict a number from one feature or many."),
    "polynomial": (CURVE, "Fit a curve", "Add powers, and see a model overfit."),
    "logistic": (RING, "Separate classes", "Predict a class, with a boundary."),
}
PAGES = {page.name: page for page in (LINEAR, POLYNOMIAL, LOGISTIC)}
QUESTIONS = {
    "What does a diverging α look like?": (
        "linear",
        {"data": "houses", "alpha": "2.1", "steps": "12"},
    ),
    "Why do features need scaling?": ("linear", {"data": "houses", "scaling": "none"}),
    "What does degree 16 do to 24 points?": ("polynomial", {"data": "curve", "degree": "16"}),
    "How can a linear method draw a ring?": ("logistic", {"data": "ring"}),
}


def show_welcome() -> None:
    choices = offer_data()
    st.title("Theta Lab", anchor=False)
    st.markdown(
        "Watch :orange[**gradient descent**] chase the :blue[**normal equation**] on your own "
        "data, and when their answers differ, learn why."
    )
    if not choices.table.file.sample or choices.table.file.typed:
        notice(f"{choices.table.file.name} is loaded. Choose a model for it.")
    for column, name in zip(st.columns(3, border=True), MODELS, strict=True):
        with column:
            _show_model(name, choices)
    st.markdown("**Or start from a question**")
    with st.container(gap=None):
        for label, (name, settings) in QUESTIONS.items():
            st.page_link(f"pages/{name}.py", label=f"{label} →", query_params=settings)
    st.page_link("pages/learn.py", label="**New to this? Take the lessons →**")
    remark("A file that you upload stays in this server's memory, for this tab alone.")


def _show_model(name: str, choices: Choices) -> None:
    sample, action, about = MODELS[name]
    chart(
        f"preview {name}",
        name.capitalize(),
        remember("previews", name, lambda: _preview(sample)),
        170,
    )
    st.write(about)
    left, right = st.columns([1.5, 1], gap="xsmall")
    if right.button(
        "Draw", f"draw {name}", icon=":material/draw:", width="stretch", help="Draw your own points"
    ):
        do(start_drawing, PAGES[name], read)
        st.switch_page(f"pages/{name}.py")
    if left.button(action, type="primary", width="stretch"):
        # Unless the visitor has chosen data, open on what the card shows.
        if (
            choices.table.file.sample
            and choices.key in SAMPLE_TABLES
            and workspace().view.get("picked") != choices.key
        ):
            do(actions.show, sample.slug, workspace().page)
        st.switch_page(f"pages/{name}.py")


def _preview(sample: Sample) -> Figure:
    """Descent a few steps short of the exact fit."""
    problem = Problem.of(
        read(SAMPLE_TABLES[sample.slug].file, Reading()).dataset, sample.recipes[0]
    )
    return thumbnail(compare(problem, Descent(steps=7)))
