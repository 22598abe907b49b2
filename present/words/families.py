"""The words for each family of model."""

from dataclasses import dataclass, replace

from thetalab.core.comparison import Problem


@dataclass(frozen=True)
class Wording:
    exact: str
    """The exact method, at the start of a sentence, within one, and in a legend."""
    the_exact: str
    legend: str
    hypothesis: str
    metrics: tuple[str, ...]
    """In the order of the family's metrics."""
    error: str
    effect_unit: str
    flat: str
    """Why J may be almost flat."""
    residuals: str
    """How to read their charts."""
    why: str = ""
    """Why the exact side is not the normal equation."""
    ratio: str = ""
    """What exp(θ) is called, if it means something."""
    about_ratio: str = ""


WORDING = {
    "linear": Wording(
        exact="Normal equation",
        the_exact="the normal equation",
        legend="Normal eq.",
        hypothesis="{}",
        metrics=("R²", "RMSE"),
        error="RMSE",
        effect_unit="standard deviations of the target",
        flat="the terms are so alike",
        residuals="Residuals should form a level, shapeless band, and follow the Q–Q line if the "
        "noise is normal.",
    ),
    "logistic": Wording(
        exact="Newton's method",
        the_exact="Newton's method",
        legend="Newton",
        hypothesis="g({})",
        metrics=("Log-loss", "Accuracy"),
        error="log-loss",
        effect_unit="logits",
        flat="the classes are so nearly separable",
        residuals="A residual is the class, 0 or 1, less its probability. Averaged in groups, "
        "19 in 20 should lie within the band.",
        why="Logistic regression has no normal equation: the sigmoid makes “gradient = 0” "
        "non-linear in θ, so no formula solves it. The exact side is Newton's method, which solves "
        "a weighted normal equation at each step and reaches full precision in a few.",
        ratio="Odds ratio",
        about_ratio="An odds ratio multiplies the odds of the positive class "
        "for each unit of its term.",
    ),
}
WORDING["softmax"] = replace(
    WORDING["logistic"],
    why="Softmax has a θ for each class, and no normal equation, so the exact side is Newton's "
    "method. Adding the same θ to every class changes nothing, so they are given as summing to 0.",
    about_ratio="An odds ratio multiplies the odds of a class against the reference class "
    "for each unit of its term.",
)


def wording(problem: Problem) -> Wording:
    return WORDING[problem.family.name]
