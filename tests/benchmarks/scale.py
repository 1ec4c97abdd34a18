"""`mwe identify` on generated input of growing size: one large file, and many small ones.

    python tests/benchmarks/scale.py [MILLIONS ...]

The default, 10 and 100 million tokens, needs 20 GB of scratch space. The small files have a
thousand tokens each. Every run starts with an empty cache.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import load

for millions in map(int, sys.argv[1:] or [10, 100]):
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        inputs = {
            "one file": load.write(millions, scratch / "large.conllu"),
            "small files": load.write_small_files(millions, 1000 * millions, scratch / "small"),
        }
        for layout, corpus in inputs.items():
            for command in "candidates", "identify":
                shutil.rmtree(cache := scratch / "cache", ignore_errors=True)
                run = [sys.executable, "-m", "mwe_helpers", command, corpus]
                seconds, peak = load.timed(*run, "--out", scratch / "out.parquet", MWE_CACHE=cache)
                print(f"{millions}M, {layout}, {command}: {seconds:.1f} s, {peak} MB", flush=True)
