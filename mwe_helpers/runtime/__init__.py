"""The cache, workers and safe writes. Nothing here knows of language."""
