"""Points drawn on a chart are edits of an ordinary table."""

from functools import cache

import pytest
from pytest import approx

from thetalab.core import Problem
from thetalab.files.table import read_table
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.arrivals import settle
from thetalab.ui.workspace.choices import Choices, Contents
from thetalab.ui.workspace.drawing import Stroke, draw, start_drawing
from thetalab.ui.workspace.state import LINEAR, LOGISTIC, File, Workspace


@cache
def read(file, reading):
    return Contents(read_table(file.content, reading))


def choices_in(space, page):
    table = space.tables[key := space.key_for(page)]
    return Choices(page, key, table, read(table.file, table.reading))


def drawn(space, page, *strokes):
    for stroke in strokes:
        space = draw(space, choices_in(space, page), stroke, read)
    return space


def fitted(space, page):
    choices = choices_in(space, page)
    return Problem.of(choices.dataset, choices.recipe)


@pytest.mark.parametrize(
    "content", [b"x,y\n1,1.5\n2,9.5\n3,7\n", b"A title\nx;y\n1;1,5\n2;9,5\n3;7\n"]
)
def test_points_are_added_moved_and_removed_in_a_copy_and_undone(content):
    space = settle(actions.upload(Workspace(), File("mine.csv", content)), read)
    _, second, third = fitted(space, LINEAR).design.data.row_numbers.tolist()
    strokes = (
        Stroke(None, {"x": 4.125, "y": 7.75}),
        Stroke(second, {"x": 2.5, "y": 4.5}),
        Stroke(third, {}),
    )
    after = drawn(space, LINEAR, *strokes)
    assert fitted(after, LINEAR).exact_theta == approx([-0.5, 2])
    assert [t.file.content == content for t in after.own.values()] == [True, False]
    assert fitted(actions.undo(after), LINEAR).design.m == 4


def test_a_third_class_makes_softmax_and_the_last_of_two_cannot_go():
    space = start_drawing(Workspace(), LOGISTIC, read)
    three = drawn(space, LOGISTIC, Stroke(None, {"x1": 1, "x2": 1}, "C"))
    assert fitted(three, LOGISTIC).design.output_names == ("A", "B", "C")
    emptied = drawn(space, LOGISTIC, Stroke(2, {}), Stroke(3, {}))
    assert fitted(emptied, LOGISTIC).design.m == 3 and "nothing to fit" in emptied.messages[0][0]
