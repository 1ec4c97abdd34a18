"""`mwe candidates` beside other treebank tools: whole processes, same generated input, cold cache.

    python -m venv ../peers
    ../peers/bin/pip install treesearch-ud pyconll udapi conllu stark-trees
    python tests/benchmarks/peers.py ../peers/bin/python

The peers follow `obl` + `case` only and compute no features. All of them run on one million
tokens, and the fastest on ten million too, best of three.
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

import load
import polars as pl

from mwe_helpers import corpus
from mwe_helpers.patterns import extract

FAST = ["treesearch", "treesearch_default"]
TOOLS = {1: [*FAST, "pyconll", "udapi", "conllu", "stark"], 10: FAST}


def our_share_of_their_job(file):
    """Our occurrences that have the peers' tree shape, under the file's own lemmas."""
    text, counts, size = corpus.load(file), Counter(), 0
    for tokens in text.shards():
        size += len(tokens)
        found = extract(tokens, text.language)
        for word in "prep", "noun", "verb":
            columns = pl.col("id", "lemma", "upos", "head", "deprel").name.prefix(f"{word}_")
            found = found.join(tokens.select("sentence", columns), on=["sentence", f"{word}_id"])
        plain = found.filter(
            prep_deprel="case",
            prep_head=pl.col("noun_id"),
            noun_deprel="obl",
            noun_head=pl.col("verb_id"),
            verb_upos="VERB",
        )
        counts.update(plain.select("prep_lemma", "noun_lemma", "verb_lemma").rows())
    return counts, size


def compare(python, millions, folder):
    file, out = load.write(millions, folder / f"{millions}.conllu"), folder / "counts.json"
    jobs, seconds, counts = Path(__file__).with_name("peer_jobs.py"), {}, {}
    ours = [sys.executable, "-m", "mwe_helpers", "candidates", file, "--out", folder / "out.csv"]
    for attempt in range(3):
        runs = {"mwe candidates": load.timed(*ours, MWE_CACHE=tempfile.mkdtemp(dir=folder))}
        for tool in FAST if attempt else TOOLS[millions]:
            runs[tool] = load.timed(python, jobs, tool, file, out)
            counts[tool] = Counter({tuple(row[:3]): row[3] for row in json.loads(out.read_text())})
        seconds |= {tool: min(run, seconds.get(tool, run)) for tool, run in runs.items()}
    counts["mwe candidates"], size = our_share_of_their_job(file)
    reference = counts["treesearch"]
    assert not counts["mwe candidates"] - reference
    print(f"{size:,} tokens, {reference.total():,} triples by treesearch")
    for tool, (time, megabytes) in seconds.items():
        shared = (counts[tool] & reference).total() / (counts[tool] | reference).total()
        assert shared > 0.95, tool
        rate = size / time
        print(f"  {tool:19}{time:6.1f} s{rate:11,.0f}/s{megabytes:6} MB  {shared:.2%} agree")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for size in TOOLS:
            compare(sys.argv[1], size, Path(scratch))
