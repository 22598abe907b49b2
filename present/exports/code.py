"""Scripts that reproduce a fit from a plain file, and check their θ against it.

Users' text goes into a script only as a string literal, never into a name or a comment.
"""

import re
import textwrap
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from thetalab.core.base import Refusal
from thetalab.core.data import STEPS, Origin
from thetalab.core.design import SeveralClasses, TwoClasses, Variable
from thetalab.core.prediction import Predictor

from .latex import latex
from .templating import TEMPLATES
from .terminal import printable

DIFFERS = "The exact fit differs from Theta Lab's, so the data have changed or rounding swamps it. "
UNSTABLE = (
    "Descent ends elsewhere than in Theta Lab, as it does when steps magnify rounding. "
    "Export again with a smaller α or a scaling."
)


def octave_string(text: str) -> str:
    return '"' + re.sub(r'[\x00-\x1f\x7f"\\]', lambda m: f"\\{ord(m[0]):03o}", text) + '"'


@dataclass(frozen=True)
class Syntax:
    string: Callable[[str], str]
    first: int
    times: str
    power: str
    continuation: str
    numbers: str
    equals: str
    functions: dict[str, str]
    filled: str

    def items(self, items: Iterable[object]) -> str:
        """With commas between them, on as many lines as they need."""
        hidden = ", ".join(str(item).replace(" ", "\0") for item in items)
        lines = textwrap.wrap(hidden, 84, break_long_words=False, break_on_hyphens=False)
        return self.continuation.join(lines).replace("\0", " ")

    def rows(self, rows: Iterable[Iterable[object]]) -> str:
        return f",{self.continuation}".join(f"[{self.items(row)}]" for row in rows)


PYTHON = Syntax(
    string=repr,
    first=0,
    times=" * ",
    power="**",
    continuation="\n    ",
    numbers="cells[:, {}].astype(float)",
    equals="1.0 * (cells[:, {}] == {})",
    functions={
        "sqrt": "np.sqrt({})",
        "ln": "np.log({})",
        "inverse": "1 / {}",
        "hinge": "np.maximum({} - {}, 0)",
        "missing": "1.0 * np.isnan({})",
    },
    filled="np.nan_to_num({0}, nan={1})",
)
OCTAVE = Syntax(
    string=octave_string,
    first=1,
    times=" .* ",
    power=".^",
    continuation=" ...\n    ",
    numbers="str2double(cells{{{}}})",
    equals="1.0 * strcmp(cells{{{}}}, {})",
    functions={
        "sqrt": "sqrt({})",
        "ln": "log({})",
        "inverse": "1 ./ {}",
        "hinge": "max({} - {}, 0)",
        "missing": "1.0 * isnan({})",
    },
    filled="merge(isnan({0}), {1}, {0})",
)


def exported(predictor: Predictor, origin: Origin, source: str, language: str) -> str:
    """`origin` is the plain file that the script reads: `source` itself, or its clean copy."""
    if language == "latex":
        return latex(predictor)
    if language == "sklearn" and predictor.separable:
        raise Refusal("scikit-learn's script is of the exact fit, and separable classes have none.")
    syntax = OCTAVE if language == "octave" else PYTHON
    recipe, basis, copied = predictor.recipe, predictor.exact.basis, origin.file_name != source
    products = (
        syntax.times.join(
            f"x{i + 1}" + (f"{syntax.power}{n}" if n > 1 else "") for i, n in Counter(term).items()
        )
        for term in basis.terms[1:]
    )
    remake = f"thetalab export MODEL --as {language} --data FILE"
    needs = (
        f"This script needs {origin.file_name}, the clean copy of {source} that comes with it. "
        f"To make it again, run: {remake}"
        if copied
        else f"This script needs {source} as it was fitted, beside it or as its argument. "
        f"If that is there, make it a clean copy with: {remake}"
    )
    descent = (predictor.descent.beta @ basis.to_raw.T)[..., not recipe.intercept :]
    levels = predictor.classes.levels if isinstance(predictor.classes, SeveralClasses) else ()
    return TEMPLATES.get_template(f"{language}.jinja").render(
        origin=origin,
        copied=copied,
        smearing=predictor.exact.smearing,
        recipe=recipe,
        settings=predictor.settings,
        finite=not predictor.separable,
        logistic=bool(predictor.classes),
        classes=len(levels),
        scaling=recipe.usual_scaling,
        noisy=predictor.settings.rule.noisy(predictor.rows),
        quote=syntax.string,
        terms=syntax.items(products),
        names=syntax.items(map(syntax.string, predictor.coefficients)),
        start=syntax.items(predictor.settings.start or ()),
        exact=syntax.items(predictor.coefficients.values()),
        descent=syntax.items(np.nan_to_num(descent).ravel().tolist()),
        needs=printable(needs),
        differs=DIFFERS,
        unstable=UNSTABLE,
        **_reading(predictor, origin, syntax),
        **_well_conditioned(predictor, syntax),
    )


def _reading(predictor: Predictor, origin: Origin, syntax: Syntax) -> dict[str, Any]:
    assert origin.plain is not None
    positions = sorted(column.position for column in origin.columns.values())

    medians, recipe = predictor.exact.preparation.medians, predictor.recipe

    def expression(variable: Variable) -> str:
        column, level = origin.columns[variable.column], variable.level
        place = positions.index(column.position) + syntax.first
        if level is not None and column.written == "text":
            spelt = next((text for text, own in column.spellings.items() if own == level), level)
            return syntax.equals.format(place, syntax.string(spelt))
        values = syntax.numbers.format(place)
        if level is not None:
            return f"1.0 * ({values} == {float(level)!r})"
        if variable.column in medians and variable.function != "missing":
            values = syntax.filled.format(values, medians[variable.column])
        if variable.function in STEPS:
            return f"1.0 * ({values} {variable.function} {variable.knot})"
        pattern = syntax.functions[variable.function] if variable.function else "{}"
        return pattern.format(values, f"({variable.knot})")

    classes, above = predictor.classes, origin.header or 0
    runs = (f"{first - above - 1 + syntax.first}:{last - above}" for first, last in origin.rows)
    fields = ("%q" if j in positions else "%*q" for j in range(origin.plain[1]))
    targets = [Variable(recipe.target, "ln" if recipe.log_target else None)]
    if classes:
        levels = (classes.positive,) if isinstance(classes, TwoClasses) else classes.levels
        targets = [Variable(recipe.target, level=level) for level in levels]
    return {
        "positions": syntax.items(positions),
        "fields": "".join(fields),
        "runs": "" if origin.plain[0] == predictor.rows else syntax.items(runs),
        "variables": list(map(expression, predictor.exact.basis.variables)),
        "target": syntax.items(map(expression, targets)),
    }


def _well_conditioned(predictor: Predictor, syntax: Syntax) -> dict[str, Any]:
    """Z: the columns that the exact fit and whitening work on, where the scaled X will not do."""
    recipe, basis = predictor.recipe, predictor.exact.basis
    relations = (basis.to_raw @ predictor.support.relations)[not recipe.intercept :].T
    relations = relations[: 0 if recipe.ridge else None]
    repeats = {int(np.flatnonzero(relation)[-1]) for relation in relations}
    curved = any(len(term) > 1 for term in basis.terms)
    centred = curved and recipe.intercept and not recipe.ridge and not repeats
    variables, own = range(len(basis.variables)), centred or bool(repeats)
    powers = ([term.count(i) for term in basis.terms] for i in variables)
    size = len(basis) - (not recipe.intercept)
    return {
        "Z": "Z" if own else "X",
        "Z_to_file": "Z_to_file" if own else "to_file",
        "centred": centred,
        "inputs": syntax.items(f"x{i + 1}" for i in variables),
        "centres": syntax.items(basis.centres),
        "powers": syntax.rows(powers) if centred else "",
        "relations": syntax.rows((r / np.abs(r).max()).tolist() for r in relations),
        "kept": syntax.items(j + syntax.first for j in range(size) if j not in repeats),
    }
