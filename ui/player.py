"""The verdict and the two methods side by side: what the player is sent, and what it may ask."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from uuid import uuid4

import streamlit as st

from core.sweep import classic_alphas
from core.watching import watched
from present.scene import Json

from .address import MOST_PINS
from .browser import mount, packed
from .choices import Pin
from .crowd import crowded
from .memory import remember, remembered
from .notes import apply_fix, apply_remedy
from .page import complain
from .work import Work

# The browser is usually on this same computer, and needs the cores first.
SECONDS_TO_DRAW = 0.12


def show_side_by_side(work: Work) -> None:
    scene, overlays, comparison = work.scene, work.overlays, work.comparison

    def ticks() -> str:
        return packed([scene.tick(work.descent, alpha) for alpha in watched(work.alphas)])

    def current() -> str:
        tick: Json = scene.tick(work.descent, comparison.alpha)
        return packed(tick | {"run": scene.run(comparison, overlays, playable=True)})

    notes, (run_key, sweep_key) = work.choices.notes, _keys(work)
    data = {
        "stage": remember(
            "stage", (scene, overlays, notes), lambda: packed(scene.stage(overlays, notes))
        ),
        "ticks": remember("ticks", (scene, work.descent.rule), ticks),
        "current": remember("current", run_key, current),
        "runKey": run_key,
        "sweepKey": sweep_key,
        "automatic": work.descent.alpha is None,
        "moved": work.descent.start is not None,
        "answered": st.session_state.get("answered", 0),
    }
    mount("player", "player", data, lambda action: _act(work, action))
    _send("frames", run_key, "frames", lambda: scene.frames(comparison))


def send_sweep(work: Work) -> None:
    """Last on the page, since only a drag needs these runs."""
    scene, overlays = work.scene, work.overlays

    def runs() -> list[Json]:
        time.sleep(SECONDS_TO_DRAW)
        return [scene.run(c, overlays, playable=False) for c in watched(work.sweep())]

    if work.can_sweep:
        _send("sweep", _keys(work)[1], "alpha", runs)
    st.session_state.pop("cues", None)


def _send(name: str, key: str, cue: str, make: Callable[[], list[Json]]) -> None:
    """A parcel for the player. A busy server makes it only after the action that is its cue."""
    state = st.session_state
    with st.container(key=f"parcel-{name}"):
        if remembered(name, key) or cue in state.get("cues", ()) or not crowded(state["visitor"]):
            content = remember(name, key, lambda: packed(make()), keep=1)
            mount("parcel", f"{name} parcel", {"name": name, "key": key, "content": content})


def _keys(work: Work) -> tuple[str, str]:
    """Names for all that the run and the sweep depend on, so that no stale parcel is taken."""
    view = (work.scene, work.overlays)
    return (
        remember("run key", (view, work.comparison), lambda: uuid4().hex),
        remember("sweep key", (view, work.sweep_key), lambda: uuid4().hex),
    )


def _act(work: Work, action: dict[str, Any]) -> None:
    """Every action carries the α on the screen, since Streamlit may skip all but the last."""
    choices = work.choices
    st.session_state["answered"] = action["serial"]
    st.session_state.setdefault("cues", set()).add(action["type"])
    if (alpha := float(action["alpha"])) != work.comparison.alpha or action["type"] == "alpha":
        choices.update(alpha=alpha)
    shown = replace(work.descent, alpha=alpha)
    match action["type"]:
        case "automatic":
            choices.update(alpha=None)
        case "fix":
            for comparison in (work.comparison, *(work.sweep() if work.swept else ())):
                if comparison.alpha == alpha and action["index"] < len(comparison.fixes):
                    apply_fix(choices, comparison.fixes[action["index"]])
                    break
        case "remedy":
            apply_remedy(choices, work.scene.doubts, action)
        case "start":
            start = shown.origin(work.problem)
            axes = list(work.scene.landscape.axes)
            start[axes] = action["point"][: len(axes)]
            choices.update(start=tuple(start.tolist()))
        case "origin":
            choices.update(start=None)
        case "turn":
            choices.update(turns=(choices["turns"] + 1) % 4)
        case "axes":
            choices.update(axes=tuple(action["axes"]))
        case "pin" | "ladder":
            alphas = [alpha] if action["type"] == "pin" else classic_alphas(work.problem)
            added = (Pin(work.problem.scaling, replace(shown, alpha=a)) for a in alphas)
            pins = tuple(dict.fromkeys([*choices["pins"], *added]))
            if len(pins) > MOST_PINS:
                complain(f"There is room for {MOST_PINS} pins. Remove some first.")
            else:
                choices.update(pins=pins)
        case "unpin":
            kept = (pin for k, pin in enumerate(choices["pins"]) if k not in action["pins"])
            choices.update(pins=tuple(kept))
