"""Gradient descent, the normal equation and Newton's method."""

from .agreement import AgreementTest, agreement_test
from .curvature import Curvature, round_down, round_up
from .exact import ExactFit, solve_exactly
from .gradient_descent import descend, descent_steps
from .newton import inverse_root
from .recording import Run
from .rules import Descent, Direction, Rule
from .stopping import Stopping
from .warm_start import Guess, bfgs_update

__all__ = [
    "AgreementTest",
    "Curvature",
    "Descent",
    "Direction",
    "ExactFit",
    "Guess",
    "Rule",
    "Run",
    "Stopping",
    "agreement_test",
    "bfgs_update",
    "descend",
    "descent_steps",
    "inverse_root",
    "round_down",
    "round_up",
    "solve_exactly",
]
