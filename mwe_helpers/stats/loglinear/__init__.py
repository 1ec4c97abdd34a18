"""Hierarchical log-linear models of dense count tables."""

from .fit import Fit, FitWarning, loglin
from .selection import backward, compare

__all__ = ["Fit", "FitWarning", "backward", "compare", "loglin"]
