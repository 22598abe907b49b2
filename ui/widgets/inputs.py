"""Controls that several panels share."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from thetalab.core.base import Refusal
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.choices import Choices

from .binding import bound
from .session import choose, do, workspace
from .text import notice


def chosen(choices: Choices, name: str) -> dict[str, Any]:
    """The arguments that bind a widget to one of a table's choices."""
    return bound(name, choices[name], lambda value: choose(choices, **{name: value}))


def lazy_popover(label: str, name: str) -> Any:
    """Its `open` says whether it is worth filling."""
    return st.popover(label, key=f"panel {name}", on_change="rerun", width="stretch")


def checked_text(
    label: str, name: str, shown: str, apply: Callable[[str], None], **more: Any
) -> None:
    """A text that `apply` refuses stays in its box to be mended, with the reason under it."""

    def attempt(text: str) -> None:
        draft = None
        try:
            apply(text.strip())
        except Refusal as refusal:
            draft = (shown, text, str(refusal))
        do(actions.look, f"draft {name}", draft)

    replacing, text, reason = workspace().view.get(f"draft {name}") or (None, "", "")
    st.text_input(label, **more, **bound(name, text if replacing == shown else shown, attempt))
    if replacing == shown:
        notice(reason, "error")


def one_of(label: str, name: str, options: list[str], **more: Any) -> str:
    """A choice that is part of the view, among options that may change."""
    shown = last if (last := workspace().view.get(name)) in options else options[0]
    st.selectbox(
        label, options, **more, **bound(name, shown, lambda new: do(actions.look, name, new))
    )
    return str(shown)
