"""The Alpino reader's agreement with the UD reader, and its rate beside a bare lxml parse.

Usage: python tests/benchmarks/alpino.py FOLDER_WITH_alpino/_AND_ud/ [--copies N] [--repeats N]
"""

import argparse
import os
import re
import tarfile
import tempfile
from collections import Counter
from pathlib import Path

import polars as pl
from lxml import etree
from stopwatch import best_of

from mwe_helpers import corpus
from mwe_helpers.patterns import KEY, occurrences
from mwe_helpers.runtime import workers


def found(source, names=None):
    """Occurrences, counted by key and by the name of their sentence; and all those names."""
    text = corpus.load(source)
    starts = pl.concat(text.shards()).filter(id=1)
    name = starts["file"].str.extract(r"([^/]*)\.xml$") if names is None else pl.Series(names)
    places = starts.select("shard", "sentence", name=name)
    table = occurrences(text).collect().join(places, on=["shard", "sentence"])
    return Counter(table.select("name", *KEY).rows()), set(name)


def agreement(title, first, second):
    names = first[1] & second[1]
    one, other = (
        Counter({key: n for key, n in side.items() if key[0] in names})
        for side, _ in (first, second)
    )
    both = (one & other).total()
    print(
        f"{title}: {len(names):,} sentences, {one.total():,} and {other.total():,} occurrences, "
        f"{both:,} in both ({both / (one | other).total():.1%} of those in either)"
    )


def documents(archive):
    with tarfile.open(archive) as tar:
        for member in tar:
            if member.name.endswith(".xml"):
                yield Path(member.name).name, tar.extractfile(member).read()


def as_old(document):
    """The tree with only the attributes that old files have."""
    return re.sub(
        rb' (?!begin|end|id|index|rel|cat|word|root|pos=|enc|vers)[\w-]+="[^"]*"', b"", document
    )


def rates(title, trees, scratch, cores, copies, repeats):
    """Copies of the trees in one file, each marked so that no shard is found in the cache."""
    file = scratch / "copies.xml"
    with file.open("wb") as out:
        for copy in range(copies):
            out.writelines(tree.replace(b"<sentence>", b"<sentence>%d " % copy) for tree in trees)

    def bare():
        for _ in range(copies):
            for tree in trees:
                etree.fromstring(tree)

    def read():
        os.environ["MWE_CACHE"] = tempfile.mkdtemp(dir=scratch)
        corpus.load(file).compute()

    megabytes = file.stat().st_size / 1e6
    base, _ = best_of(repeats, bare)
    print(f"{title}, {megabytes:.0f} MB. Bare lxml, from memory: {megabytes / base:.0f} MB/s")
    for count in sorted({1, cores}):
        os.environ["MWE_WORKERS"] = str(count)
        ours, _ = best_of(repeats, read)
        print(f"  file to cached tokens, {count} worker(s): {megabytes / ours:.0f} MB/s", end="")
        print(f", {base / ours:.2f} of bare")


def main(data, copies, repeats):
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        os.environ["MWE_CACHE"] = folder
        ud = data / "ud/nl_lassysmall-ud-dev.conllu"
        names = re.findall("(?m)^# sent_id = (.*)", ud.read_text("utf-8"))
        agreement("Lassy and UD", found(data / "alpino/lassy-wiki.tar.gz"), found(ud, names))
        cdb = dict(documents(data / "alpino/cdb.tar.gz"))
        (old := scratch / "old.xml").write_bytes(b"".join(map(as_old, cdb.values())))
        names = [name.removesuffix(".xml") for name in cdb]
        agreement("cdb and its roots", found(data / "alpino/cdb.tar.gz"), found(old, names))
        settings = scratch, workers.count(), copies, repeats
        rates("cdb", list(cdb.values()), *settings)
        rates("cdb with roots only", list(map(as_old, cdb.values())), *settings)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--copies", type=int, default=8)
    parser.add_argument("--repeats", type=int, default=2)
    main(**vars(parser.parse_args()))
