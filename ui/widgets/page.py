"""What every page starts with: the visitor's workspace, the navigation and any messages."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

import streamlit as st

from thetalab.core.base import NoRoom
from thetalab.ui.server import visits
from thetalab.ui.server.budget import within_budget
from thetalab.ui.server.process import configure
from thetalab.ui.server.scheduling import serving
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.arrivals import settle
from thetalab.ui.workspace.state import ModelPage, Tone

from .address import keep_in_step
from .binding import bound, count_run
from .browser import WEB, mount
from .progress import progress_bar
from .session import do, read, visit, workspace
from .text import label_of, notice, refusals_as_messages

STYLE = f"<style>{''.join(sheet.read_text('utf-8') for sheet in sorted(WEB.glob('*.css')))}</style>"
PAGES = {
    "app.py": "**θ Theta Lab**",
    "pages/linear.py": "Linear",
    "pages/polynomial.py": "Polynomial",
    "pages/logistic.py": "Logistic",
    "pages/data.py": "Data",
    "pages/evaluate.py": "Evaluate",
    "pages/what_if.py": "What if",
    "pages/learn.py": "Learn",
    "pages/homework.py": "Homework",
}
GONE = (
    f"The server was restarted, or this tab was away for over {visits.WORK_SECONDS / 60:.0f} "
    "minutes, so your tables are no longer on it. Upload your file again to go on."
)

T = TypeVar("T")


@contextmanager
def page(title: str, model: ModelPage | None = None) -> Iterator[None]:
    """Bring the workspace up to date, and turn a refusal anywhere on the page into its message."""
    configure()
    icon = (WEB / "icon.svg").read_text(encoding="utf-8")
    st.set_page_config(f"{title} · Theta Lab", icon, layout="wide")
    st.html(STYLE)
    visit().active = time.monotonic()
    with serving(visit()) as turn, within_budget(visit()), progress_bar(turn):
        if workspace().pending:
            visit().forget_fits()
            do(settle, read)
        if model:
            do(actions.open_page, model)
        try:
            keep_in_step(title, model)
        except NoRoom as shortage:
            do(actions.say, str(shortage), "error")
        with st.container(key="unseen"):
            _keep_tab()
            count_run()
        _show_navigation()
        with st.container(key="messages"):
            _show_messages()
        with refusals_as_messages():
            yield
        # Only now, since a run that is cut short may never reach the screen.
        do(actions.dismiss, "messages")


def _keep_tab() -> None:
    """The browser tab keeps its visit's key, and after a reload hands back the earlier one."""

    def resume(earlier: dict[str, Any]) -> None:
        if "resumed" in st.session_state or earlier["key"] == visit().key:
            return
        if visits.resume(visit(), str(earlier["key"])):
            st.session_state.pop("trail", None)
        elif earlier.get("hadData"):
            do(actions.say, GONE)
        st.session_state["resumed"] = earlier["key"]

    space = workspace()
    own = bool(space.own or space.saved or space.scored)
    data = {"key": visit().key, "hasData": own, "resumed": st.session_state.get("resumed")}
    mount("tab", "tab", data, resume)


def _show_navigation() -> None:
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", key="navigation"):
        for path, label in PAGES.items():
            st.page_link(path, label=label)
        for step in workspace().history[-1:]:
            st.space("stretch")
            undo: dict[str, Any] = {"on_click": do, "args": (actions.undo,)}
            label = f"Undo {step.what}"
            if (key := next(iter(step.before), None)) in step.after and key != workspace().current:
                label += f" in {label_of(step.after[str(key)].file.name)}"
            st.button(label, "undo", type="tertiary", icon=":material/undo:", **undo)


def _show_messages() -> None:
    space = workspace()
    for text, tone in space.messages:
        notice(text, tone)
    if space.refused:
        _dismissible(
            "refused", f"{space.refused[1]} The Data page can read it another way.", "error"
        )
    if space.link and not any(text == GONE for text, _ in space.messages):
        shown = space.own.get(space.current or "")
        wrong = f"{shown.file.name} has other columns than this link's file. " if shown else ""
        text = "This link was made with an uploaded file, and links never carry data. "
        _dismissible("link", f"{wrong or text}Upload that file again to restore the settings.")


def _dismissible(what: str, text: str, tone: Tone = "info") -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        notice(text, tone)
        st.button("Dismiss", f"dismiss {what}", on_click=do, args=(actions.dismiss, what))


def lazy_tabs(views: Mapping[str, Callable[[T], None]], subject: T) -> None:
    """Only the open tab is computed."""
    name = f"{st.session_state['trail'].title} tab"
    slugs = {label: label.casefold().replace(",", "").replace(" ", "-") for label in views}
    first = next(iter(views))
    shown = next((label for label in views if slugs[label] == workspace().view.get(name)), first)
    binding = bound(name, shown, lambda new: do(actions.look, name, slugs[new] * (new != first)))
    del binding["persist_state"]
    for tab, label in zip(st.tabs(list(views), **binding), views, strict=True):
        if label == shown:
            with tab, refusals_as_messages():
                views[label](subject)
