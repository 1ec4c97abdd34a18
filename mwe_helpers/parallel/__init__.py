"""Parallel text: from files to links between words and their translations."""

from .links import DIRECTIONS, Parallel, link_lexicon, load
from .sentences import align_sentences
from .words import missing_aligner

__all__ = ["DIRECTIONS", "Parallel", "align_sentences", "link_lexicon", "load", "missing_aligner"]
