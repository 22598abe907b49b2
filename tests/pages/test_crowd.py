from collections import deque

from tests.pages.driver import player, rerun, verdict, visit
from ui import crowd


def test_the_sliders_runs_wait_while_another_visitor_is_served(monkeypatch):
    monkeypatch.setattr(crowd, "_queued", deque())
    with crowd.serving(object()):
        app = visit("linear")
    assert verdict(app) == "agree" and not any(tick["run"] for tick in player(app)["ticks"])
    assert all(tick["run"] for tick in player(rerun(app))["ticks"])


def test_a_class_stays_a_crowd_between_its_requests(monkeypatch):
    monkeypatch.setattr(crowd, "_queued", deque())
    for _ in range(crowd.CLASS):
        assert not crowd.crowded(object())
        with crowd.serving(object()), crowd.serving(object()):
            pass
    assert crowd.crowded(object())
