"""The two answers side by side: forecast, verdict, fixes and inference."""

from .comparison import Comparison, Deferred, compare, runs_of
from .fixes import Fix, remedies
from .folds import FOLDS, Folds, dealt
from .holdout import HeldOut, Standing, actual_values, held_out, scored, shortfalls
from .inference import (
    LEVEL,
    Estimate,
    contrasts,
    critical_value,
    estimates,
    f_test,
    fit_statistics,
    free_parameters,
    has_inference,
    mean_band,
    residual_deviation,
    residual_freedom,
    t_freedom,
    working_root,
)
from .influence import fitted_and_spread
from .landscape import MOST_ROWS, Landscape, default_axes
from .library import fit
from .problem import Problem
from .ranking import Importance, column_order, importance, parameter_order
from .settings import SETTINGS, check_setting, descent_of
from .solution import Solution, exact_solution
from .sweep import COARSE, classic_alphas, ladder, opening_of, slider_alphas, sweep_seconds, zone_of
from .unseen import MOST_ROWS_FOR_FOLDS, affords_folds, unseen_of, unseen_predictions
from .verdict import Verdict, agreed_at

__all__ = [
    "COARSE",
    "FOLDS",
    "LEVEL",
    "MOST_ROWS",
    "MOST_ROWS_FOR_FOLDS",
    "SETTINGS",
    "Comparison",
    "Deferred",
    "Estimate",
    "Fix",
    "Folds",
    "HeldOut",
    "Importance",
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
    "column_order",
    "compare",
    "contrasts",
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
    "free_parameters",
    "has_inference",
    "held_out",
    "importance",
    "ladder",
    "mean_band",
    "opening_of",
    "parameter_order",
    "remedies",
    "residual_deviation",
    "residual_freedom",
    "runs_of",
    "scored",
    "shortfalls",
    "slider_alphas",
    "sweep_seconds",
    "t_freedom",
    "unseen_of",
    "unseen_predictions",
    "working_root",
    "zone_of",
]
