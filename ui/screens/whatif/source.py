"""Which model answers."""

import streamlit as st

from thetalab.core.base import Refusal
from thetalab.core.prediction import require_finite
from thetalab.files.models.saving import load_model
from thetalab.present.words.verdict import fix_label
from thetalab.ui.widgets.binding import viewed
from thetalab.ui.widgets.session import do, workspace
from thetalab.ui.widgets.uploads import offer_upload
from thetalab.ui.workbench.takeaway import Fitted, fitted_in
from thetalab.ui.workbench.work import PageFits
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.choices import Choices
from thetalab.ui.workspace.state import File, SavedModel


def choose_model(choices: Choices) -> Fitted:
    """The model that was fitted last, or a saved one."""

    def receive(file: File) -> None:
        try:
            do(actions.open_model, SavedModel(file.name, *load_model(file.content)))
        except Refusal as refusal:
            do(actions.say, f"Could not open {file.name}. {refusal}")

    with st.sidebar:
        offer_upload("Or open a saved model", receive)
    saved = workspace().saved
    if saved:
        st.sidebar.button("Close the saved model", on_click=do, args=(actions.dismiss, "saved"))
    if saved and st.segmented_control(
        "Which model answers",
        (False, True),
        format_func=lambda asked: "The saved model" if asked else "The model fitted last",
        required=True,
        label_visibility="collapsed",
        **viewed(actions.ASKS_SAVED, True),
    ):
        fitted = Fitted(
            saved.predictor, saved.origin, f"{saved.origin.file_name}, saved as {saved.name}"
        )
    else:
        fitted = fitted_in(work := PageFits(choices))
        if fitted.predictor.separable:
            for fix in (fix for fix in work.comparison.fixes if fix.kind == "ridge"):
                args = (actions.apply_fix, choices.page, choices.key, fix)
                st.button(fix_label(fix, work.problem), type="primary", on_click=do, args=args)
        require_finite(fitted.predictor)
    return fitted
