"""Every command, function and notebook on one Dutch corpus, as whole processes.

    python tests/benchmarks/interfaces.py [CORPUS [JOB ...]] [--source CORPUS] [--lexicon FILE]

CORPUS is a file, `default`, or a number of millions of generated tokens. Each command runs with an
empty cache and then a full one, and its function with the full one. `run` times each notebook.
`--source` replaces the default corpus as the one that is copied, and that `compare` compares with.
"""

import sys
import tempfile
from pathlib import Path

import load
from stopwatch import MWE, timed

OUTPUTS = {
    "candidates": "out.csv",
    "identify": "out.xlsx",
    "annotate": "out.cupt",
    "compare": "out.csv",
    "run": "results",
}


def report(title, *command, cache):
    seconds, peak = timed(*command, MWE_CACHE=cache, MWE_JUDGEMENTS="none")
    print(f"{title}: {seconds:.1f} s, {peak} MB", flush=True)


def measure(job, corpora, lexicon, scratch):
    settings = {"lexicon": lexicon} if lexicon and job != "candidates" else {}
    options = [f"--{name}={value}" for name, value in settings.items()]
    command = [*MWE, job, *corpora, *options, "--out", scratch / job / OUTPUTS[job]]
    cache = scratch / job / "cache"
    cache.mkdir(parents=True)
    report(f"mwe {job}, empty cache", *command, cache=cache)
    report(f"mwe {job}, full cache", *command, cache=cache)
    if job != "run":  # the function is all that the command calls
        call = f"import mwe_helpers as mwe; mwe.{job}(*{corpora!r}, **{settings!r})"
        report(f"mwe.{job}(), full cache", sys.executable, "-c", call, cache=cache)


def main(corpus, jobs, source, lexicon):
    with tempfile.TemporaryDirectory() as name:
        if corpus.isdecimal():
            corpus = str(load.write(int(corpus), Path(name, "generated.conllu"), source))
        corpora = [] if corpus == "default" else [corpus]
        report("start-up", *MWE, "--version", cache=name)
        for job in jobs or OUTPUTS:
            if job != "compare":
                measure(job, corpora, lexicon, Path(name))
            elif corpora:
                measure(job, [corpus, source] if source else corpora, lexicon, Path(name))


if __name__ == "__main__":
    parser = load.parser(__doc__)
    parser.add_argument("corpus", nargs="?", default="default")
    parser.add_argument("jobs", nargs="*", choices=OUTPUTS)
    parser.add_argument("--lexicon")
    main(**vars(parser.parse_args()))
