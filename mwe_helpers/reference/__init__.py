"""Labels from a reference lexicon: DUCAME, or a user's own list."""

from mwe_helpers.reference.lists import ducame_path, load
from mwe_helpers.reference.matching import label

__all__ = ["ducame_path", "label", "load"]
