"""Keeping the page's address and the workspace in step, whichever of them moved."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

import streamlit as st

from thetalab.core.base import Refusal
from thetalab.ui.server.internals import came_by_history
from thetalab.ui.workspace import actions, links
from thetalab.ui.workspace.state import HOMEWORK, ModelPage, Query

from .session import choices_for, do, read, workspace

# The player's part of the view.
SWITCHES = ("scaled", "log")


@dataclass
class Trail:
    """The addresses that this connection has had."""

    title: str = ""
    recent: deque[Query] = field(default_factory=lambda: deque(maxlen=20))
    last: dict[str, Query] = field(default_factory=dict)
    """For each page."""
    meaning: Query | None = None
    """While the address is a link as the visitor gave it: how we would have written it."""


def model_page(page: ModelPage) -> ModelPage:
    return HOMEWORK.get(workspace().view.get("Homework model", ""), page) if page.apart else page


def keep_in_step(title: str, page: ModelPage | None) -> None:
    trail: Trail = st.session_state.setdefault("trail", Trail())
    query = {name: st.query_params.get_all(name) for name in st.query_params}
    moved, returning = title != trail.title, came_by_history()
    if returning:
        # Back to a page as it was left is no wish to undo what was done on the next.
        arrived = query != trail.last.get(title)
    else:
        # A slow browser may still send an address that we have since replaced.
        arrived = bool(query) and (moved or query not in trail.recent)
    if arrived and query != _address(title, page):
        _follow(title, page, query, returning)
    trail.title, address = title, _address(title, page)
    if arrived and not returning:
        trail.meaning = address
    elif moved or returning or address != trail.meaning:
        trail.meaning = None
        if address != query:
            st.query_params.from_dict(address)
    trail.last[title] = address if trail.meaning is None else query
    trail.recent.extend(q for q in (query, address) if q not in trail.recent)


def _view_names(title: str, page: ModelPage | None) -> dict[str, str]:
    """The name in the view of each parameter that this page's address may have."""
    own = {name: f"{title} {name}" for name in ("tab", "lesson", "model", "theta")}
    return own | {name: name for name in SWITCHES if page and not page.apart}


def _follow(title: str, page: ModelPage | None, query: Query, returning: bool) -> None:
    for parameter, name in _view_names(title, page).items():
        do(actions.look, name, query.get(parameter, [""])[-1])
    if page and (returning or not links.NAMES.isdisjoint(query)):
        do(links.follow, model_page(page), query, read, returning)


def _address(title: str, page: ModelPage | None) -> Query:
    view, settings = workspace().view, dict[str, list[str]]()
    if page:
        with suppress(Refusal):
            settings |= links.address_of(choices_for(model_page(page)))
    names = _view_names(title, page).items()
    return settings | {parameter: [view[name]] for parameter, name in names if view.get(name)}
