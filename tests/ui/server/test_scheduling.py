from collections import deque

import pytest

from tests.pages.driver import parcel, player, rerun, verdict, visit
from thetalab.ui.server import scheduling as crowd


def test_the_sliders_runs_wait_while_another_visitor_is_served(monkeypatch):
    monkeypatch.setattr(crowd, "_queued", deque())
    with crowd.serving(object()):
        app = visit("linear")
    assert verdict(app) == "agree" and not parcel(app, "sweep")
    assert len(parcel(rerun(app), "sweep")) == len(player(app)["ticks"])


def test_a_class_stays_a_crowd_between_its_requests(monkeypatch):
    monkeypatch.setattr(crowd, "_queued", deque())
    for _ in range(crowd.CLASS):
        assert not crowd.crowded(object())
        with crowd.serving(object()), crowd.serving(object()):
            pass
    assert crowd.crowded(object())


@pytest.mark.parametrize(
    ("used", "other_is_long", "pauses"), [(0, False, False), (9, True, False), (9, False, True)]
)
def test_only_long_work_gives_way_and_only_to_short_work(monkeypatch, used, other_is_long, pauses):
    slept = []
    with crowd.serving("one") as turn, crowd.serving("another") as other:
        turn.began, turn.resumed, other.long = turn.began - used, turn.resumed - 60, other_is_long

        def sleep(seconds):
            slept.append(seconds)
            other.long = True

        monkeypatch.setattr(crowd.time, "sleep", sleep)
        turn.give_way()
    assert bool(slept) == pauses
