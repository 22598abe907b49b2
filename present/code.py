"""Scripts that reproduce a fit from its file, and its equation in LaTeX.

Users' text goes into a script only as a string literal, never into a name or a comment.
"""

import math
import re
import textwrap
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from core.origin import MARKS, ColumnOrigin, Origin
from core.predictor import Predictor
from core.terms import Variable

from .numbers import number
from .templating import TEMPLATES


def octave_string(text: str) -> str:
    return '"' + re.sub(r'[\x00-\x1f\x7f"\\]', lambda m: f"\\{ord(m[0]):03o}", text) + '"'


@dataclass(frozen=True)
class Syntax:
    string: Callable[[str], str]
    texts: str
    first: int
    times: str
    power: str
    functions: dict[str, str]


PYTHON = Syntax(
    repr, "[{}]", 0, " * ", "**", {"sqrt": "np.sqrt({})", "ln": "np.log({})", "inverse": "1 / {}"}
)
OCTAVE = Syntax(
    octave_string,
    "{{{}}}",
    1,
    " .* ",
    ".^",
    {"sqrt": "sqrt({})", "ln": "log({})", "inverse": "1 ./ {}"},
)


def exported(predictor: Predictor, origin: Origin, language: str) -> str:
    if language == "latex":
        return latex(predictor)
    syntax = OCTAVE if language == "octave" else PYTHON
    recipe, basis, classes = predictor.recipe, predictor.exact.basis, predictor.classes
    target = Variable(recipe.target, level=classes.positive if classes else None)
    products = [
        syntax.times.join(
            f"x{i + 1}" + (f"{syntax.power}{n}" if n > 1 else "") for i, n in Counter(term).items()
        )
        for term in basis.terms[1:]
    ]
    runs = [f"{a}:{b}" if syntax is OCTAVE else f"({a}, {b})" for a, b in origin.rows]

    def wrapped(items: list[str]) -> str:
        ending = " ...\n    " if syntax is OCTAVE else "\n    "
        hidden = ", ".join(item.replace(" ", "\0") for item in items)
        return ending.join(
            textwrap.wrap(hidden, 88, break_long_words=False, break_on_hyphens=False)
        ).replace("\0", " ")

    return TEMPLATES.get_template(f"{language}.jinja").render(
        origin=origin,
        file_name=origin.file_name,
        recipe=recipe,
        settings=predictor.settings,
        logistic=bool(classes),
        scaling=recipe.applied_scaling,
        unique=bool(recipe.ridge) or not predictor.support.relations.size,
        noisy=predictor.settings.rule.noisy(predictor.rows),
        written={column.written for column in origin.columns.values()},
        quote=syntax.string,
        runs=wrapped(runs),
        variables=[_reader(v, origin.columns[v.column], syntax) for v in basis.variables],
        target=_reader(target, origin.columns[recipe.target], syntax),
        terms=wrapped(products),
        names=wrapped(list(map(syntax.string, predictor.coefficients))),
    )


def _reader(variable: Variable, column: ColumnOrigin, syntax: Syntax) -> str:
    """The expression that reads a variable from the file's cells."""
    cells = f"column({column.position + syntax.first})"
    if column.written == "text":
        spelt = [text for text, level in column.spellings.items() if level == variable.level]
        texts = ", ".join(map(syntax.string, [str(variable.level), *spelt]))
        return f"is_one_of({cells}, {syntax.texts.format(texts)})"
    values = {
        "number": f"numbers({cells}, {syntax.string(MARKS[column.decimal])})",
        "date": f"days({cells}, {int(column.day_first)})",
        "clock": f"hours({cells})",
    }[column.written]
    if variable.level is not None:
        return f"1.0 * ({values} == {float(variable.level)!r})"
    return syntax.functions[variable.function].format(values) if variable.function else values


def latex(predictor: Predictor) -> str:
    basis, classes = predictor.exact.basis, predictor.classes
    terms, parts = basis.terms[not predictor.recipe.intercept :], []
    digits = _digits_needed(predictor)
    for term, value in zip(terms, predictor.coefficients.values(), strict=True):
        size = re.sub(r"e(.*)", r" \\times 10^{\1}", number(abs(value), digits).replace(",", ""))
        powers = "".join(
            f" x_{{{i + 1}}}" + (f"^{{{n}}}" if n > 1 else "") for i, n in Counter(term).items()
        )
        parts.append(f"{'-' if value < 0 else '+'} {size}{powers and chr(92) + ',' + powers}")
    lines = " \\\\\n  & ".join(" ".join(parts[k : k + 4]) for k in range(0, len(parts), 4))
    left = "P(y = 1) &= \\frac{1}{1 + e^{-z}} \\\\\n  z" if classes else "\\hat{y}"
    y = predictor.recipe.target + (f"={classes.positive}" if classes else "")
    legend = [f"$y$ is {_latex_text(y)}"]
    legend += [f"$x_{{{i}}}$ is {_latex_text(v.name)}" for i, v in enumerate(basis.variables, 1)]
    equation = f"\\begin{{align*}}\n  {left} &= {lines.removeprefix('+ ')}\n\\end{{align*}}\n"
    return equation + "where " + ",\n".join(legend) + ".\n"


def _digits_needed(predictor: Predictor) -> int:
    """Six, and as many more as cancel between the terms, as they do with powers of a year."""
    basis = predictor.exact.basis
    terms = basis.terms[not predictor.recipe.intercept :]
    pairs = zip(terms, predictor.coefficients.values(), strict=True)
    largest = max(abs(value * math.prod(basis.centres[i] for i in term)) for term, value in pairs)
    typical = max(abs(float(predictor.exact.beta[0])), float(bool(predictor.classes)), 1e-300)
    return min(17, 6 + int(math.log10(min(max(largest / typical, 1), 1e11))))


def _latex_text(text: str) -> str:
    words = {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    plain = " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split())
    return (
        "\\texttt{" + re.sub(r"[\\^~#$%&_{}]", lambda m: words.get(m[0], "\\" + m[0]), plain) + "}"
    )
