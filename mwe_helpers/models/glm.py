"""The generalised linear model that the report proposes: logistic regression on its properties."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.api as sm
from statsmodels.tools.sm_exceptions import PerfectSeparationWarning

from .inputs import standardised

TERMS = [
    "freq",
    "salience",
    "support_verb",
    "head_entropy",
    "p_ipr",
    "modifiability",
    "passivisation",
    "pronominalisation",
    "semantic_uniqueness",
]
INTERACTION = "head_entropy × p_ipr"


def design(table: pd.DataFrame) -> pd.DataFrame:
    """An intercept, the standardised terms that vary, and head dependence × position."""
    terms = standardised(table.filter(TERMS)).astype(float)
    terms = terms.loc[:, terms.any()]
    if {"head_entropy", "p_ipr"} <= set(terms):
        terms[INTERACTION] = terms["head_entropy"] * terms["p_ipr"]
    return terms.assign(intercept=1.0)


def fit(terms: pd.DataFrame | np.ndarray, labels: pd.Series | np.ndarray) -> Any:
    """statsmodels' result. Where a term separates the classes, its interval is huge."""
    with warnings.catch_warnings(), np.errstate(over="ignore"):
        warnings.simplefilter("ignore", PerfectSeparationWarning)
        return sm.GLM(labels.astype(float), terms, sm.families.Binomial()).fit()


def coefficients(table: pd.DataFrame) -> pd.DataFrame:
    """The change in log odds per standard deviation, with Wald's 95% interval and p."""
    result = fit(design(table), table["in_lexicon"])
    lower, upper = result.conf_int().to_numpy().T
    columns = {"coefficient": result.params, "lower": lower, "upper": upper, "p": result.pvalues}
    return pd.DataFrame(columns).drop("intercept").rename_axis("term")
