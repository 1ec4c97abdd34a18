"""Sort a classifier's disagreements with the lexicon into kinds, as the slides do."""

import numpy as np
import pandas as pd

FEW = 5  # occurrences


def _shares(table: pd.DataFrame, entries: pd.DataFrame, words: list[str]) -> np.ndarray:
    listed = [entries.assign(noun=entries[noun])[words] for noun in ("noun", "lemma")]
    keys = pd.MultiIndex.from_frame(table[words])
    return keys.isin(list(pd.concat(listed).dropna().itertuples(index=False, name=None)))


def mistakes(table: pd.DataFrame, accepted: pd.Series, entries: pd.DataFrame) -> pd.DataFrame:
    """The `error` and `kind` of each candidate on which the classifier and the labels differ.

    The first kind that fits is given. The lexicon's `entries` explain errors here; they never
    enter a score.
    """
    is_pronoun = table["pronominalisation"] > 0.5
    varies = table["modifiability"] > table.loc[table["in_lexicon"], "modifiability"].median()
    kinds = {
        "false positive": {
            "pronoun in an open slot": is_pronoun,
            "listed in another pattern or wording": _shares(table, entries, ["noun", "verb"]),
            "predicative phrase": table["dep_rel"].isin(["cop", "xcomp", "predc"]),
            "phrase is listed with another verb": _shares(table, entries, ["prep", "noun"]),
        },
        "false negative": {
            "pronoun as a fixed part": is_pronoun,
            f"seen fewer than {FEW} times": table["freq"] < FEW,
            "wording varies": varies,
        },
    }
    found = [
        pd.DataFrame(
            {"error": error, "kind": np.select(list(tests.values()), list(tests), "other")},
            table.index,
        )[wrong]
        for (error, tests), wrong in zip(
            kinds.items(),
            (accepted & ~table["in_lexicon"], ~accepted & table["in_lexicon"]),
            strict=True,
        )
    ]
    return pd.concat(found)
