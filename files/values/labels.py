"""A column of words as levels. Spellings that differ in case, spacing or Unicode form are one."""

import re
import unicodedata
from collections.abc import Collection, Mapping

import numpy as np

from thetalab.core.base import Indices
from thetalab.core.data import Labels
from thetalab.files.base.markers import is_nothing

INVISIBLE = re.compile(r"[\u200b\u200e\u200f\ufeff\xad]")
SYNONYMS = dict.fromkeys(("y", "yes", "true", "t", "1"), "yes") | dict.fromkeys(
    ("n", "no", "false", "f", "0"), "no"
)


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())


def label_key(text: str) -> str:
    return unicodedata.normalize("NFKC", tidy(text)).casefold()


def _level_key(cell: str, absent: Collection[str]) -> str:
    """Empty for a gap."""
    key = label_key(cell)
    return "" if is_nothing(key) or key in absent else key.rstrip(".")


def labels_of(codes: Indices, cells: list[str], absent: Collection[str], gappy: bool) -> Labels:
    """`cells` are the distinct texts. `gappy` says that the file's numbers have gaps too."""
    counts = np.bincount(codes, minlength=len(cells))
    keys = [_level_key(cell, absent) for cell in cells]
    answers = set(keys) - {"", "na"}
    yes_or_no = answers <= SYNONYMS.keys() and len({SYNONYMS[key] for key in answers}) == 2
    if yes_or_no:
        keys = [SYNONYMS.get(key, "") for key in keys]
    elif gappy and len(answers) == 2 and counts[np.equal(keys, "na")].sum() < 0.1 * len(codes):
        # A rare NA beside male and female, in a file with other gaps, is no third kind.
        keys = ["" if key == "na" else key for key in keys]
    spelling: dict[str, str] = {}
    for index in np.argsort(-counts, kind="stable").tolist():
        spelling.setdefault(keys[index], tidy(cells[index]))
    present = [index for index, key in enumerate(keys) if key and counts[index]]
    position = np.full(len(cells), -1)
    position[present] = np.arange(len(present))
    return Labels.of(position[codes], (spelling[keys[index]] for index in present))


def known_labels(
    codes: Indices, cells: list[str], absent: Collection[str], spellings: Mapping[str, str]
) -> Labels:
    """Cells as a model's levels, given the level of each known spelling. Others stay as written."""
    known = {_level_key(text, ()): level for text, level in spellings.items()}
    if known.keys() <= SYNONYMS.keys():
        meaning = {SYNONYMS[key]: level for key, level in known.items()}
        known = {key: meaning[word] for key, word in SYNONYMS.items() if word in meaning} | known
    keys = [_level_key(cell, absent) for cell in cells]
    keys = ["" if key == "na" and key not in known else key for key in keys]
    present = [index for index, key in enumerate(keys) if key]
    position = np.full(len(cells), -1)
    position[present] = np.arange(len(present))
    numbered = {_number_key(key): level for key, level in known.items()}

    def level(cell: str, key: str) -> str:
        # Levels that differ only in case or spacing, as a DataFrame's may, stay apart.
        return spellings.get(cell) or known.get(key) or numbered.get(_number_key(key), tidy(cell))

    return Labels.of(position[codes], (level(cells[k], keys[k]) for k in present))


def _number_key(key: str) -> str:
    """2.0 is the level 2."""
    return re.sub(r"^(-?\d+)\.0+$", r"\1", key)
