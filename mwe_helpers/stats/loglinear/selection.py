"""Choosing between log-linear models: nested tests and backward elimination."""

import warnings
from itertools import combinations, pairwise

import numpy as np
import pandas as pd

from ...runtime.errors import InputError
from . import tables, terms
from .fit import Fit, FitWarning, loglin, tail_probability


def _change(simpler: Fit, richer: Fit) -> dict[str, float]:
    g2, df = max(simpler.g2 - richer.g2, 0.0), simpler.df - richer.df
    return {"g2_change": g2, "df_change": df, "p_change": tail_probability(g2, df)}


def compare(*fits: Fit) -> pd.DataFrame:
    """Likelihood-ratio tests of nested models: simplest first, each against the one above it."""
    if len(fits) < 2:
        raise InputError("A comparison needs at least two fits")
    ordered = sorted(fits, key=lambda fit: len(terms.implied(fit.margins)))
    changes: list[dict[str, float]] = [{}]
    for simpler, richer in pairwise(ordered):
        same_counts = np.array_equal(simpler.counts, richer.counts)
        if not (same_counts and np.array_equal(simpler.allowed, richer.allowed)):
            raise InputError("The models were fitted to different tables or structural zeros")
        if not set(terms.implied(simpler.margins)) <= set(terms.implied(richer.margins)):
            raise InputError(f"{simpler.model} is not nested in {richer.model}")
        changes.append(_change(simpler, richer))
    summaries = pd.concat([fit.summary() for fit in ordered])
    return pd.concat([summaries, pd.DataFrame(changes, index=summaries.index)], axis=1)


def backward(
    table: tables.Table,
    margins: terms.Margins | None = None,
    *,
    alpha: float = 0.05,
    structural_zeros: tables.Table | None = None,
) -> tuple[Fit, pd.DataFrame]:
    """Drop the least needed interaction, again and again, while its test has p > `alpha`.

    It starts from `margins`, or the saturated model, and keeps main effects. Returns the last
    model, and a row for every deletion tried.
    """
    if not 0 < alpha < 1:
        raise InputError(f"alpha must lie between 0 and 1, not {alpha}")

    def fit(model: terms.Margins) -> Fit:
        return loglin(table, model, structural_zeros=structural_zeros)

    def without(term: terms.Term) -> Fit:
        kept = [other for other in current.margins if other != term]
        return fit(sorted([*kept, *combinations(term, len(term) - 1)]))

    rows, step = [], 0
    # The problems of models tried on the way are columns of the result.
    with warnings.catch_warnings(action="ignore", category=FitWarning):
        current = fit([range(tables.read(table)[0].ndim)] if margins is None else margins)
        while trials := {term: without(term) for term in current.margins if len(term) > 1}:
            step += 1
            changes = {term: _change(trial, current) for term, trial in trials.items()}
            weakest = max(changes, key=lambda term: changes[term]["p_change"])
            drop = changes[weakest]["p_change"] > alpha
            rows += [
                {"step": step, "term": current.term_name(term), **changes[term]}
                | {"dropped": drop and term == weakest, "model": trial.model}
                | {"converged": trial.converged, "estimates_exist": trial.estimates_exist}
                for term, trial in trials.items()
            ]
            if not drop:
                break
            current = trials[weakest]
    return fit(current.margins), pd.DataFrame(rows)
