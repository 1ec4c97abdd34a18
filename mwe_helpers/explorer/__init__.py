"""Browse and review a study's candidates in a notebook."""

from .catalogue import Catalogue, Query
from .widget import explore, review, word_page

__all__ = ["Catalogue", "Query", "explore", "review", "word_page"]
