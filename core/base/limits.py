"""Sizes past which work is refused or stopped. docs/limits.md states them for users."""

MAX_DEGREE = 20
MAX_TERMS = 2_000
MAX_LEVELS = 200
MAX_CLASSES = 20
# Softmax has a θ for each class and term, and its Hessian has the square of that.
MAX_CLASS_TERMS = 1_000
MAX_STEPS = 1_000_000

# Squares and their sums must fit in a double, with room left for a diverging run.
MAX_EXPONENT = 100

AUTOMATIC_STEPS = 10_000
# A logistic step reads every row, so its automatic cap also bounds steps × rows × terms.
AUTOMATIC_WORK = 2e10
# With no optimum, or with noisy steps, there is nothing to wait for.
STEPS_THAT_CANNOT_SETTLE = 1_000
