"""Any sequence of actions, against a plain record of what the visitor has done."""

import io
from dataclasses import replace
from functools import cache

import pandas as pd
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from thetalab.core.comparison.fixes import Fix
from thetalab.files.grid import Grid
from thetalab.files.table import read_table
from thetalab.present.words.reading import cell_texts
from thetalab.ui.workspace import actions, links
from thetalab.ui.workspace.arrivals import settle
from thetalab.ui.workspace.choices import DEFAULTS, Choices, Contents
from thetalab.ui.workspace.state import HOMEWORK, LINEAR, POLYNOMIAL, File, Workspace


@cache
def read(file, reading):
    return Contents(read_table(file.content, reading))


def choices_of(space, page=LINEAR):
    table = space.tables[key := space.key_for(page)]
    return Choices(page, key, table, read(table.file, table.reading))


def rows_of(number, fixed=False):
    """Tables with the same names and no row in common. The fixed copy differs in its last cell."""
    return [(1000 * number + k, k * k % 11 + 100 * number + (fixed and k == 7)) for k in range(8)]


def upload_of(number, fixed=False, typed=False):
    text = "x,y\n" + "".join(f"{x},{y}\n" for x, y in rows_of(number, fixed))
    return File(f"{number}{' fixed' * fixed}.csv", text.encode(), typed=typed)


def workbook(name, second):
    with pd.ExcelWriter(stream := io.BytesIO()) as book:
        for sheet, rows in (("First", rows_of(1)), ("Second", second)):
            pd.DataFrame(rows, columns=["x", "y"]).to_excel(book, sheet_name=sheet, index=False)
    return File(name, stream.getvalue())


class Visitor(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.space, self.count = Workspace(), 0
        self.records = {}
        self.do(actions.upload, upload_of(0))
        self.records[self.key] = self.fresh(0)

    def fresh(self, number):
        return {"rows": rows_of(number), "out": set(), "ridge": 0.0, "from": number}

    @property
    def key(self):
        return self.space.current

    def do(self, action, *arguments, **changes):
        self.space = settle(action(self.space, *arguments, **changes), read)

    def undone(self, action, *arguments, **changes):
        """An undoable action leaves no trace once undone, and α typed in between stays."""
        before = self.space
        self.do(action, *arguments, **changes)
        if self.space.history != before.history:
            assert actions.undo(self.space).tables == before.tables
            if self.key == before.current:
                typed = actions.choose(self.space, LINEAR, self.key, alpha=0.123)
                assert choices_of(actions.undo(typed))["alpha"] == 0.123

    @rule(typed=st.booleans())
    def add_an_unrelated_table(self, typed):
        self.count += 1
        self.do(actions.upload, upload_of(self.count, typed=typed))
        self.records[self.key] = self.fresh(self.count) | ({"from": None} if typed else {})

    @precondition(lambda self: self.records[self.key]["from"] is not None)
    @rule()
    def upload_a_corrected_copy(self):
        record = self.records.pop(self.key)
        if not choices_of(self.space).table.file.name.endswith("fixed.csv"):
            self.records[self.key] = record | {"from": None}
        rows = rows_of(record["from"], fixed=True)
        self.undone(actions.upload, upload_of(record["from"], fixed=True))
        same = {row for row in record["out"] if rows[row - 2] == record["rows"][row - 2]}
        self.records[self.key] = record | {"rows": rows, "out": same}

    @rule(content=st.sampled_from([b"", b"x,y\n1,2,3\n4,5\n6,7\n"]))
    def upload_a_bad_file_and_dismiss_it(self, content):
        self.do(actions.upload, File("bad.csv", content))
        assert "bad.csv" in self.space.refused[1]
        self.do(actions.dismiss, "refused")

    @rule(data=st.data())
    def pick(self, data):
        self.do(actions.pick, list(self.records)[data.draw(st.integers(0, len(self.records) - 1))])

    @rule(row=st.integers(6, 9))
    def exclude(self, row):
        self.undone(actions.amend, self.key, "the exclusion", excluded=(row,))
        self.records[self.key]["out"] = self.records[self.key]["out"] | {row}

    @rule()
    def put_back(self):
        self.undone(actions.reread, self.key, excluded=())
        self.records[self.key]["out"] = set()

    @rule()
    def try_a_reading_that_fails(self):
        self.do(actions.reread, self.key, header=40)

    @rule(place=st.integers(0, 3), value=st.integers(0, 99))
    def edit(self, place, value):
        choices, record = choices_of(self.space), self.records[self.key]
        grid = Grid(choices.table.file.content, choices.contents.read)
        content, reading = grid.edited({place: {"y": str(value)}}, (), (), choices.table.reading)
        self.undone(actions.edit, self.key, File("edited", content, typed=True), reading)
        rows = [(x, value if k == place else y) for k, (x, y) in enumerate(record["rows"])]
        self.records[self.key] = record | {"rows": rows, "from": None}

    @rule(ridge=st.sampled_from([0.0, 1.0, 5.0]))
    def press_a_fix(self, ridge):
        self.undone(actions.apply_fix, LINEAR, self.key, Fix("ridge", {"ridge": ridge}))
        self.records[self.key]["ridge"] = ridge

    @rule(page=st.sampled_from([LINEAR, POLYNOMIAL]), steps=st.integers(1, 9))
    def step_away_and_back(self, page, steps):
        before = choices_of(self.space, page)
        address = links.address_of(before)
        self.do(actions.choose, page, self.key, steps=steps, degree=1 + 2 * page.curved)
        self.do(links.follow, page, address, read, returning=True)
        assert all(choices_of(self.space, page)[name] == before[name] for name in DEFAULTS)

    @rule()
    def follow_a_lessons_link_from_homework(self):
        page, key = HOMEWORK["linear"], self.key
        self.do(actions.choose, page, key, alpha=0.01)
        self.do(links.follow, LINEAR, {"data": ["houses"], "alpha": ["2"]}, read)
        assert (self.space.key_for(page), choices_of(self.space, page)["alpha"]) == (key, 0.01)
        self.do(actions.pick, key)

    @invariant()
    def every_table_is_as_the_visitor_left_it(self):
        assert self.space.own.keys() == self.records.keys()
        for key, record in self.records.items():
            choices = choices_of(replace(self.space, current=key))
            columns = (map(int, cell_texts(choices.dataset[name])) for name in "xy")
            kept = [
                row for number, row in enumerate(record["rows"], 2) if number not in record["out"]
            ]
            assert list(zip(*columns, strict=True)) == kept
            assert choices["ridge"] == record["ridge"]
        assert not any("damaged" in text for text, _ in self.space.messages)


TestVisitor = Visitor.TestCase
TestVisitor.settings = settings(max_examples=30, stateful_step_count=20)


def after(space, action, *arguments, **changes):
    return settle(action(space, *arguments, **changes), read)


def on_the_second_sheet():
    space = after(Workspace(), actions.upload, workbook("book.xlsx", rows_of(2)))
    space = after(space, actions.amend, space.current, "the exclusion", excluded=(2,))
    return after(space, actions.reread, space.current, sheet="Second")


def test_each_sheet_keeps_its_own_exclusions_and_choices():
    space = on_the_second_sheet()
    assert len(choices_of(space).dataset) == 8
    space = actions.choose(space, LINEAR, space.current, ridge=3.0)
    first = choices_of(after(space, actions.reread, space.current, sheet=None))
    assert (len(first.dataset), first["ridge"]) == (7, 0)


def test_a_corrected_workbook_keeps_its_sheet_and_says_what_else():
    space = on_the_second_sheet()
    space = after(space, actions.reread, space.current, missing=("201",), categories=("x",))
    space = after(space, actions.upload, workbook("other name.xlsx", rows_of(2, fixed=True)))
    assert cell_texts(choices_of(space).dataset["y"])[:3] == ["200", "", "204"]
    assert "keeps sheet “Second”, 201 as missing and x as categories" in space.messages[-1][0]


def test_an_unrelated_table_under_the_same_file_name_inherits_nothing():
    space = after(Workspace(), actions.upload, upload_of(1))
    space = actions.choose(space, LINEAR, space.current, ridge=3.0)
    space = after(space, actions.upload, File("1.csv", upload_of(2).content))
    assert (choices_of(space)["ridge"], len(space.own)) == (0, 2)


def test_the_wrong_file_does_not_use_up_a_link():
    theirs = after(Workspace(), actions.upload, upload_of(1))
    address = links.address_of(choices_of(actions.choose(theirs, LINEAR, theirs.current, steps=7)))
    space = links.follow(Workspace(), LINEAR, address, read)
    space = after(space, actions.upload, File("wrong.csv", b"a,b\n1,2\n2,5\n"))
    assert space.link and choices_of(space)["steps"] is None
    space = after(space, actions.upload, upload_of(1))
    assert not space.link and choices_of(space)["steps"] == 7


def test_editing_a_table_with_no_header_keeps_its_target_and_takes_a_decimal_comma():
    space = after(
        Workspace(), actions.upload, File("t.txt", b"A short title\n1 2.5\n2 3\n3 5\n4 4\n")
    )
    space = actions.choose(space, LINEAR, space.current, target="column 1")
    choices = choices_of(space)
    grid = Grid(choices.table.file.content, choices.contents.read)
    added = [{"column 1": "9", "column 2": "1"}]
    content, reading = grid.edited({1: {"column 2": "6,5"}}, [2], added, choices.table.reading)
    edited = choices_of(after(space, actions.edit, space.current, File("e", content), reading))
    assert edited["target"] == "column 1"
    assert cell_texts(edited.dataset["column 2"]) == ["2.5", "6.5", "4", "1"]


def test_past_its_budget_a_workspace_closes_old_uploads_and_never_a_typed_table(monkeypatch):
    monkeypatch.setattr("thetalab.ui.workspace.arrivals.MOST_BYTES", 200)
    space = Workspace()
    for number in (1, 2, 3):
        space = after(space, actions.upload, upload_of(number, typed=number == 1))
    assert [table.file.name for table in space.own.values()] == ["1.csv", "3.csv"]
    assert "2.csv was closed" in space.messages[-1][0]


def test_decimal_commas_typed_among_whole_numbers_are_read_as_an_upload_of_them_is():
    space = after(Workspace(), actions.upload, File("t", b"x,y\n1,1\n2,2\n3,4\n", typed=True))
    choices = choices_of(space)
    typed = {place: {"y": text} for place, text in enumerate(["2,5", "3,125", "4,5"])}
    grid = Grid(choices.table.file.content, choices.contents.read)
    content, reading = grid.edited(typed, [], [], choices.table.reading)
    edited = choices_of(after(space, actions.edit, space.current, File("t", content), reading))
    assert edited.dataset["y"].values.tolist() == [2.5, 3.125, 4.5]


def test_back_changes_neither_the_sheet_nor_the_excluded_rows():
    space = after(Workspace(), actions.upload, workbook("b.xlsx", rows_of(2)))
    for change in ({"sheet": "Second"}, {"excluded": (3,)}):
        earlier = links.address_of(choices_of(space))
        space = after(space, actions.reread, space.current, **change)
        back = links.follow(space, LINEAR, earlier, read, returning=True)
        assert choices_of(back).table.reading == choices_of(space).table.reading


def test_homework_keeps_an_upload_when_a_lesson_leads_elsewhere():
    space = actions.open_page(after(Workspace(), actions.upload, upload_of(1)), HOMEWORK["linear"])
    space = links.follow(space, LINEAR, {"data": ["houses"]}, read)
    assert choices_of(space, HOMEWORK["linear"]).table.file.name == "1.csv"
