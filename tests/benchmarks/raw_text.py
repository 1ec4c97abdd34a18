"""Reading the default corpus's text beside spaCy's own multi-process `pipe`, as whole processes.

python tests/benchmarks/raw_text.py [BATCH_SIZE ...] [--text FILE]
"""

import argparse
import sys
import tempfile
from pathlib import Path

from stopwatch import timed

from mwe_helpers import corpus
from mwe_helpers.runtime import workers

BARE = """
import sys, spacy
nlp = spacy.load("nl_core_news_md", exclude=["ner"])
lines = (line.strip() for line in open(sys.argv[1], encoding="utf-8"))
print(sum(map(len, nlp.pipe(lines, n_process=int(sys.argv[2]), batch_size=int(sys.argv[3])))))
"""
OURS = "import sys; from mwe_helpers import corpus; print(corpus.load(sys.argv[1]).size)"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("batches", nargs="*", type=int, default=[64, 256, 1000])
parser.add_argument("--text", help="Dutch text, a sentence a line")
arguments = parser.parse_args()

with tempfile.TemporaryDirectory() as scratch:
    file = Path(scratch, "text.txt")
    file.write_bytes(b"\n".join(part.read_bytes() for part in corpus.load(arguments.text).files))
    for batch in arguments.batches:
        command = [sys.executable, "-c", BARE, file, workers.count(), batch]
        seconds, peak = timed(*command, OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
        print(f"spaCy, batches of {batch}: {seconds:.1f} s, {peak} MB", flush=True)
    seconds, peak = timed(sys.executable, "-c", OURS, file, MWE_CACHE=scratch)
    print(f"ours, with lemmas mended and tokens cached: {seconds:.1f} s, {peak} MB")
