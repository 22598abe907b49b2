from collections import deque

from tests.pages.driver import player, rerun, slider_runs, verdict, visit
from ui import crowd


def test_the_sliders_runs_wait_while_another_visitor_is_served(monkeypatch):
    monkeypatch.setattr(crowd, "_queued", deque())
    with crowd.serving(object()):
        app = visit("linear")
    assert verdict(app) == "agree" and not slider_runs(app)
    assert len(slider_runs(rerun(app))) == len(player(app)["ticks"])


def test_a_class_stays_a_crowd_between_its_requests(monkeypatch):
    monkeypatch.setattr(crowd, "_queued", deque())
    for _ in range(crowd.CLASS):
        assert not crowd.crowded(object())
        with crowd.serving(object()), crowd.serving(object()):
            pass
    assert crowd.crowded(object())


def test_only_long_work_gives_way_and_only_to_short_work(monkeypatch):
    now = crowd.time.monotonic()
    monkeypatch.setattr(crowd, "_running", [("long", now - 50), ("longer", now - 90)])
    assert not crowd.must_give_way("long")
    with crowd.serving("short"):
        assert crowd.must_give_way("long") and not crowd.must_give_way("short")
