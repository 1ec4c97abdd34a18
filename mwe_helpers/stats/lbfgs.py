"""L-BFGS for smooth convex losses, with a preconditioner that changes at every step.

SciPy's takes none, and stops on the loss, whose last digits are noise in a sum over many cells.
It needs about ten times as many gradients for the same penalised fit.
"""

from collections import deque
from collections.abc import Callable

import numpy as np

from ..runtime.errors import InputError
from .association import Floats

Precondition = Callable[[Floats], Floats]
MEMORY = 8
MAX_STEPS = 3000
MAX_MOVE = 3.0


def minimise(
    slope: Callable[[Floats], tuple[Floats, Precondition]],
    point: Floats,
    tolerance: float,
    on_step: Callable[[], object],
) -> Floats:
    """Descend until no preconditioned gradient exceeds `tolerance`."""
    history: deque[tuple[Floats, Floats, float]] = deque(maxlen=MEMORY)
    gradient, precondition = slope(point)
    for _ in range(MAX_STEPS):
        if np.abs(precondition(gradient)).max() < tolerance:
            return point
        move = -_newton_estimate(gradient, history, precondition)
        move *= min(1.0, MAX_MOVE / np.abs(move).max())
        new_gradient, precondition = slope(point + move)
        # Far past the minimum along this line, the loss rises about as steeply as it fell.
        while (rise := float(new_gradient @ move)) > 0.6 * (fall := -float(gradient @ move)):
            move *= max(fall / (fall + rise), 0.1)
            new_gradient, precondition = slope(point + move)
        change = new_gradient - gradient
        if (curvature := float(change @ move)) > 0:
            history.append((move, change, curvature))
        point, gradient = point + move, new_gradient
        on_step()
    raise InputError(f"The fit did not converge in {MAX_STEPS:,} steps. Try a smaller variance")


def _newton_estimate(
    gradient: Floats, history: deque[tuple[Floats, Floats, float]], precondition: Precondition
) -> Floats:
    """Nocedal's two-loop recursion."""
    if not history:
        return precondition(gradient) / 4
    vector, weights = gradient.copy(), []
    for move, change, curvature in reversed(history):
        weights.append(move @ vector / curvature)
        vector -= weights[-1] * change
    _, change, curvature = history[-1]
    vector = precondition(vector) * (curvature / (change @ precondition(change)))
    for move, change, curvature in history:
        vector += (weights.pop() - change @ vector / curvature) * move
    return vector
