"""Labels from a reference lexicon: DUCAME, or a user's own list."""

from .lists import ducame_path, load
from .matching import label

__all__ = ["ducame_path", "label", "load"]
