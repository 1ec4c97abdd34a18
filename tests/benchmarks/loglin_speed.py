"""mwe.loglin beside R's loglin, on generated 50 × 20 × 500 tables without a three-way term.

    python tests/benchmarks/loglin_speed.py [RSCRIPT] [--shape I J K]

Both get the same tolerance and return G², X² and the fitted table; the best of five runs counts.
`df_seconds` is what reading our df adds: with empty margins it takes a rank, which R omits.
"""

import argparse
import shutil
import subprocess
import tempfile
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from stopwatch import best_of

from mwe_helpers.stats.loglinear import loglin

R_PROGRAM = """
arguments <- commandArgs(TRUE)
shape <- as.integer(arguments[3:5])
counts <- array(readBin(arguments[1], "double", prod(shape)), shape)
run <- function() loglin(counts, list(1:2, c(1, 3), 2:3), eps = as.numeric(arguments[2]),
                         iter = 1000, fit = TRUE, print = FALSE)
seconds <- min(replicate(5, system.time(run())[["elapsed"]]))
fit <- run()
cat(sprintf("%.6f", c(seconds, fit$lrt, fit$df)))
"""


def generated_table(mean, shape):
    random = np.random.default_rng(0)
    i, j, k = shape
    for margin in [(i, j, 1), (i, 1, k), (1, j, k)]:
        mean = mean * random.lognormal(0, 0.5, margin)
    return random.poisson(mean)


def ours(table, tolerance):
    fit = loglin(table, [[0, 1], [0, 2], [1, 2]], tolerance=tolerance)
    assert fit.converged and fit.g2 > 0 and fit.pearson > 0 and fit.fitted.shape == table.shape
    return fit


def side_by_side(rscript, table, tolerance):
    seconds, fit = best_of(5, lambda: ours(table, tolerance))
    df_seconds, df = best_of(1, lambda: fit.df)
    row = {"seconds": seconds, "df_seconds": df_seconds, "df": df}
    if rscript is None:
        return row
    with tempfile.TemporaryDirectory() as folder:
        program, data = Path(folder, "fit.R"), Path(folder, "counts")
        program.write_text(R_PROGRAM)
        data.write_bytes(table.astype(float).tobytes(order="F"))
        numbers = map(str, [tolerance, *table.shape])
        output = subprocess.check_output([rscript, program, data, *numbers])
    r_seconds, r_g2, r_df = map(float, output.split())
    np.testing.assert_allclose(fit.g2, r_g2, rtol=1e-6)
    return row | {
        "r_df": int(r_df),
        "r_seconds": r_seconds,
        "speed_up": r_seconds / seconds,
        "speed_up_with_df": r_seconds / (seconds + df_seconds),
    }


def main(rscript, shape):
    if (found := shutil.which(rscript)) is None:
        print(f"{rscript} is missing, so R is not measured")
    warnings.filterwarnings("ignore", ".*estimates do not exist")
    results = {
        (name, tolerance): side_by_side(found, generated_table(mean, shape), tolerance)
        for name, mean in {"full margins": 5, "empty margins": 0.1}.items()
        for tolerance in (0.1, 1e-6)
    }
    print(pd.DataFrame.from_dict(results, orient="index").round(4).to_string())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rscript", nargs="?", default="Rscript")
    parser.add_argument("--shape", nargs=3, type=int, default=[50, 20, 500])
    main(**vars(parser.parse_args()))
