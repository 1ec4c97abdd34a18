"""Statistics of count tables. Nothing here knows about language."""
