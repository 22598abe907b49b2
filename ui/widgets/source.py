"""The data picker, on every page: the samples and the visitor's own tables."""

from collections import Counter

import streamlit as st

from thetalab.ui.server.visits import return_memory
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.choices import Choices
from thetalab.ui.workspace.state import LINEAR, SAMPLE_TABLES, ModelPage, Table

from .address import model_page
from .binding import bound
from .session import choices_for, do, visit, workspace
from .uploads import offer_upload


def choose_data(page: ModelPage) -> Choices:
    page = model_page(page)
    samples = {key: table for key, table in SAMPLE_TABLES.items() if table.suits(page)}
    _show_picker(workspace().own | samples, workspace().key_for(page))
    return choices_for(page)


def offer_data() -> Choices:
    """The picker, for a page that works on whichever model was fitted last."""
    space = workspace()
    key = (
        space.current if space.current and space.current in space.tables else space.page.sample.slug
    )
    _show_picker(space.own | SAMPLE_TABLES, key)
    last = choices_for(space.page, key)
    return last if last.table.suits(last.page) and last.targets else choices_for(LINEAR, key)


def _show_picker(tables: dict[str, Table], shown: str) -> None:
    seen, keys = Counter[str](), {}
    for key, table in tables.items():
        seen[name := table.file.name] += 1
        keys[name + f" ({seen[name]})" * (seen[name] > 1)] = key
    label = next(label for label, key in keys.items() if key == shown)
    st.sidebar.selectbox(
        "Data", keys, **bound("data", label, lambda new: do(actions.pick, keys.get(new, shown)))
    )
    with st.sidebar:
        offer_upload("Upload a CSV file or a workbook", lambda f: do(actions.upload, f), False)
    space = workspace()
    if space.own or space.saved or space.scored or space.history:
        with st.sidebar.container(horizontal=True, key="own"):
            if shown in space.own:
                close = (actions.remove, shown)
                st.button("Close table", f"close-{shown}", type="tertiary", on_click=do, args=close)
            with st.popover("Forget my data", type="tertiary"):
                st.write("This removes your tables, models and settings, and cannot be undone.")
                st.button("Forget everything", type="primary", on_click=_forget)


def _forget() -> None:
    do(actions.forget)
    visit().cache = {}
    st.session_state.pop("told", None)
    return_memory()
