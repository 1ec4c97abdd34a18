"""Mark expressions in running text, from a lexicon or from annotated sentences.

A table of marks has a row for each use of an expression: its `shard` and `sentence`, the `ids` of
its words, and its PARSEME `category`.
"""
