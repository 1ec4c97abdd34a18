"""mwe.loglin beside R's loglin, on generated 50 × 20 × 500 tables without a three-way term.

    python tests/benchmarks/loglin_speed.py RSCRIPT

Both get the same tolerance and return G², X² and the fitted table; the best of five runs counts.
`df_seconds` is what reading our df adds: with empty margins it takes a rank, which R omits.
"""

import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

from mwe_helpers.stats.loglinear import loglin

SHAPE = (50, 20, 500)
R_PROGRAM = """
arguments <- commandArgs(TRUE)
counts <- array(readBin(arguments[1], "double", 500000), c(50, 20, 500))
run <- function() loglin(counts, list(1:2, c(1, 3), 2:3), eps = as.numeric(arguments[2]),
                         iter = 1000, fit = TRUE, print = FALSE)
seconds <- min(replicate(5, system.time(run())[["elapsed"]]))
fit <- run()
cat(sprintf("%.6f", c(seconds, fit$lrt, fit$df)))
"""


def generated_table(mean):
    random = np.random.default_rng(0)
    i, j, k = SHAPE
    for shape in [(i, j, 1), (i, 1, k), (1, j, k)]:
        mean = mean * random.lognormal(0, 0.5, shape)
    return random.poisson(mean)


def ours(table, tolerance):
    start = time.perf_counter()
    fit = loglin(table, [[0, 1], [0, 2], [1, 2]], tolerance=tolerance)
    assert fit.converged and fit.g2 > 0 and fit.pearson > 0 and fit.fitted.shape == SHAPE
    return time.perf_counter() - start, fit


def side_by_side(rscript, table, tolerance):
    with tempfile.TemporaryDirectory() as folder:
        program, data = Path(folder, "fit.R"), Path(folder, "counts")
        program.write_text(R_PROGRAM)
        data.write_bytes(table.astype(float).tobytes(order="F"))
        output = subprocess.check_output([rscript, program, data, str(tolerance)])
    r_seconds, r_g2, r_df = map(float, output.split())
    seconds, fit = min((ours(table, tolerance) for _ in range(5)), key=lambda run: run[0])
    start = time.perf_counter()
    df = fit.df
    df_seconds = time.perf_counter() - start
    np.testing.assert_allclose(fit.g2, r_g2, rtol=1e-6)
    return {
        "r_seconds": r_seconds,
        "seconds": seconds,
        "df_seconds": df_seconds,
        "speed_up": r_seconds / seconds,
        "speed_up_with_df": r_seconds / (seconds + df_seconds),
        "df": df,
        "r_df": int(r_df),
    }


if __name__ == "__main__":
    warnings.filterwarnings("ignore", ".*estimates do not exist")
    tables = {"full margins": generated_table(5), "empty margins": generated_table(0.1)}
    results = {
        (name, tolerance): side_by_side(sys.argv[1], table, tolerance)
        for name, table in tables.items()
        for tolerance in (0.1, 1e-6)
    }
    print(pd.DataFrame.from_dict(results, orient="index").round(4).to_string())
