"""A model to and from its file. docs/what-if.md describes the format."""

import json
from dataclasses import asdict, replace
from typing import Any

import numpy as np
from pydantic import ValidationError

from thetalab.core.base import Refusal
from thetalab.core.data import ColumnReading, Origin, Preparation, Recipe, Searched
from thetalab.core.design import Basis, Classes, SeveralClasses, TwoClasses, Variable
from thetalab.core.families import Model, family_of
from thetalab.core.prediction import Input, Predictor, Shortfall, Support, Uncertainty
from thetalab.core.solvers import Descent, Rule

from .schema import FORMAT, VERSION, Saved
from .version_1 import migrated


def dump_model(predictor: Predictor, origin: Origin) -> bytes:
    def part(value: Any) -> Any:
        fields = value and asdict(value)
        return fields and {k: v.tolist() if hasattr(v, "tolist") else v for k, v in fields.items()}

    basis = predictor.exact.basis
    factors = [m.smearing for m in (predictor.exact, predictor.descent) if m.smearing is not None]
    document = {
        "format": FORMAT,
        "version": VERSION,
        "coefficients": predictor.coefficients,
        "recipe": part(predictor.recipe),
        "settings": part(predictor.settings),
        "rows": predictor.rows,
        "inputs": list(map(part, predictor.inputs)),
        "classes": part(predictor.classes),
        # A model is made to be shared, so it does not tell where its author keeps files.
        "origin": part(replace(origin, path=origin.file_name)),
        "variables": list(map(part, basis.variables)),
        "centres": basis.centres,
        "terms": basis.terms,
        "exact": predictor.exact.beta.ravel().tolist(),
        "descent": np.nan_to_num(predictor.descent.beta).ravel().tolist(),
        "uncertainty": part(predictor.uncertainty),
        "support": part(predictor.support),
        "preparation": part(predictor.exact.preparation),
        "target_sign": predictor.target_sign,
        "smearing": np.nan_to_num(factors).tolist() if factors else None,
    }
    return Saved.model_validate(document).model_dump_json(indent=1).encode() + b"\n"


def load_model(content: bytes) -> tuple[Predictor, Origin]:
    saved = _validated(content)
    variables = tuple(Variable(**dict(variable)) for variable in saved.variables)
    basis, spread = Basis(variables, saved.centres, saved.terms), saved.uncertainty
    levels = {item.name: item.levels for item in saved.inputs if item.levels}
    classes: Classes | None = None
    if fields := dict(saved.classes or {}):
        classes = SeveralClasses(**fields) if "levels" in fields else TwoClasses(**fields)
    shape = (-1, len(basis)) if isinstance(classes, SeveralClasses) else (-1,)
    family, preparation = (
        family_of(saved.recipe.model, classes),
        Preparation(**dict(saved.preparation)),
    )
    exact, descent = (
        Model(basis, np.reshape(beta, shape), levels, family, preparation, factor)
        for beta, factor in zip(
            (saved.exact, saved.descent), saved.smearing or (None, None), strict=True
        )
    )
    support, settings, origin = saved.support, dict(saved.settings), dict(saved.origin)
    settings["rule"] = Rule(**dict(saved.settings.rule))
    uncertainty = None
    if spread:
        missed = tuple(Shortfall(**dict(one)) for one in spread.shortfalls)
        uncertainty = Uncertainty(
            np.array(spread.root), spread.noise, spread.freedom, spread.residuals, missed
        )
    recipe = dict(saved.recipe)
    recipe["searched"] = saved.recipe.searched and Searched(**dict(saved.recipe.searched))
    predictor = Predictor(
        recipe=Recipe(**recipe),
        settings=Descent(**settings),
        inputs=tuple(Input(**dict(item)) for item in saved.inputs),
        classes=classes,
        rows=saved.rows,
        coefficients=saved.coefficients,
        exact=exact,
        descent=descent,
        uncertainty=uncertainty,
        target_sign=saved.target_sign,
        support=Support(
            np.array(support.whitening), support.most_leverage, np.array(support.relations)
        ),
    )
    origin["columns"] = {name: ColumnReading(**dict(c)) for name, c in saved.origin.columns.items()}
    return predictor, Origin(**origin)


def _validated(content: bytes) -> Saved:
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        raise Refusal("The model file is damaged, or is not one: it is not valid JSON.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal("This JSON file is not a Theta Lab model.")
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise Refusal(
            f"The model was saved by a newer Theta Lab, in format version {version}; "
            f"this one reads up to {VERSION}. Upgrade to open it."
        )
    try:
        return Saved.model_validate(migrated(document) if version == 1 else document)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the whole"
        raise Refusal(f"The model file is damaged, at {where}: {first['msg']}.") from None
