"""The verdict and the two methods side by side: what the player is sent, and what it may ask."""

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
from .memory import remember
from .notes import apply_fix, apply_remedy
from .page import complain
from .work import Work


def show_side_by_side(work: Work) -> None:
    scene, overlays, comparison = work.scene, work.overlays, work.comparison

    def ticks() -> str:
        return packed([scene.tick(work.descent, alpha) for alpha in work.alphas])

    def current() -> str:
        tick: Json = scene.tick(work.descent, comparison.alpha)
        return packed(tick | {"run": scene.run(comparison, overlays, playable=True)})

    setting, notes = (scene, overlays), work.choices.notes
    data = {
        "stage": remember("stage", (setting, notes), lambda: packed(scene.stage(overlays, notes))),
        "ticks": remember("ticks", (scene, work.descent.rule), ticks),
        "setting": _setting(work),
        "current": remember("current", (setting, comparison), current),
        "automatic": work.descent.alpha is None,
        "moved": work.descent.start is not None,
        "answered": st.session_state.get("answered", 0),
    }
    mount("player", "player", data, lambda action: _act(work, action))


def send_sweep(work: Work) -> None:
    """Last on the page, since a drag needs these runs and nothing else does."""
    scene, overlays, setting = work.scene, work.overlays, _setting(work)

    def runs() -> str:
        return packed([scene.run(c, overlays, playable=False) for c in watched(work.sweep())])

    if work.may_sweep:
        mount("sweep", "sweep", {"setting": setting, "runs": remember("slider", setting, runs)})


def _setting(work: Work) -> str:
    """A name for all that the slider's runs depend on, so that the player takes no stale ones."""
    return remember("setting", (work.scene, work.overlays, work.sweep_key), lambda: uuid4().hex)


def _act(work: Work, action: dict[str, Any]) -> None:
    """Every action carries the α on the screen, since Streamlit may skip all but the last."""
    choices = work.choices
    st.session_state["answered"] = action["serial"]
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
