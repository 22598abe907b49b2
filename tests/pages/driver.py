"""Pages under AppTest, with a look at what they send to the browser."""

import html
import json

from streamlit.testing.v1 import AppTest

from tests.support import ROOT
from thetalab.ui.workspace.actions import look


def visit(name, app=None, **query):
    app = app or AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
    app.switch_page(f"pages/{name}.py" if name else "app.py")
    app.query_params = query
    return rerun(app)


def rerun(changed):
    app = changed.run()
    assert not app.exception
    return app


def control(app, name):
    return app.get_by_key(f"control {name}")


def choose(app, **values):
    for name, value in values.items():
        rerun(control(app, name).set_value(value))


def upload(app, content, name="mine.csv"):
    content = content.encode() if isinstance(content, str) else content
    rerun(app.sidebar.file_uploader[0].upload(name, content))


def views(app, kind):
    sent = (json.loads(element.proto.json) for element in app.get("bidi_component"))
    return [data for data in sent if data["view"] == kind]


def player(app):
    (data,) = views(app, "player")
    sent = {name: json.loads(data[name]) for name in ("stage", "ticks", "current")}
    sent["current"]["run"] = parcel(app, "run") or sent["current"]["run"]
    return sent


def parcel(app, name):
    """What the player was sent after the page, if it is for what the player shows."""
    key = views(app, "player")[0][{"sweep": "sweepKey", "standing": "modelKey"}.get(name, "runKey")]
    found = [data for data in views(app, "parcel") if (data["name"], data["key"]) == (name, key)]
    return json.loads(found[0]["content"]) if found else []


def verdict(app):
    return player(app)["current"]["run"]["verdict"]


def text(app):
    """The page's notices and remarks."""
    bodies = (element.proto.body for element in app.get("html"))
    notes = [note["text"] for view in views(app, "notes") for note in view["notes"]]
    notes += [f"{view['headline']}. {' '.join(view['lines'])}" for view in views(app, "answer")]
    return " ".join([*(html.unescape(b) for b in bodies if not b.startswith("<style")), *notes])


def workspace(app):
    return app.session_state["visit"].work


def open_tab(app, label):
    """As a click on it does, which AppTest cannot make."""
    name = f"{app.session_state['trail'].title} tab"
    slug = label.casefold().replace(",", "").replace(" ", "-")
    app.session_state["visit"].work = look(workspace(app), name, slug)
    return rerun(app)


def evaluate(app, tab="Suggestions"):
    return open_tab(visit("evaluate", app), tab)


def open_panel(app, name):
    app.session_state[f"panel {name}"] = True
    return rerun(app)


def in_panel(app, name, **values):
    """AppTest forgets at each run that a popover is open."""
    for label, value in values.items():
        changed = control(open_panel(app, name), label.replace("_", " ")).set_value(value)
        app.session_state[f"panel {name}"] = True
        rerun(changed)


def add_term(app, kind, **parts):
    in_panel(app, "terms", term_kind=kind, **parts)
    return press(open_panel(app, "terms"), "Add")


def press(app, start):
    return rerun(next(b for b in app.button if b.label.startswith(start)).click())
