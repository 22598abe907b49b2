"""Numbers and names as people read them."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from thetalab.core.base import Vector

MISSING = "—"
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float | None, digits: int = 5) -> str:
    """`digits` significant digits, though whole numbers up to a billion are written out."""
    if value is None or not math.isfinite(value):
        return MISSING
    if 10**digits * 0.99995 <= abs(value) < 1e9:
        text = f"{value:,.0f}"
    else:
        text = f"{value + 0.0:,.{digits}g}".replace("e+0", "e").replace("e+", "e")
    return re.sub(r"^-", "−", text.replace("e-0", "e-"))


def rough(value: float) -> str:
    """An estimate, to the three digits that it deserves."""
    return number(float(f"{value:.3g}"), 3) if math.isfinite(value) else MISSING


def to_margin(value: float, margin: float) -> str:
    """To the second digit of its margin of error, and to six digits at most.

    >>> to_margin(7898.4, 9502.3), to_margin(0.12345, 0.02)
    ('7,900', '0.123')
    """
    if not (math.isfinite(value) and 0 < margin < math.inf):
        return number(value)
    places = 1 - math.floor(math.log10(margin))
    if 0 < places <= 4 and abs(value) < 10.0 ** (6 - places):
        return f"{round(value, places) + 0.0:,.{places}f}".replace("-", "−")
    return number(round(value, places), 6)


def raised(term: str) -> str:
    """x² for x^2."""
    return re.sub(r"\^(\d+)(?=[*′]|$)", lambda power: power[1].translate(SUPERSCRIPTS), term)


def signed(value: float) -> str:
    return "+" * (value > 0) + rough(value)


def rate(alpha: float) -> str:
    """α as it would be typed."""
    return f"{alpha:.12g}".replace("e-0", "e-").replace("e+", "e")


def about(count: float) -> str:
    """A forecast count, to the two digits that it deserves."""
    rounded = float(f"{count:.2g}")
    for size, word in ((1e12, "trillion"), (1e9, "billion"), (1e6, "million")):
        if size <= rounded < 1e15:
            return f"{rounded / size:g} {word}"
    return f"{rounded:,.0f}" if rounded < 1e15 else number(rounded, 2)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def duration(seconds: float) -> str:
    return f"{number(seconds * 1000, 2)} ms" if seconds < 1 else f"{number(seconds, 2)} s"


def date_texts(days: Vector) -> list[str]:
    """ISO dates, with the time only if some have one."""
    present = ~np.isnan(days)
    seconds = np.round(np.where(present, days, 0) * 86_400).astype("datetime64[s]")
    texts = np.datetime_as_string(seconds, "s" if (days[present] % 1).any() else "D")
    return [text.replace("T", " ") for text in np.where(present, texts, "").tolist()]


def theta_name(index: int) -> str:
    return "θ" + str(index).translate(SUBSCRIPTS)


def listed(names: Iterable[str], most: int = 6) -> str:
    items = list(names)
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def bracketed(term: str) -> str:
    """An indicator's own = would be lost in an equation."""
    return f"[{term}]" if "=" in term else term


def formula(
    weights: Sequence[tuple[str, float]] | Mapping[str, float], digits: int = 5, most: int = 12
) -> str:
    """A sum such as 3·x1 − x2 + 2. The empty name stands for a constant."""
    pairs = list(weights.items() if isinstance(weights, Mapping) else weights)
    text, most = "", most + 2 * (len(pairs) <= most + 2)
    for name, weight in pairs[:most]:
        name = bracketed(raised(name))
        size = number(abs(weight), digits)
        text += " − " if weight < 0 else " + "
        text += name if name and size == "1" else f"{size}·{name}" if name else size
    if len(pairs) > most:
        text += f" + … ({len(pairs) - most} more)"
    return ("−" if text.startswith(" −") else "") + text[3:] if text else "0"
