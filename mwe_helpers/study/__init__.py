"""One corpus with its settings, and the cached steps that follow from them."""

from .study import Study

__all__ = ["Study"]
