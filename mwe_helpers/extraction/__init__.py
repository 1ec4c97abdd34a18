"""From tokens to occurrences of the patterns V PP, V NP PP and V NP."""

from .table import KEY, extract, occurrences

__all__ = ["KEY", "extract", "occurrences"]
