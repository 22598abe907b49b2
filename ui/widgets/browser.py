"""Mounting the scripts in `web/`. They only draw what Python has worked out."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

from thetalab.present.charts.style import Figure

WEB = Path(__file__).parent.parent / "web"

# Renders overlap while the scripts load, so only the latest is drawn. None returns a clean-up,
# which Streamlit would run as soon as a newer render began.
LOADER = """
export default async function (component) {
  const { scripts, plotly, view } = component.data, parent = component.parentElement;
  const address = (path) => new URL(`component/${path}`, document.baseURI).href;
  parent.latestRender = component;
  const loading = import(address(`${scripts}/plot.js`))
    .then((plot) => plot.load(address(`${plotly}/plotly.min.js`)));
  const module = await import(address(`${scripts}/${view}.js`));
  if (module.plots) await loading;
  else loading.catch(() => {});
  if (parent.latestRender === component && parent.isConnected) await module.default(component);
}
"""


def _serve(folder: Path, version: str) -> str:
    """Serve a folder from this server. Browsers cache it, so its name changes with its content."""
    return declare_component(hashlib.sha256(version.encode()).hexdigest()[:10], path=folder).name


_FOLDERS = {
    "scripts": _serve(WEB, "".join(f.read_text("utf-8") for f in sorted(WEB.glob("*.js")))),
    "plotly": _serve(Path(plotly.__file__).parent / "package_data", plotly.__version__),
}
_component = st.components.v2.component("view", js=LOADER, isolate_styles=False)


def packed(value: Any) -> str:
    """Compact JSON. As text it is cheap to resend, and the script can see that it is unchanged."""
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


def mount(
    view: str, key: str, data: dict[str, Any], act: Callable[[Any], None] | None = None
) -> None:
    """Show `web/<view>.js`. What it sends back goes to `act` before the next rerun."""

    def receive() -> None:
        # An action can arrive after a run that was cut short has dropped its sender's state.
        if act and (action := st.session_state.get(key, {}).get("action")):
            act(action)

    _component(key=key, data={"view": view, **_FOLDERS, **data}, on_action_change=receive)


def chart(
    key: str,
    title: str,
    figure: Figure,
    height: int = 320,
    act: Callable[[Any], None] | None = None,
) -> None:
    mount("chart", key, {"title": title, "figure": packed(figure), "height": height}, act)
