"""From a DataFrame and a formula to θ and its standard errors, against statsmodels."""

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

from thetalab.core import fit

from .timing import seconds, timed, times

CASES = [
    (200, "y ~ a*g + I(b**2)", False),
    (500_000, "y ~ a*g + I(b**2)", False),
    (500_000, "np.log(y) ~ a + a:b + g:h + np.sqrt(c)", False),
    (500_000, "y ~ a*g + I(b**2)", True),
    (100_000, "y ~ town*a + b", False),
]


def frame(m: int) -> pd.DataFrame:
    random = np.random.default_rng(m)
    numbers = {name: random.uniform(1, 9, m) for name in "abcy"}
    sizes = {"g": 4, "h": 3, "town": 60}
    return pd.DataFrame(
        numbers | {n: pd.Categorical(random.integers(k, size=m)) for n, k in sizes.items()}
    )


def row(m: int, formula: str, robust: bool) -> list[str]:
    data, errors = frame(m), "HC3" if robust else "nonrobust"
    slow, theirs = timed(lambda: smf.ols(formula, data).fit(cov_type=errors).bse)
    fast, ours = timed(lambda: fit(data, formula=formula, robust=robust).standard_errors)
    np.testing.assert_allclose(sorted(ours.values()), sorted(theirs), rtol=1e-7)
    name = f"`{formula.replace('np.', '')}`{', robust' * robust}"
    return [name, f"{m:,}", seconds(slow), seconds(fast), times(slow / fast)]


def table() -> list[list[str]]:
    return [
        ["Formula", "Rows", "statsmodels", "Theta Lab", "Speed-up"],
        *(row(*case) for case in CASES),
    ]
