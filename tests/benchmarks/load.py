"""Generated CoNLL-U, for load tests only.

    python tests/benchmarks/load.py COPIES FILE [--source CORPUS]

The input is copies of a corpus's trees, in which half of the content words change places and rare
ones are respelt. So vocabulary and candidates keep growing, as in a real corpus. The source is the
default corpus unless one is named, and then each copy has a million tokens.
"""

import argparse
from pathlib import Path

import numpy as np
import polars as pl

from mwe_helpers import corpus

RARE = 20  # occurrences
MOVED = 0.5


def varied(tokens, copy):
    if copy == 0:
        return tokens
    random = np.random.default_rng(copy)
    source = np.arange(len(tokens))
    for word_class in "NOUN", "PROPN", "VERB", "ADJ":
        chosen = (tokens["upos"] == word_class).to_numpy() & (random.random(len(tokens)) < MOVED)
        source[chosen] = random.permutation(source[chosen])
    # With √n spellings after n copies, the vocabulary follows Heaps' law.
    spelling = pl.col("lemma").hash(copy) % round((copy + 1) ** 0.5)
    suffix = pl.lit("x").repeat_by(spelling).list.join("")
    suffix = pl.when(pl.len().over("lemma") < RARE).then(suffix).otherwise(pl.lit(""))
    moved = tokens.with_columns(tokens.select("form", "lemma")[source])
    return moved.with_columns(pl.col("form", "lemma") + suffix)


def sentences(copies, source):
    """For each copy, a column of sentences as CoNLL-U."""
    tokens = pl.concat(corpus.load(source).shards())
    fields = ["id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", pl.lit("_\t_")]
    for copy in range(copies):
        words = varied(tokens, copy).with_columns(word=pl.concat_str(fields, separator="\t"))
        joined = words.group_by("shard", "sentence", maintain_order=True).agg(
            pl.col("form").str.join(" "), pl.col("word").str.join("\n")
        )
        layout = f"# sent_id = {copy}-{{}}-{{}}\n# text = {{}}\n{{}}\n\n"
        yield joined.select(pl.format(layout, "shard", "sentence", "form", "word")).to_series()


def write(copies, file, source):
    with Path(file).open("w", encoding="utf-8") as stream:
        for part in sentences(copies, source):
            stream.writelines(part)
    return Path(file)


def write_small_files(copies, files_per_copy, folder, source):
    for copy, part in enumerate(sentences(copies, source)):
        (inner := Path(folder, f"{copy:03}")).mkdir(parents=True)
        for number, chunk in enumerate(np.array_split(part.to_numpy(), files_per_copy)):
            (inner / f"{number:05}.conllu").write_text("".join(chunk), "utf-8")
    return Path(folder)


def parser(description):
    """The command line of a script that generates its input."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--source", help="the corpus to copy, instead of the default one")
    return parser


if __name__ == "__main__":
    options = parser(__doc__)
    options.add_argument("copies", type=int)
    options.add_argument("file")
    write(**vars(options.parse_args()))
