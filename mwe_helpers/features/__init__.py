"""Linguistic properties of candidates: one file for each, from occurrences to columns."""
