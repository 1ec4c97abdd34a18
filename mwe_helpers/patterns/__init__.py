"""From tokens to occurrences of the patterns V PP, V NP PP and V NP."""

from .table import KEY, by_shard, extract, occurrences

__all__ = ["KEY", "by_shard", "extract", "occurrences"]
