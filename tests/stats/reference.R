# Writes the reference values that the tests compare with: Rscript reference.R > reference.json
# Arrays are stored flat in R's order, with the first axis varying fastest.
set.seed(1)
generated <- function(shape, mean) array(rpois(prod(shape), mean * rlnorm(prod(shape), 0, 0.4)), shape)
no_three_way <- list(1:2, c(1, 3), 2:3)

fit <- function(counts, margins, start = array(1, dim(counts))) {
  result <- loglin(counts, margins, start, fit = TRUE, param = all(start > 0),
                   eps = 1e-10, iter = 1000, print = FALSE)
  list(shape = dim(counts), counts = c(counts), structural_zeros = c(start == 0),
       margins = lapply(margins, function(axes) I(axes - 1)),
       g2 = result$lrt, pearson = result$pearson, df = result$df, fitted = c(result$fit),
       params = lapply(result$param, function(term) I(c(term))))
}

off_diagonal <- 1 - diag(4)
models <- list(
  report_table_7 = fit(matrix(c(58163, 13625, 7853, 42701, 21607, 16616), 3), list(1, 2)),
  no_three_way = fit(generated(c(3, 4, 5), 20), no_three_way),
  conditional_independence = fit(generated(c(3, 4, 5), 20), list(1:2, 2:3)),
  saturated = fit(generated(c(2, 3, 2), 30), list(1:3)),
  sampling_zeros = fit(generated(c(4, 4, 5), 2), no_three_way),
  fractional = fit(generated(c(3, 3, 2), 20) / 7 + 0.25, no_three_way),
  factor_left_out = fit(generated(c(3, 2, 4), 20), list(c(1, 3))),
  five_way = fit(generated(c(2, 3, 2, 3, 2), 15), list(1:3, 3:4, 4:5, c(1, 5))),
  quasi_independence = fit(generated(c(4, 4), 30) * off_diagonal, list(1, 2), off_diagonal)
)

pairs <- data.frame(
  f  = c(2, 2142, 1, 5, 300, 4e6, 1000010000, 999980000, 3e9, 7),
  f1 = c(4, 14936, 900, 5, 1000, 2e9, 2e9, 2e9, 4e9, 12),
  f2 = c(4, 3218, 800, 5, 3100, 2e7, 2e9, 2e9, 5e9, 3e9),
  n  = c(20, 413587, 1e5, 1e12, 1e4, 1e10, 4e9, 4e9, 9e9, 9e11)
)
pairs$fisher <- with(pairs, -phyper(f - 1, f1, n - f1, f2, lower.tail = FALSE, log.p = TRUE))

cat(jsonlite::toJSON(list(r = R.version.string, loglin = models, pairs = pairs),
                     digits = 12, auto_unbox = TRUE), "\n")
