"""Readers: each format gives the same token table, with UD relations, a shard at a time."""

from .store import Corpus, Sources, load

__all__ = ["Corpus", "Sources", "load"]
