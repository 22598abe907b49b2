"""The verdict and the two methods side by side: what the player is sent, and what it may ask."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any
from uuid import uuid4

import streamlit as st

from thetalab.core.base import Refusal, watched
from thetalab.core.comparison import classic_alphas, compare, opening_of
from thetalab.present.charts.scene import Json
from thetalab.present.words.standing import standing_line, standing_of
from thetalab.present.words.verdict import fix_label
from thetalab.ui.server.scheduling import crowded
from thetalab.ui.widgets.address import SWITCHES
from thetalab.ui.widgets.browser import mount, packed
from thetalab.ui.widgets.session import (
    choices_for,
    choose,
    do,
    remember,
    remembered,
    visit,
    workspace,
)
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.choices import Choices, Pin
from thetalab.ui.workspace.links import MOST_PINS, pin_text

from .notes import apply_remedy
from .sketch import draw_point, sketch_of, toggle_drawing
from .work import PageFits, problem_of

# The browser is usually on this same computer, and needs the cores first.
SECONDS_TO_DRAW = 0.12


def show_side_by_side(work: PageFits) -> None:
    scene, overlays, comparison = work.scene, work.overlays, work.comparison

    def ticks() -> str:
        return packed([scene.tick(work.descent, alpha) for alpha in watched(work.alphas)])

    def whole() -> Json:
        return scene.run(comparison, overlays, playable=True)

    def current() -> tuple[str, bool]:
        first = None if comparison.deferred.made else opening_of(work.problem, work.descent)
        run = scene.opening(compare(work.problem, first), overlays) if first else whole()
        return packed(scene.tick(work.descent, comparison.alpha) | {"run": run}), bool(first)

    notes, (run_key, sweep_key) = work.choices.notes, _keys(work)
    shown, unfinished = remember("current", run_key, current)
    data = {
        "stage": remember(
            "stage", (scene, overlays, notes), lambda: packed(scene.stage(overlays, notes))
        ),
        "ticks": remember("ticks", (scene, work.descent.rule), ticks),
        "current": shown,
        "runKey": run_key,
        "sweepKey": sweep_key,
        "modelKey": _model_key(work),
        "sketch": sketch_of(work),
        "automatic": work.descent.alpha is None,
        "moved": work.descent.start is not None,
        "pins": [pin_text(pin) for pin in work.choices["pins"]],
        "switches": {name: workspace().view.get(name) == "1" for name in SWITCHES},
        "answered": _answered()[-1],
    }
    mount("player", "player", data, lambda sent: _obey(work, sent))
    with st.container(key="parcel-run"):
        if unfinished:
            _mount_parcel(
                "run", run_key, remember("whole run", run_key, lambda: packed(whole()), 1)
            )
    _send("frames", run_key, "frames", lambda: scene.frames(comparison))


def send_sweep(work: PageFits) -> None:
    """After the page, since only a drag needs these runs."""
    scene, overlays = work.scene, work.overlays

    def runs() -> list[Json]:
        for _ in watched(range(0 if crowded(visit()) else 12)):
            time.sleep(SECONDS_TO_DRAW / 12)
        return [scene.run(c, overlays, playable=False) for c in watched(work.sweep())]

    if work.can_sweep:
        _send("sweep", _keys(work)[1], "alpha", runs)
    st.session_state.pop("cues", None)


def send_standing(work: PageFits) -> None:
    """Last of all, so that it holds up nothing."""
    found = work.held_out
    content = packed({"text": standing_line(found), "standing": standing_of(found)})
    with st.container(key="parcel-standing"):
        _mount_parcel("standing", _model_key(work), content)


def _mount_parcel(name: str, key: str, content: str) -> None:
    mount("parcel", f"{name} parcel", {"name": name, "key": key, "content": content})


def _model_key(work: PageFits) -> str:
    return remember("model key", work.problem, lambda: uuid4().hex)


def _send(name: str, key: str, cue: str, make: Callable[[], list[Json]]) -> None:
    """A parcel for the player. A busy server makes it only after the action that is its cue."""
    state = st.session_state
    with st.container(key=f"parcel-{name}"):
        if remembered(name, key) or cue in state.get("cues", ()) or not crowded(visit()):
            _mount_parcel(name, key, remember(name, key, lambda: packed(make()), keep=1))


def _keys(work: PageFits) -> tuple[str, str]:
    """Names for all that the run and the sweep depend on, so that no stale parcel is taken."""
    view = (work.scene, work.overlays)
    return (
        remember("run key", (view, work.comparison), lambda: uuid4().hex),
        remember("sweep key", (view, work.sweep_key), lambda: uuid4().hex),
    )


def _answered() -> list[int]:
    """The last action's serial number, in a list that can be changed without asking Streamlit."""
    answered: list[int] = st.session_state.setdefault("answered", [0])
    return answered


def _obey(work: PageFits, sent: list[dict[str, Any]]) -> None:
    """The player sends each action until it is answered, so none is lost and none is done twice.

    Any look at the session may end this run for a newer one, so an action counts only once done.
    """
    answered = _answered()
    for action in sent:
        if action["serial"] > answered[-1]:
            st.session_state.setdefault("cues", set()).add(action["type"])
            if work.choices.key in workspace().tables:
                with suppress(Refusal):  # The page is about to say why there is no fit.
                    _act(work, choices_for(work.choices.page, work.choices.key), action)
            answered[-1] = action["serial"]


def _act(shown: PageFits, choices: Choices, action: dict[str, Any]) -> None:
    """`choices` may be newer than what is `shown`: α may have been typed just before the click."""
    match action["type"]:
        case "alpha":
            choose(choices, alpha=action["alpha"] and float(action["alpha"]))
        case "switch" if action["name"] in SWITCHES:
            do(actions.look, action["name"], "1" if action["on"] else "")
        case "fix":
            for comparison in (shown.comparison, *(shown.sweep() if shown.swept else ())):
                fixes = {fix_label(fix, shown.problem): fix for fix in comparison.fixes}
                if comparison.alpha == action["alpha"] and action["label"] in fixes:
                    do(actions.apply_fix, choices.page, choices.key, fixes[action["label"]])
                    break
        case "remedy":
            apply_remedy(choices, shown.scene.doubts, action)
        case "start":
            start, axes = (
                shown.descent.origin(shown.problem.coordinates.size),
                list(shown.scene.landscape.axes),
            )
            start[axes] = action["point"][: len(axes)]
            choose(choices, start=tuple(start.tolist()))
        case "draw":
            toggle_drawing(shown, choices)
        case "point":
            draw_point(shown, action)
        case "origin":
            choose(choices, start=None)
        case "turn":
            choose(choices, turns=(choices["turns"] + 1) % 4)
        case "axes":
            choose(choices, axes=tuple(action["axes"]))
        case "pin" | "ladder":
            _pin(choices, action["type"] == "ladder")
        case "unpin":
            kept = (pin for pin in choices["pins"] if pin_text(pin) not in action["pins"])
            choose(choices, pins=tuple(kept))


def _pin(choices: Choices, ladder: bool) -> None:
    problem, descent = problem_of(choices), choices.descent
    alphas = classic_alphas(problem) if ladder else [problem.forecast.alpha_for(descent)]
    added = (Pin(problem.scaling, replace(descent, alpha=alpha)) for alpha in alphas)
    pins = tuple(dict.fromkeys([*choices["pins"], *added]))
    if len(pins) > MOST_PINS:
        do(actions.say, f"There is room for {MOST_PINS} pins. Remove some first.")
    else:
        choose(choices, pins=pins)
