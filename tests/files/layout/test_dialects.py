"""A table written in a random dialect reads back the same."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from thetalab.core import Refusal
from thetalab.files.base.arrow import text_at
from thetalab.files.layout.body import QUICK_GAPS, Body
from thetalab.files.table import read_table
from thetalab.present.words.reading import cell_texts

WORDS = ["north", "south east", "a, b", "c; d", 'say "hi"', "Zürich", "x|y"]


def written(value, decimal, group, money):
    text = f"{abs(value):,.2f}".translate(str.maketrans({",": group, ".": decimal}))
    text = money.format(text)
    return text if value >= 0 else f"({text})" if money != "{}" else f"-{text}"


@settings(max_examples=300)
@given(
    seed=st.integers(0, 10**6),
    rows=st.sampled_from([4, 12, 200]),
    width=st.integers(2, 5),
    separator=st.sampled_from(",;\t|"),
    marks=st.sampled_from(
        [(".", ""), (".", ","), (".", "'"), (",", ""), (",", "."), (",", "\xa0")]
    ),
    money=st.sampled_from(["{}", "{}", "${}", "{} €"]),
    gap=st.sampled_from(["", "NA", "#N/A", "?"]),
    above=st.sampled_from(["", "", "Report\n\n", "# made by someone\n", "\n\n"]),
    below=st.sampled_from(["", "\n\n", "\nSource: somewhere\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ending=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    header=st.booleans(),
    labelled=st.booleans(),
)
def test_round_trip(
    seed,
    rows,
    width,
    separator,
    marks,
    money,
    gap,
    above,
    below,
    quoting,
    ending,
    encoding,
    header,
    labelled,
):
    random = np.random.default_rng(seed)
    numbers = (random.normal(size=(rows, width)) * 10.0 ** random.integers(0, 6, width)).round(2)
    numbers[random.integers(1, rows), 1] = np.nan
    words = random.choice(WORDS, rows).tolist()
    names = [f"col {letter}" for letter in "abcdef"[: width + labelled]]
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter=separator, quoting=quoting, lineterminator="\n")
    writer.writerows([names] * header)
    for row, word in zip(numbers, words, strict=True):
        cells = [gap if np.isnan(value) else written(value, *marks, money) for value in row]
        writer.writerow(cells + [word] * labelled)
    dataset = read_table(
        (above + stream.getvalue() + below).replace("\n", ending).encode(encoding)
    ).dataset
    columns = list(dataset.columns.values())
    assert list(dataset.columns) == (
        names if header else [f"column {j + 1}" for j in range(len(names))]
    )
    np.testing.assert_array_equal(np.column_stack([c.values for c in columns[:width]]), numbers)
    assert not labelled or cell_texts(columns[-1]) == words


@settings(max_examples=400)
@given(st.text('0123456789,;.\t |"\n\r-$%(/:#aNé', max_size=80) | st.binary(max_size=60))
def test_any_bytes_give_a_table_or_a_refusal(content):
    try:
        dataset = read_table(content.encode() if isinstance(content, str) else content).dataset
    except Refusal as refusal:
        assert str(refusal).endswith((".", "?"))
    else:
        assert all(len(cell_texts(column)) == len(dataset) for column in dataset.columns.values())


CELLS = [
    "1",
    "-2.5",
    "3,5",
    " 4 ",
    "1e3",
    "",
    "NA",
    "?",
    "a b",
    "é",
    '"5"',
    '"x;y"',
    '"a""b"',
    '6"',
]


@settings(max_examples=300)
@given(
    rows=st.lists(
        st.lists(st.sampled_from(CELLS), min_size=3, max_size=3) | st.just([]), max_size=6
    ),
    plain=st.sets(st.integers(0, 2)),
    decimal=st.sampled_from(".,"),
    ending=st.sampled_from(["\n", "\r\n"]),
)
def test_both_parsers_split_a_rectangle_alike(rows, plain, decimal, ending):
    def cells(raws):
        texts = (text_at(raw, np.arange(len(raw))) for raw in raws)
        return [["" if cell in QUICK_GAPS else cell for cell in column] for column in texts]

    text = ending.join(map(";".join, [["7", "8", "9"], *rows])) + ending
    body = Body(text.encode(), 0, 1, "semicolon")
    assert cells(body.rectangular(3, plain, decimal)) == cells(body.ragged(3, plain, decimal))


@pytest.mark.parametrize("last", ['"5', '"5\n8,9\n', '"five\n8,9\n', '"5\n6,7'])
def test_a_quote_that_is_never_closed_swallows_no_rows(last):
    with pytest.raises(Refusal, match="row 202 is never closed"):
        read_table(("x,y\n" + "1,2\n3,4\n" * 100 + f"4,{last}").encode())
