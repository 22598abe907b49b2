"""One written number: its sign, its unit, and what its marks can mean."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from thetalab.core.data import MARKS, Decimal
from thetalab.files.base.markers import is_withheld

CURRENCY = (
    r"[A-Z]{0,2}[$¢£¤¥₠-₿฿]|Rs\.?|Rp|RM|Fr\.|kr\.?|zł|Kč|元|円|"
    r"USD|EUR|GBP|JPY|CHF|CNY|RMB|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|BRL|MXN|ZAR|KRW|RUB|HKD|SGD"
)
# kg, sq ft, /month or m2, which as a shape is m9.
UNIT = (
    r"(?:[°℃℉㎡/]|[^\W\d_²³¹¼½¾⁰-⁹])[^\d\s()-]{0,11}"
    rf"(?:\ (?:[a-z]{{2,6}}|{CURRENCY})|(?<=[mt])[239])?"
)
FOOTNOTE = re.compile(
    r"(?<=\S)(?: ?(?:[*#†‡§¶ᵃ-ᶻ¹]|\[[\w ]{1,20}\]|\([a-zA-Z]{1,2}\))){1,4}$| #.*$"
)
FORTRAN = re.compile(r"(?<=[\d.])[dD](?=[-+]\d)|(\.\d*)[dD](?=\d)")
NUMERAL = re.compile(
    rf"""(?P<before>[-+(]?)\ ?(?P<prefix>{CURRENCY}|%)?\ ?(?P<inner>[-+(]?)
    (?P<digits>[.,]?\d(?:[\d.,'\ ]*[\d.,])?)(?P<exponent>[eE][-+]?\d+)?
    (?P<early>[-)]?)\ ?(?P<suffix>{CURRENCY}|%|‰|{UNIT})?(?P<after>[-)]?)""",
    re.VERBOSE,
)
WHOLE_PRICE = re.compile(r"(?<=\d)(?:([.,])-+|/-)")
ZERO = re.compile(rf"^(?:({CURRENCY}) *-|- *({CURRENCY}))$")
PLAIN_FORMS = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # Full-width ASCII.
    **{zero + d: ord("0") + d for zero in (0x660, 0x6F0, 0x966) for d in range(10)},
    **str.maketrans("−–’‘`٫٬٪￥\xa0\u202f\u2009\u2007\u3000", "--'''.,%¥     "),
    **dict.fromkeys([0x200B, 0x200E, 0x200F, 0xFEFF]),
}


def _spelling(decimal: str, groups: str) -> re.Pattern[str]:
    # Threes as in most of the world, or twos then a three as in India.
    threes = rf"\d{{1,3}}([{groups}])\d{{3}}(?:\1\d{{3}})*"
    twos = rf"\d\d?(?:[{groups[0]}]\d\d)+[{groups[0]}]\d{{3}}"
    return re.compile(rf"(?:\d*|{threes}|{twos})(?:[{decimal}]\d*)?")


SPELLINGS: dict[Decimal, re.Pattern[str]] = {
    "point": _spelling(".", ",' "),
    "comma": _spelling(",", ".' "),
}


class Numeral(NamedTuple):
    negative: bool
    unit: str
    digits: str
    exponent: str
    fits: tuple[Decimal, ...]
    """The decimal marks under which this is a well-formed number."""
    footnote: bool

    @property
    def ambiguous(self) -> bool:
        """Like 1,234: well formed either way, with different values."""
        return len(self.fits) == 2 and ("," in self.digits or "." in self.digits)

    def mark_under(self, decimal: Decimal) -> Decimal | None:
        """The column's decimal mark, or the other if, as in 2,5, this can only be a slip for it."""
        if decimal in self.fits:
            return decimal
        return self.fits[0] if re.fullmatch(r"\d+[.,](?:\d\d?|\d{4,})", self.digits) else None

    def value(self, decimal: Decimal) -> float:
        mark = MARKS[decimal]
        size = float(re.sub(rf"[^\d{mark}]", "", self.digits).replace(mark, ".") + self.exponent)
        return -size if self.negative else size


def parse_numeral(cell: str) -> Numeral | None:
    if len(cell) > 400 or (cell.endswith("U") and is_withheld(cell)):
        return None
    # A leading apostrophe is how a spreadsheet is told to keep a number as text.
    text = cell.translate(PLAIN_FORMS).strip().removeprefix("'")
    # 120,- is a whole price, not a negative one, and $ - is an accountant's zero.
    text = ZERO.sub(r"\1\2 0", WHOLE_PRICE.sub(r"\1", text)) if "-" in text else text
    text, footnotes = FOOTNOTE.subn("", FORTRAN.sub(r"\1e", text))
    match = NUMERAL.fullmatch(text)
    if match is None:
        return None
    signs = "".join(match.group("before", "inner", "early", "after"))
    digits, exponent = match["digits"], match["exponent"] or ""
    fits = tuple(mark for mark, spelling in SPELLINGS.items() if spelling.fullmatch(digits))
    if len(fits) == 2 and re.match(r"0[.,]|\d+[.,]\d+[eE]", digits + exponent):
        fits = ("point",) if "." in digits else ("comma",)
    if not fits or signs not in ("", "+", "-", "()"):
        return None
    unit = (match["prefix"] or "") + (match["suffix"] or "")
    return Numeral(signs in ("-", "()"), unit, digits, exponent, fits, footnotes > 0)


def is_currency(unit: str) -> bool:
    return bool(re.fullmatch(CURRENCY, unit))


def code_values(codes: Iterable[str]) -> list[float]:
    """The numbers among codes for a gap."""
    return [numeral.value(numeral.fits[0]) for numeral in map(parse_numeral, codes) if numeral]
