"""How long the explorer takes to answer, and a concordance page at 500 shards.

    python tests/benchmarks/explorer.py [DATA]

Answers are timed in the kernel, on the default corpus. The large input is generated, for load
only: one full shard of the trees in DATA/ud/nl_*.conllu, 500 times.
"""

import os
import random
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path

import polars as pl

from mwe_helpers.explorer import Catalogue, Query, views
from mwe_helpers.explorer.widget import Explorer
from mwe_helpers.patterns import concordance
from mwe_helpers.study import Study

SHARDS = 500
chance = random.Random(0)


def report(name, action, arguments):
    times = []
    for argument in arguments:
        start = time.perf_counter()
        action(argument)
        times.append(1000 * (time.perf_counter() - start))
    print(f"{name:28} median {statistics.median(times):5.0f} ms, slowest {max(times):5.0f} ms")


def answers(folder):
    (folder / "mine.csv").touch()
    explorer = Explorer(Catalogue(Study(judgements=folder / "mine.csv")), Query())
    table, search = explorer.catalogue.table, explorer.controls["search"]
    some = [0, *chance.sample(range(1, len(table)), 29)]
    report("search", lambda row: setattr(search, "value", table["form"][row][:6]), some)
    report("expression", lambda row: explorer.act("entry", row), some)
    report("verb", lambda row: explorer.act("word", "verb", table["verb"][row]), some)
    report("judgement", lambda row: explorer.act("judge", row, ["", ""], "yes", ""), some)
    assert len(explorer.catalogue.judged) > 20


def at_scale(data, folder):
    file = folder / "trees.conllu"
    file.write_bytes(b"".join(map(Path.read_bytes, sorted(data.glob("ud/nl_*.conllu")))) * 3)
    study = Study(file, min_freq=1)
    study.occurrences.filter(shard=0).sink_parquet(first := folder / "first")
    scans = (pl.scan_parquet(first).with_columns(shard=pl.lit(n, pl.UInt32)) for n in range(SHARDS))
    large = Study(file, min_freq=1)
    large.text._done[None] = study.text.stored[:1] * SHARDS
    vars(large)["occurrences"] = pl.concat(scans)
    types = large.counts.sort("freq", descending=True)
    start = time.perf_counter()
    index = concordance.index(large.text, large.occurrences, types)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"{large.text.size:,} tokens, {types['freq'].sum():,} occurrences")
    print(f"indexed once in {time.perf_counter() - start:.0f} s, peak {peak:.1f} GB")
    report(
        "page from 8 shards",
        lambda row: concordance.lines(large.text, index.of(row).sample(views.LINES, seed=row)),
        [0, *chance.sample(range(len(types)), 19)],
    )


with tempfile.TemporaryDirectory() as scratch:
    answers(Path(scratch))
    if sys.argv[1:]:
        os.environ["MWE_CACHE"] = scratch
        at_scale(Path(sys.argv[1]), Path(scratch))
