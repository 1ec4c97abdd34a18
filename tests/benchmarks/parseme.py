"""Score `mwe annotate` on PARSEME data, and time it against `mwe candidates`.

python tests/benchmarks/parseme.py scores FOLDER          # files named like de-dev.cupt.gz
python tests/benchmarks/parseme.py cost FILE.conllu ...   # Dutch; also repeated to 2M words
python tests/benchmarks/parseme.py dutch                  # DUCAME against model-labelled verdicts
"""

import argparse
import os
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import pandas as pd
from stopwatch import MWE, best_of

import mwe_helpers as mwe
from mwe_helpers.annotation import scoring

VERDICTS = Path(__file__).with_name("annotation_verdicts.csv")


def scores(folder, folds):
    files = sorted(Path(folder).glob("*.cupt*"))
    results = {file.name[:2]: scoring.cross_validate(file, file.name[:2], folds) for file in files}
    table = pd.concat(results, names=["language"])[["P", "R", "F"]].unstack("based on")
    table = table.swaplevel(axis=1)[["MWE", "token"]]
    mean = table.groupby(["method", "expressions"]).mean()
    print(pd.concat([table, pd.concat({"mean": mean})]).round(3).to_string())
    overall = mean["MWE", "F"].xs("all", level="expressions")
    print(f"Mean MWE-based F above the look-up: {overall['classifier'] - overall['look-up']:.3f}")


def dutch(corpus, lexicon, verdicts):
    verdicts = pd.read_csv(verdicts, dtype={"ids": str})
    found = mwe.annotate(corpus, lexicon=lexicon, literal=True)
    found["file"] = found["file"].map(lambda file: Path(file).name)
    found["ids"] = found["ids"].map(lambda ids: " ".join(map(str, ids)))
    judged = verdicts.merge(found.drop_duplicates(["file", "line", "ids"]))
    print(pd.crosstab(judged["idiomatic"], judged["is_use"], margins=True))
    print(f"{len(verdicts) - len(judged)} judged matches are no longer found")
    print(found["idiomatic"].value_counts())


def seconds(cache, *arguments):
    command, environment = [*MWE, *map(str, arguments)], os.environ | {"MWE_CACHE": cache}
    run = partial(subprocess.run, command, env=environment, check=True, capture_output=True)
    return best_of(1, run)[0]


def times(folder, corpus, other, command, *arguments):
    """With an empty cache; with one that has seen another corpus; and on a second run."""
    with tempfile.TemporaryDirectory(dir=folder) as cache:
        empty = seconds(cache, command, corpus, *arguments)
    with tempfile.TemporaryDirectory(dir=folder) as cache:
        seconds(cache, command, other, *arguments)
        return [empty, *(seconds(cache, command, corpus, *arguments) for _ in range(2))]


def cost(files, large, repeats, lexicon):
    text = "".join(Path(file).read_text("utf-8") for file in files)
    words = sum(line[:1].isdecimal() for line in text.splitlines())
    rows = {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        other, corpus = folder / "other.conllu", folder / "load.conllu"
        other.write_text(text.partition("\n\n")[0] + "\n\n", "utf-8")
        commands = [
            ["candidates", "--out", folder / "out.csv"],
            ["annotate", "--out", folder / "out.cupt", "--lexicon", lexicon],
        ]
        for copies in sorted({1, -(-large // words)}):
            # The comment keeps the cache from knowing a shard of the repeated text.
            corpus.write_text("".join(f"# copy {n}\n{text}" for n in range(copies)), "utf-8")
            for command in commands:
                runs = [times(folder, corpus, other, *command) for _ in range(repeats)]
                rows[copies * words, command[0]] = pd.DataFrame(runs).min()
    table = pd.DataFrame(rows).set_axis(["empty cache", "new corpus", "second run"]).stack(0)
    table["ratio"] = table["annotate"] / table["candidates"]
    print(table.rename_axis(["seconds", "words"]).round(2).to_string())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    jobs = parser.add_subparsers(dest="job", required=True)
    job = jobs.add_parser("scores")
    job.add_argument("folder")
    job.add_argument("--folds", type=int, default=5)
    job = jobs.add_parser("cost")
    job.add_argument("files", nargs="+")
    job.add_argument("--large", type=int, default=2_000_000, help="words in the repeated corpus")
    job.add_argument("--repeats", type=int, default=3)
    job.add_argument("--lexicon", default="ducame")
    job = jobs.add_parser("dutch")
    job.add_argument("--corpus")
    job.add_argument("--lexicon")
    job.add_argument("--verdicts", default=VERDICTS)
    arguments = vars(parser.parse_args())
    {"scores": scores, "cost": cost, "dutch": dutch}[arguments.pop("job")](**arguments)
