"""Score `mwe annotate` on PARSEME data, and time it against `mwe candidates`.

python tests/benchmarks/parseme.py scores FOLDER          # files named like de-dev.cupt.gz
python tests/benchmarks/parseme.py cost FILE.conllu ...   # Dutch; also repeated to 2M words
python tests/benchmarks/parseme.py dutch                  # DUCAME against model-labelled verdicts
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

import mwe_helpers as mwe
from mwe_helpers.annotation import scoring

LARGE = 2_000_000  # words
REPEATS = 3


def scores(folder):
    files = sorted(Path(folder).glob("*.cupt*"))
    results = {file.name[:2]: scoring.cross_validate(file, file.name[:2]) for file in files}
    table = pd.concat(results, names=["language"])[["P", "R", "F"]].unstack("based on")
    table = table.swaplevel(axis=1)[["MWE", "token"]]
    mean = table.groupby(["method", "expressions"]).mean()
    print(pd.concat([table, pd.concat({"mean": mean})]).round(3).to_string())
    overall = mean["MWE", "F"].xs("all", level="expressions")
    print(f"Mean MWE-based F above the look-up: {overall['classifier'] - overall['look-up']:.3f}")


def dutch():
    verdicts = pd.read_csv(Path(__file__).with_name("annotation_verdicts.csv"), dtype={"ids": str})
    found = mwe.annotate(literal=True)
    found["file"] = found["file"].map(lambda file: Path(file).name)
    found["ids"] = found["ids"].map(lambda ids: " ".join(map(str, ids)))
    judged = verdicts.merge(found.drop_duplicates(["file", "line", "ids"]))
    print(pd.crosstab(judged["idiomatic"], judged["is_use"], margins=True))
    print(f"{len(verdicts) - len(judged)} judged matches are no longer found")
    print(found["idiomatic"].value_counts())


def seconds(cache, *arguments):
    start = time.perf_counter()
    command = [sys.executable, "-m", "mwe_helpers", *map(str, arguments)]
    subprocess.run(command, env=os.environ | {"MWE_CACHE": cache}, check=True, capture_output=True)
    return time.perf_counter() - start


def times(folder, corpus, command, out, other):
    """With an empty cache; with one that has seen another corpus; and on a second run."""
    arguments = ["--out", folder / out]
    with tempfile.TemporaryDirectory(dir=folder) as cache:
        empty = seconds(cache, command, corpus, *arguments)
    with tempfile.TemporaryDirectory(dir=folder) as cache:
        seconds(cache, command, other, *arguments)
        return [empty, *(seconds(cache, command, corpus, *arguments) for _ in range(2))]


def cost(*files):
    text = "".join(Path(file).read_text("utf-8") for file in files)
    words = sum(line[:1].isdecimal() for line in text.splitlines())
    rows = {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        other, corpus = folder / "other.conllu", folder / "load.conllu"
        other.write_text(text.partition("\n\n")[0] + "\n\n", "utf-8")
        for copies in (1, -(-LARGE // words)):
            # The comment keeps the cache from knowing a shard of the repeated text.
            corpus.write_text("".join(f"# copy {n}\n{text}" for n in range(copies)), "utf-8")
            for command, out in (("candidates", "out.csv"), ("annotate", "out.cupt")):
                runs = [times(folder, corpus, command, out, other) for _ in range(REPEATS)]
                rows[copies * words, command] = pd.DataFrame(runs).min()
    table = pd.DataFrame(rows).set_axis(["empty cache", "new corpus", "second run"]).stack(0)
    table["ratio"] = table["annotate"] / table["candidates"]
    print(table.rename_axis(["seconds", "words"]).round(2).to_string())


if __name__ == "__main__":
    {"scores": scores, "cost": cost, "dutch": dutch}[sys.argv[1]](*sys.argv[2:])
