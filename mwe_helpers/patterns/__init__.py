"""From tokens to occurrences: the patterns, the matcher, and the key that names a candidate."""

from .definitions import PATTERNS
from .keys import KEY, named
from .table import by_shard, extract, occurrences

__all__ = ["KEY", "PATTERNS", "by_shard", "extract", "named", "occurrences"]
