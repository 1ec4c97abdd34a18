"""Generated CoNLL-U for load tests only, and a stopwatch for whole processes.

    python tests/benchmarks/load.py MILLIONS FILE

The input is copies of the default corpus's trees, in which half of the content words change places
and rare ones are respelt. So vocabulary and candidates keep growing, as in a real corpus.
"""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import polars as pl
import psutil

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


def sentences(millions):
    """For each million tokens, a column of sentences as CoNLL-U."""
    tokens = pl.concat(corpus.load().shards())
    fields = ["id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", pl.lit("_\t_")]
    for copy in range(millions):
        words = varied(tokens, copy).with_columns(word=pl.concat_str(fields, separator="\t"))
        joined = words.group_by("shard", "sentence", maintain_order=True).agg(
            pl.col("form").str.join(" "), pl.col("word").str.join("\n")
        )
        layout = f"# sent_id = {copy}-{{}}-{{}}\n# text = {{}}\n{{}}\n\n"
        yield joined.select(pl.format(layout, "shard", "sentence", "form", "word")).to_series()


def write(millions, file):
    with Path(file).open("w", encoding="utf-8") as stream:
        for part in sentences(millions):
            stream.writelines(part)
    return Path(file)


def write_small_files(millions, files, folder):
    for copy, part in enumerate(sentences(millions)):
        (inner := Path(folder, f"{copy:03}")).mkdir(parents=True)
        for number, chunk in enumerate(np.array_split(part.to_numpy(), files // millions)):
            (inner / f"{number:05}.conllu").write_text("".join(chunk), "utf-8")
    return Path(folder)


def timed(*command, **environment):
    """Seconds, and the peak in MB of the summed resident memory of all its processes."""
    start, peak = time.perf_counter(), 0
    process = subprocess.Popen(list(map(str, command)), env=os.environ | environment)
    watched = psutil.Process(process.pid)
    while process.returncode is None:
        with suppress(psutil.NoSuchProcess):
            family = [watched, *watched.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.1)
    assert process.returncode == 0, command
    return time.perf_counter() - start, peak // 2**20


if __name__ == "__main__":
    write(int(sys.argv[1]), sys.argv[2])
