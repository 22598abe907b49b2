"""The two answers side by side: forecast, verdict, fixes and inference."""

from .comparison import Comparison, compare, runs_of
from .fixes import Fix, remedies
from .folds import FOLDS, Folds, dealt, fold_rows
from .holdout import HeldOut, Standing, actual_values, held_out, scored, shortfalls
from .inference import (
    covariance_root,
    critical_value,
    estimates,
    f_test,
    fit_statistics,
    has_inference,
    mean_band,
    residual_deviation,
    residual_freedom,
    standard_errors,
    t_freedom,
)
from .landscape import MOST_ROWS, Landscape, default_axes
from .library import fit
from .problem import Problem
from .settings import SETTINGS, check_setting, descent_of
from .solution import Solution, exact_solution
from .sweep import COARSE, classic_alphas, ladder, slider_alphas, sweep_seconds, zone_of
from .unseen import affords_folds, fitted_and_spread, unseen_predictions, without_own_row
from .verdict import Verdict, agreed_at

__all__ = [
    "COARSE",
    "FOLDS",
    "MOST_ROWS",
    "SETTINGS",
    "Comparison",
    "Fix",
    "Folds",
    "HeldOut",
    "Landscape",
    "Problem",
    "Solution",
    "Standing",
    "Verdict",
    "actual_values",
    "affords_folds",
    "agreed_at",
    "check_setting",
    "classic_alphas",
    "compare",
    "covariance_root",
    "critical_value",
    "dealt",
    "default_axes",
    "descent_of",
    "estimates",
    "exact_solution",
    "f_test",
    "fit",
    "fit_statistics",
    "fitted_and_spread",
    "fold_rows",
    "has_inference",
    "held_out",
    "ladder",
    "mean_band",
    "remedies",
    "residual_deviation",
    "residual_freedom",
    "runs_of",
    "scored",
    "shortfalls",
    "slider_alphas",
    "standard_errors",
    "sweep_seconds",
    "t_freedom",
    "unseen_predictions",
    "without_own_row",
    "zone_of",
]
