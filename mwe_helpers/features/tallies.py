"""Summaries of how often each candidate shows each value."""

import polars as pl

FIXED_POINT = 2.0**52


def tally(occurrences: pl.LazyFrame, *columns: str | pl.Expr) -> pl.LazyFrame:
    return occurrences.group_by("candidate", *columns).agg(count=pl.len())


def commonest(tallied: pl.LazyFrame, column: str) -> pl.LazyFrame:
    """Each candidate's commonest value, with its count. A tie goes to the shortest, then a-z."""
    order = [-pl.col("count").cast(pl.Int64), pl.col(column).str.len_chars(), pl.col(column)]
    return (
        tallied.sort(order).unique("candidate", keep="first").select("candidate", column, "count")
    )


def entropy_term(share: pl.Expr) -> pl.Expr:
    """−p ln p as a whole number. Those add up the same in any order, whatever the threads do."""
    return (-share * share.log() * FIXED_POINT).cast(pl.Int64)


def entropy(tallied: pl.LazyFrame, by: list[str], count: str, name: str) -> pl.LazyFrame:
    """−Σ p ln p within each group."""
    term = entropy_term(pl.col(count) / pl.col(count).sum().over(by))
    return tallied.with_columns(term.alias(name)).group_by(by).agg(pl.sum(name) / FIXED_POINT)
