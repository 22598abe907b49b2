"""Shaping the model: its formula, its terms one at a time, and its reference levels."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from thetalab.core.base import MAX_DEGREE, MAX_LEVELS, Refusal
from thetalab.core.data import (
    Factor,
    Formula,
    Labels,
    Numbers,
    Product,
    Recipe,
    Shape,
    common_levels,
    is_feature,
    listing,
    median,
    parse_formula,
    written,
)
from thetalab.core.design import products_of
from thetalab.core.families import family_of
from thetalab.ui.widgets.binding import bound, viewed
from thetalab.ui.widgets.inputs import checked_text, chosen, lazy_popover, one_of
from thetalab.ui.widgets.session import choose, do
from thetalab.ui.widgets.text import remark
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.choices import Choices

from .rows import choose_rows

KINDS: dict[str, Shape | None] = {
    "Power": None,
    "Product": None,
    "ln x": "ln",
    "√x": "sqrt",
    "1/x": "inverse",
    "Step": ">",
    "Hinge": "hinge",
    "Category": "category",
}
ABOUT = {
    "Step": "1 above the knot and 0 elsewhere: the fit may jump there.",
    "Hinge": "The distance above the knot: the fit may bend there.",
    "Category": "Each of the column's numbers gets an effect of its own.",
}
FORMULA_HELP = (
    "`a + b` adds terms, `a:b` multiplies them, `a*b` does both and `- 1` drops the intercept. "
    "Also `log(x)`, `sqrt(x)`, `I(1/x)`, `I(x**2)`, `I(x > 30)`, `hinge(x, 30)` and `C(x)`."
)
MOST_TERM_CHIPS = 60


def shape_model(choices: Choices) -> None:
    left, right = st.sidebar.columns(2)
    with left:
        terms = lazy_popover("Terms", "terms")
    with right:
        rows = lazy_popover("Rows", "rows")
    if terms.open:
        with terms, st.container(key="wide-terms"):
            _show_terms(choices)
    if rows.open:
        with rows, st.container(key="wide-rows"):
            choose_rows(choices)


def _show_terms(choices: Choices) -> None:
    try:
        products = products_of(choices.recipe, choices.dataset)
    except Refusal:
        products = tuple((Factor(name),) for name in choices["features"])
    formula = Formula(choices["target"], choices["log_target"], products, choices["intercept"])

    def typed(text: str) -> None:
        said = parse_formula(text, choices.dataset)
        if said.target not in choices.targets:
            raise Refusal(f"“{said.target}” cannot be the target of a {choices.page.model} model.")
        Recipe(model=choices.page.model, **said.changes)
        if said.log_target and not family_of(choices.page.model).has_noise:
            raise Refusal("Classes have no logarithm.")
        lasting = ("positive", "searched") if said.target == formula.target else ()
        _reshape(choices, said.changes | {name: choices[name] for name in lasting})

    checked_text("Formula", "formula", str(formula), typed, help=FORMULA_HELP)
    if len(products) <= MOST_TERM_CHIPS:
        by_text = {written(product): product for product in products}
        binding = bound(
            "terms",
            list(by_text),
            lambda kept: _reshape(choices, listing(by_text[t] for t in kept if t in by_text)),
        )
        st.multiselect("Terms", by_text, wrap=True, label_visibility="collapsed", **binding)
    left, right = st.columns([1.55, 1], gap="medium")
    with left:
        _offer_term(choices, products)
    with right:
        _choose_reference(choices, products)
        if family_of(choices.page.model).has_noise:
            st.checkbox("Fit the target's logarithm", **chosen(choices, "log_target"))
        st.checkbox("Robust standard errors", **chosen(choices, "robust"))


def _reshape(choices: Choices, changes: Mapping[str, Any]) -> None:
    """The list now says all that the shortcuts did."""
    changes = {"degree": 1, "interactions": False, "functions": (), **changes}
    changes |= choices.keeping_pooled(changes["features"])
    if choices["terms"] and not changes["terms"]:
        changes["searched"] = None
    do(actions.choose_undoably, choices.page, choices.key, "the terms", **changes)


def _offer_term(choices: Choices, products: tuple[Product, ...]) -> None:
    dataset, target = choices.dataset, choices["target"]
    kind = st.segmented_control(
        "Add a term", list(KINDS), required=True, **viewed("term kind", "Power")
    )
    used = dict.fromkeys(factor.column for product in products for factor in product)
    names = [name for name in {**used, **dataset.columns} if name != target]
    numeric = [name for name in names if isinstance(dataset[name], Numbers)]
    if not (names if kind == "Product" else numeric):
        remark("No column can make such a term.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if kind == "Product":
            # Any term so far can be a factor, which gives products of three, or with a step.
            parts = {name: (Factor(name),) for name in names}
            options: dict[str, Product] = {
                **parts,
                **{written(p): p for p in products if not is_feature(p)},
            }
            first = one_of("Multiply", "term column", list(options))
            second = one_of("By", "term other", [o for o in options if o != first] or [first])
            product = tuple(dict.fromkeys(options[first] + options[second]))
        else:
            name = one_of("Column", "term column", numeric)
            product = (_factor(str(kind), name, dataset.numbers(name), products),)
        present = frozenset(product) in map(frozenset, products)
        st.button("Add", type="primary", disabled=present, on_click=_add, args=(choices, product))
    if about := ABOUT.get(str(kind)):
        st.caption(about)


def _factor(kind: str, name: str, column: Numbers, products: tuple[Product, ...]) -> Factor:
    if kind == "Power":
        power = st.number_input("Power", 2, MAX_DEGREE, width=140, **viewed("term power", 2))
        return Factor(name, power=int(power))
    if kind not in ("Step", "Hinge"):
        return Factor(name, KINDS[kind])
    middle = 0.0 if column.gaps == len(column.values) else median(column)
    usual = float(round(middle)) if column.dates else float(f"{middle:.4g}")
    label = "Knot, in days since 1970" if column.dates else "Knot"
    knot = st.number_input(
        label, format="%g", step=1.0, width=180, **viewed(f"knot of {name}", usual)
    )
    return Factor(name, KINDS[kind], float(knot))


def _add(choices: Choices, product: Product) -> None:
    changes: dict[str, Any] = {"terms": (*choices["terms"], written(product))}
    if product == (Factor(name := product[0].column, "category"),):
        changes |= choices.keeping_pooled(tuple(n for n in choices["features"] if n != name))
    do(actions.choose_undoably, choices.page, choices.key, "the term", **changes)


def _choose_reference(choices: Choices, products: tuple[Product, ...]) -> None:
    dataset = choices.dataset
    factors = (f for product in products for f in product)
    names = [
        f.column
        for f in factors
        if f.function == "category" or isinstance(dataset[f.column], Labels)
    ]
    if not (
        names := [
            n
            for n in dict.fromkeys(names)
            if dataset[n].has_at_most(MAX_LEVELS) and not dataset[n].has_at_most(0)
        ]
    ):
        return
    with st.container(horizontal=True):
        name = one_of("Category", "reference column", names)
        references, labels = dict(choices["references"]), dataset[name].labels
        common = common_levels(labels) if name in choices["pooled"] else labels.counts
        levels = [level for level in labels.counts if level in common] or list(labels.counts)

        def apply(level: str) -> None:
            choose(choices, references=tuple({**references, name: level}.items()))

        shown = references[name] if references.get(name) in levels else levels[0]
        st.selectbox("Its reference level", levels, **bound("reference", shown, apply))
