"""Sum-to-zero parameters and their standard errors, as an array per term."""

from collections.abc import Sequence
from functools import reduce
from math import prod

import numpy as np
from scipy import linalg, sparse

from ...runtime.errors import InputError
from .terms import Term, implied, indicators, other_axes, parameter_count

MAX_PARAMETERS = 5_000


def estimates(log_fitted: np.ndarray, margins: Sequence[Term]) -> list[np.ndarray]:
    """Average over the factors outside a term, then centre along each factor inside it."""
    effects = []
    for term in implied(margins):
        effect = log_fitted.mean(axis=other_axes(term, log_fitted.ndim))
        for axis in range(len(term)):
            effect = effect - effect.mean(axis=axis, keepdims=True)
        effects.append(effect)
    return effects


def standard_errors(fitted: np.ndarray, margins: Sequence[Term]) -> list[np.ndarray]:
    """From the inverse Fisher information, for counts drawn from Poisson distributions."""
    terms, shape = implied(margins), fitted.shape
    count = parameter_count(margins, shape)
    if count == fitted.size:
        return [np.sqrt(_saturated_variance(fitted, term)) for term in terms]
    if count > MAX_PARAMETERS:
        raise InputError(
            f"Standard errors of an unsaturated model are limited to {MAX_PARAMETERS:,} "
            f"parameters, and this one has {count:,}. Merge or drop rare levels"
        )
    levels = indicators(np.argwhere(fitted > 0), terms, shape)
    contrasts = sparse.block_diag([_contrasts(term, shape) for term in terms], format="csr")
    weighted = levels.T @ sparse.diags_array(fitted[fitted > 0]) @ levels
    information = contrasts.T @ (weighted @ contrasts).toarray()
    root = linalg.solve_triangular(linalg.cholesky(information), np.eye(count))
    errors = np.linalg.norm(contrasts @ root, axis=1)
    return np.split(errors, np.cumsum([prod(shape[axis] for axis in t) for t in terms])[:-1])


def _contrasts(term: Term, shape: Sequence[int]) -> sparse.sparray:
    """From free parameters to all of a term's levels: the last is minus the sum of the others."""
    sizes = [shape[axis] - 1 for axis in term]
    blocks = [
        sparse.vstack([sparse.eye_array(n), sparse.coo_array(-np.ones((1, n)))]) for n in sizes
    ]
    return reduce(sparse.kron, blocks, sparse.eye_array(1))


def _saturated_variance(fitted: np.ndarray, term: Term) -> np.ndarray:
    """A saturated parameter is Σ w·ln m, so its variance is Σ w² / m; w factors by axis."""
    variance = 1 / fitted
    for axis, size in enumerate(fitted.shape):
        everywhere = variance.sum(axis=axis, keepdims=True) / size**2
        variance = everywhere + variance * (1 - 2 / size) if axis in term else everywhere
    return np.maximum(variance, 0)
