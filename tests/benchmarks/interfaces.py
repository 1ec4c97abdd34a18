"""Every command, function and notebook on one Dutch corpus, as whole processes.

    python tests/benchmarks/interfaces.py [CORPUS [JOB ...]]

CORPUS is a file, `default`, or a number of millions of generated tokens. Each command runs with an
empty cache and then a full one, and its function with the full one. `run` times each notebook.
"""

import sys
import tempfile
from pathlib import Path

import load

OUTPUTS = {
    "candidates": "out.csv",
    "identify": "out.xlsx",
    "annotate": "out.cupt",
    "compare": "out.csv",
    "run": "results",
}


def report(title, *arguments, cache):
    seconds, peak = load.timed(sys.executable, *arguments, MWE_CACHE=cache, MWE_JUDGEMENTS="none")
    print(f"{title}: {seconds:.1f} s, {peak} MB", flush=True)


def measure(job, corpus, scratch):
    cache, named = scratch / job, [corpus] if corpus else []
    command = ["-m", "mwe_helpers", job, *named, "--out", scratch / OUTPUTS[job]]
    report(f"mwe {job}, empty cache", *command, cache=cache)
    report(f"mwe {job}, full cache", *command, cache=cache)
    if job != "run":  # the function is all that the command calls
        call = f"import mwe_helpers as mwe; mwe.{job}({corpus!r})"
        report(f"mwe.{job}(), full cache", "-c", call, cache=cache)


with tempfile.TemporaryDirectory() as name:
    corpus, *jobs = sys.argv[1:] or ["default"]
    if corpus.isdecimal():
        corpus = str(load.write(int(corpus), Path(name, "generated.conllu")))
    report("start-up", "-m", "mwe_helpers", "--version", cache=name)
    for job in jobs or OUTPUTS:
        if (job, corpus) != ("compare", "default"):
            measure(job, None if corpus == "default" else corpus, Path(name))
