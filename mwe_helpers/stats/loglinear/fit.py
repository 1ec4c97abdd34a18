"""`mwe.loglin` and the fit it returns."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from ...runtime.errors import InputError
from . import ipf, parameters, support, tables, terms
from .terms import Term

MAX_SHOWN_PARAMETERS = 60


class FitWarning(UserWarning):
    """A fit did not converge, or its estimates do not exist."""


def loglin(
    table: tables.Table,
    margins: terms.Margins | None = None,
    *,
    structural_zeros: tables.Table | None = None,
    tolerance: float = 1e-8,
    max_iterations: int = 5000,
) -> Fit:
    """Fit a hierarchical log-linear model by iterative proportional fitting.

    `table` is an array, a pandas cross-table, a Series with an index level per factor, or a
    DataFrame with a column per factor, and either `freq` or a row per observation. Totals and
    percentages are left out. `margins` lists the highest terms, each by the positions (from 0) or
    names of its factors; the default is mutual independence.
    `structural_zeros` is True for cells that cannot occur. `tolerance` is R's `eps`: the largest
    gap allowed between a fitted and an observed margin (scaled down if the total is below 1).
    """
    if not tolerance >= 0 or max_iterations < 1:
        raise InputError("tolerance must be at least 0, and max_iterations at least 1")
    counts, layout = tables.read(table)
    model = terms.parse(range(counts.ndim) if margins is None else margins, layout.names)
    targets = {term: ipf.margin(counts, term) for term in model}
    allowed = np.ones(counts.shape, dtype=bool)
    if structural_zeros is not None:
        allowed = tables.allowed_cells(structural_zeros, counts, layout)
    possible = allowed & support.in_filled_margins(targets, counts.shape)
    forced = support.forced_zeros(counts > 0, possible, model)
    positive = possible & ~forced
    # Empty margins zero their own cells; any other zero has to be imposed.
    cells = positive if forced.any() or not allowed.all() else None
    scale = min(1.0, targets[model[0]].sum())
    solution = ipf.solve(targets, counts.shape, cells, tolerance * scale, max_iterations)
    fit = Fit(counts, layout, model, allowed, positive, solution)
    for problem in fit.problems:
        warnings.warn(f"{fit.model}: {problem}", FitWarning, stacklevel=2)
    return fit


def tail_probability(g2: float, df: int) -> float:
    return float(special.chdtrc(df, max(g2, 0))) if df else 1.0


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A fitted model. Tables come back in the form that the counts went in."""

    counts: np.ndarray
    layout: tables.Layout
    margins: list[Term]
    allowed: np.ndarray
    """False for structural zeros."""
    positive: np.ndarray
    """True for the cells that are fitted above 0."""
    solution: ipf.Solution

    @property
    def model(self) -> str:
        return "".join(f"[{self.term_name(term)}]" for term in self.margins)

    def term_name(self, term: Term) -> str:
        return ":".join(self.layout.names[axis] for axis in term) or "intercept"

    @property
    def converged(self) -> bool:
        return self.solution.converged

    @property
    def iterations(self) -> int:
        return self.solution.iterations

    @property
    def estimates_exist(self) -> bool:
        """Whether the likelihood has its maximum at finite parameters."""
        return np.array_equal(self.allowed, self.positive)

    @property
    def problems(self) -> list[str]:
        found = []
        if not self.converged:
            found.append(
                f"Not converged: after {self.iterations:,} iterations a margin was still off by "
                f"{self.solution.deviation:.3g}. Raise max_iterations."
            )
        if not self.estimates_exist:
            lost = self.allowed & ~self.positive
            causes = []
            for term in self.margins:
                empty = (ipf.margin(self.counts, term) == 0) & ipf.margin(lost, term)
                if empty.any():
                    causes.append(f"{empty.sum():,} empty in the {self.term_name(term)} margin")
            found.append(
                f"Finite estimates do not exist: {lost.sum():,} of {lost.size:,} cells are fitted "
                f"as 0 ({', '.join(causes) or 'no margin is empty, but the zeros force it'}). "
                "Parameters are missing; G², X² and df describe the other cells."
            )
        return found

    @cached_property
    def _expected(self) -> np.ndarray:
        expected = self.positive.astype(np.float64)
        for factor in self.solution.factors:
            expected *= factor
        return expected

    @cached_property
    def _statistics(self) -> tuple[float, float]:
        g2 = pearson = 0.0
        counts, expected = self.counts.ravel(), self._expected.ravel()
        # Blocks stay in the processor's cache. The floor makes empty cells add 0.
        block, floor = 1 << 14, np.finfo(np.float64).tiny
        for start in range(0, counts.size, block):
            observed, fitted = counts[start : start + block], expected[start : start + block]
            gap = observed - fitted
            relative = gap / np.maximum(fitted, floor)
            g2 += 2 * (observed @ np.log1p(np.maximum(relative, 2.0**-53 - 1)) - gap.sum())
            pearson += gap @ relative
        return max(float(g2), 0.0), float(pearson)

    @property
    def g2(self) -> float:
        """The likelihood-ratio statistic, 2 Σ O ln(O / E)."""
        return self._statistics[0]

    @property
    def pearson(self) -> float:
        """Pearson's X², Σ (O − E)² / E."""
        return self._statistics[1]

    @cached_property
    def df(self) -> int:
        """Residual degrees of freedom: cells fitted above 0, less the parameters they fix."""
        return int(np.count_nonzero(self.positive)) - support.rank(self.positive, self.margins)

    @property
    def p(self) -> float:
        """The probability of a G² this large if the model holds, by the χ² approximation."""
        return tail_probability(self.g2, self.df)

    @property
    def fitted(self) -> Any:
        return self.layout.labelled(self._expected.copy())

    @property
    def residuals(self) -> Any:
        """Pearson residuals, (O − E) / √E; missing where E is 0."""
        expected = np.where(self.positive, self._expected, np.nan)
        return self.layout.labelled((self.counts - expected) / np.sqrt(expected))

    @property
    def deviance_residuals(self) -> Any:
        """Signed square roots of each cell's share of G²; missing where E is 0."""
        expected = np.where(self.positive, self._expected, np.nan)
        share = np.maximum(2 * special.kl_div(self.counts, expected), 0)
        return self.layout.labelled(np.copysign(np.sqrt(share), self.counts - expected))

    @property
    def _identified(self) -> bool:
        wanted = terms.parameter_count(self.margins, self.counts.shape)
        return self.estimates_exist and np.count_nonzero(self.positive) - self.df == wanted

    @cached_property
    def params(self) -> pd.Series:
        """Sum-to-zero parameters by term and level; missing if the counts do not fix them."""
        if not self._identified:
            return self._by_level(None, "estimate")
        log_fitted = sum(map(np.log, self.solution.factors), np.zeros(self.counts.shape))
        return self._by_level(parameters.estimates(log_fitted, self.margins), "estimate")

    @cached_property
    def standard_errors(self) -> pd.Series:
        if not self._identified:
            return self._by_level(None, "standard_error")
        errors = parameters.standard_errors(self._expected, self.margins)
        return self._by_level(errors, "standard_error")

    def _by_level(self, arrays: Sequence[np.ndarray] | None, name: str) -> pd.Series:
        labels = [
            (self.term_name(term), ":".join(map(str, levels)))
            for term in terms.implied(self.margins)
            for levels in product(*(self.layout.levels[axis] for axis in term))
        ]
        values = np.nan if arrays is None else np.concatenate([np.ravel(a) for a in arrays])
        index = pd.MultiIndex.from_tuples(labels, names=["term", "level"])
        return pd.Series(values, index, name=name)

    def summary(self) -> pd.DataFrame:
        """The model's goodness of fit, as one row."""
        row = {"g2": self.g2, "pearson": self.pearson, "df": self.df, "p": self.p}
        row |= {"converged": self.converged, "estimates_exist": self.estimates_exist}
        return pd.DataFrame(row, index=pd.Index([self.model], name="model"))

    def _description(self) -> list[str]:
        p = "p < 1e-300" if self.p < 1e-300 else f"p = {self.p:.3g}"
        lines = [
            f"Log-linear model {self.model} of a {' × '.join(map(str, self.counts.shape))} table",
            f"G² = {self.g2:,.3f}, X² = {self.pearson:,.3f}, df = {self.df:,}, {p}",
            *self.problems,
        ]
        if self.estimates_exist and not self._identified:
            lines.append("The structural zeros leave the parameters undetermined.")
        return lines

    def __repr__(self) -> str:
        return "\n".join(self._description())

    def _repr_html_(self) -> str:
        title, *lines = map(escape, self._description())
        html = f"<p><b>{title}</b><br>{'<br>'.join(lines)}</p>"
        count = terms.parameter_count(self.margins, self.counts.shape)
        if self._identified and count <= MAX_SHOWN_PARAMETERS:
            shown = pd.concat([self.params, self.standard_errors], axis=1)
            html += shown.to_html(float_format="{:.6f}".format)
        return html
