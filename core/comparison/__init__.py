"""The two answers side by side: forecast, verdict, fixes and inference."""

from .comparison import Comparison, compare, runs_of
from .fixes import Fix, remedies
from .holdout import HeldOut, actual_values, held_out, scored
from .inference import (
    covariance_root,
    critical_value,
    f_test,
    has_inference,
    mean_band,
    residual_deviation,
    standard_errors,
    t_freedom,
)
from .landscape import MOST_ROWS, Landscape, default_axes
from .library import fit
from .problem import Problem
from .settings import SETTINGS, check_setting, descent_of
from .solution import Solution, exact_solution
from .sweep import classic_alphas, slider_alphas, sweep_seconds, zone_of
from .verdict import Verdict, agreed_at

__all__ = [
    "MOST_ROWS",
    "SETTINGS",
    "Comparison",
    "Fix",
    "HeldOut",
    "Landscape",
    "Problem",
    "Solution",
    "Verdict",
    "actual_values",
    "agreed_at",
    "check_setting",
    "classic_alphas",
    "compare",
    "covariance_root",
    "critical_value",
    "default_axes",
    "descent_of",
    "exact_solution",
    "f_test",
    "fit",
    "has_inference",
    "held_out",
    "mean_band",
    "remedies",
    "residual_deviation",
    "runs_of",
    "scored",
    "slider_alphas",
    "standard_errors",
    "sweep_seconds",
    "t_freedom",
    "zone_of",
]
