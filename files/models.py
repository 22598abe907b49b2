"""A model as versioned JSON. docs/what-if.md describes the format."""

import json
from typing import Literal, Self

import numpy as np
from pydantic import (
    BaseModel,
    ConfigDict,
    NonNegativeInt,
    PositiveInt,
    ValidationError,
    model_validator,
)

from core.basis import Basis
from core.descent import Descent
from core.model import Model
from core.origin import Origin
from core.predictor import Input, Predictor, Support, Uncertainty
from core.recipe import Recipe
from core.refusal import Refusal
from core.target import Classes
from core.terms import Variable

FORMAT, VERSION = "thetalab-model", 1

Rows = list[list[float]]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class _Uncertainty(_Strict):
    root: Rows
    noise: float
    freedom: PositiveInt | None


class _Support(_Strict):
    whitening: Rows
    most_leverage: float
    relations: Rows


class _Saved(_Strict):
    format: Literal["thetalab-model"]
    version: Literal[1]
    coefficients: dict[str, float]
    recipe: Recipe
    settings: Descent
    rows: PositiveInt
    inputs: tuple[Input, ...]
    classes: Classes | None
    origin: Origin
    variables: tuple[Variable, ...]
    centres: tuple[float, ...]
    terms: tuple[tuple[NonNegativeInt, ...], ...]
    exact: list[float]
    descent: list[float]
    uncertainty: _Uncertainty | None
    support: _Support

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        inputs = {item.name: item for item in self.inputs}
        terms = set(self.terms)
        count = len(self.variables)
        matrices = [self.support.whitening, self.support.relations]
        matrices += [self.uncertainty.root] if self.uncertainty else []
        earlier = {term: j for j, term in enumerate(self.terms)}
        checks = {
            "its sizes differ": len(self.centres) == count
            and all(
                len(part) == len(terms)
                for part in (self.terms, self.exact, self.descent, *matrices)
            )
            and all(len({len(row) for row in matrix}) == 1 for matrix in matrices)
            and len(self.coefficients) == len(terms) - (not self.recipe.intercept),
            "a term is made of unknown parts": self.terms[:1] == ((),)
            and all(
                term
                and max(term) < count
                and max(earlier.get(p, j + 1) for p in (term[:-1], term[-1:])) <= j
                for j, term in enumerate(self.terms[1:], 1)
            ),
            "a term has no input": {v.column for v in self.variables} == inputs.keys() != set()
            and all(v.level in (inputs[v.column].levels or [None]) for v in self.variables),
            "an input is of two kinds": all(
                (i.kind == "category")
                == (i.typical in i.levels)
                == isinstance(i.typical, str)
                == bool(i.levels)
                for i in self.inputs
            ),
            "its settings are incomplete": (self.recipe.model == "logistic") == bool(self.classes)
            and None not in (self.settings.alpha, self.settings.steps)
            and bool(self.origin.rows)
            and {*inputs, self.recipe.target} <= self.origin.columns.keys(),
        }
        if faults := [fault for fault, holds in checks.items() if not holds]:
            raise ValueError(faults[0])
        return self


def dump_model(predictor: Predictor, origin: Origin) -> bytes:
    basis, spread, support = predictor.exact.basis, predictor.uncertainty, predictor.support
    saved = _Saved(
        format="thetalab-model",
        version=1,
        coefficients=predictor.coefficients,
        recipe=predictor.recipe,
        settings=predictor.settings,
        rows=predictor.rows,
        inputs=predictor.inputs,
        classes=predictor.classes,
        origin=origin,
        variables=basis.variables,
        centres=basis.centres,
        terms=basis.terms,
        exact=predictor.exact.beta.tolist(),
        descent=np.nan_to_num(predictor.descent.beta).tolist(),
        uncertainty=_Uncertainty(
            root=spread.root.tolist(), noise=spread.noise, freedom=spread.freedom
        )
        if spread
        else None,
        support=_Support(
            whitening=support.whitening.tolist(),
            most_leverage=support.most_leverage,
            relations=support.relations.tolist(),
        ),
    )
    return saved.model_dump_json(indent=1).encode() + b"\n"


def load_model(content: bytes) -> tuple[Predictor, Origin]:
    saved = _validated(content)
    basis = Basis(saved.variables, saved.centres, saved.terms)
    spread = saved.uncertainty
    support = saved.support
    levels = {item.name: item.levels for item in saved.inputs if item.levels}
    exact, descent = (
        Model(basis, np.array(b), levels, bool(saved.classes)) for b in (saved.exact, saved.descent)
    )
    predictor = Predictor(
        recipe=saved.recipe,
        settings=saved.settings,
        inputs=saved.inputs,
        classes=saved.classes,
        rows=saved.rows,
        coefficients=saved.coefficients,
        exact=exact,
        descent=descent,
        uncertainty=Uncertainty(np.array(spread.root), spread.noise, spread.freedom)
        if spread
        else None,
        support=Support(
            np.array(support.whitening), support.most_leverage, np.array(support.relations)
        ),
    )
    return predictor, saved.origin


def _validated(content: bytes) -> _Saved:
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
        return _Saved.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the whole"
        raise Refusal(f"The model file is damaged, at {where}: {first['msg']}.") from None
