"""Meaning from distribution: vectors for words and expressions, their neighbours and clusters."""

from . import pretrained
from .clusters import noun_clusters
from .cooccurrence import count
from .neighbours import nearest
from .space import Space
from .terms import particle_verbs

__all__ = ["Space", "count", "nearest", "noun_clusters", "particle_verbs", "pretrained"]
