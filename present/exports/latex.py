"""A model's equation in LaTeX. Users' text goes only into the legend, escaped."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import cycle

import numpy as np

from thetalab.core.design import Term, TwoClasses
from thetalab.core.prediction import Predictor
from thetalab.present.words.numbers import number


def latex(predictor: Predictor) -> str:
    basis, classes, y = predictor.exact.basis, predictor.classes, predictor.recipe.outcome
    values, digits = list(predictor.coefficients.values()), _digits_needed(predictor)
    terms = basis.terms[not predictor.recipe.intercept :]
    sums = [_sum(terms, own.tolist(), digits) for own in np.reshape(values, (-1, len(terms)))]
    rows, legend = [f"\\hat{{y}} &= {sums[0]}"], [f"$y$ is {_latex_text(y)}"]
    if isinstance(classes, TwoClasses):
        rows = ["P(y = 1) &= \\frac{1}{1 + e^{-z}}", f"z &= {sums[0]}"]
        legend = [f"$y$ is {_latex_text(f'{y}={classes.positive}')}"]
    elif classes:
        rows = ["P(y = k) &= \\frac{e^{z_k}}{\\sum_j e^{z_j}}"]
        rows += [f"z_{{{k}}} &= {own}" for k, own in enumerate(sums, 1)]
        legend += [f"class {k} is {_latex_text(v)}" for k, v in enumerate(classes.levels, 1)]
    legend += [f"$x_{{{i}}}$ is {_latex_text(v.name)}" for i, v in enumerate(basis.variables, 1)]
    if factor := predictor.exact.smearing:
        legend.append(
            f"and the prediction in the target's units is ${factor:.6f}\\,e^{{\\hat{{y}}}}$"
        )
    equation = "\\begin{align*}\n  " + " \\\\\n  ".join(rows) + "\n\\end{align*}\n"
    return equation + "where " + ",\n".join(legend) + ".\n"


def _sum(terms: Sequence[Term], theta: Sequence[float], digits: int) -> str:
    parts = []
    for term, value in zip(terms, theta, strict=True):
        size = re.sub(r"e(.*)", r" \\times 10^{\1}", number(abs(value), digits).replace(",", ""))
        powers = "".join(
            f" x_{{{i + 1}}}" + (f"^{{{n}}}" if n > 1 else "") for i, n in Counter(term).items()
        )
        parts.append(f"{'-' if value < 0 else '+'} {size}{powers and chr(92) + ',' + powers}")
    lines = (" ".join(parts[k : k + 4]) for k in range(0, len(parts), 4))
    return " \\\\\n  & ".join(lines).removeprefix("+ ")


def _digits_needed(predictor: Predictor) -> int:
    """Six, and as many more as cancel between the terms, as they do with powers of a year."""
    basis = predictor.exact.basis
    terms = basis.terms[not predictor.recipe.intercept :]
    pairs = zip(cycle(terms), predictor.coefficients.values())
    largest = max(abs(value * math.prod(basis.centres[i] for i in term)) for term, value in pairs)
    typical = max(abs(float(predictor.exact.beta.flat[0])), float(bool(predictor.classes)), 1e-300)
    return min(17, 6 + int(math.log10(min(max(largest / typical, 1), 1e11))))


def _latex_text(text: str) -> str:
    words = {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    plain = " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split())
    return (
        "\\texttt{" + re.sub(r"[\\^~#$%&_{}]", lambda m: words.get(m[0], "\\" + m[0]), plain) + "}"
    )
