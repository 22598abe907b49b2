"""Controls that several panels share."""

import re
from collections.abc import Callable
from typing import Any

import streamlit as st

from thetalab.core.base import Refusal
from thetalab.files.values.numerals import parse_numeral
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


def typed_number(text: str) -> float:
    numeral = parse_numeral(text)
    if numeral is None or numeral.unit:
        raise Refusal(f"“{text}” is not a number.")
    if numeral.ambiguous and "," in text:
        raise Refusal(f"“{text}” could be read two ways. Type it with no comma.")
    return numeral.value(numeral.fits[0])


def typed_whole(text: str) -> int:
    value = typed_number(re.sub(r",(?=\d{3}\b)", "", text))
    if not value.is_integer() or abs(value) > 2**53:
        raise Refusal(f"“{text}” is not a whole number.")
    return int(value)
