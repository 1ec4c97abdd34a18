"""The whole default workbook, cold and warm, and then each command on its cache.

python tests/benchmarks/workbook.py [RESULTS_FOLDER]
"""

import sys
import tempfile
from pathlib import Path

import load

with tempfile.TemporaryDirectory() as scratch:
    out = Path(sys.argv[1] if sys.argv[1:] else scratch)
    for title, *arguments in [
        ("run, cold", "run", "--out", out),
        ("run, warm", "run", "--out", out),
        ("candidates, warm", "candidates", "--out", Path(scratch, "a.csv")),
        ("identify, warm", "identify", "--out", Path(scratch, "a.csv")),
        ("start-up", "--version"),
    ]:
        settings = {"MWE_CACHE": Path(scratch, "cache"), "MWE_JUDGEMENTS": "none"}
        seconds, peak = load.timed(sys.executable, "-m", "mwe_helpers", *arguments, **settings)
        print(f"{title}: {seconds:.1f} s, {peak} MB", flush=True)
