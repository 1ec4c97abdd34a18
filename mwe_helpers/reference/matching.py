"""Label candidates with the lexicon entries that stand for them."""

import re
import unicodedata
from collections import defaultdict
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


def label(candidates: pd.DataFrame, entries: pd.DataFrame) -> pd.DataFrame:
    """`in_lexicon`, `lexicon_class` and `lexicon_entry` for each candidate, on the same index.

    Candidates need `prep`, `noun` and `verb`. With `noun_forms` and `form`, an entry's inflected
    noun and fixed modifiers are checked against them. Of several entries, the closest is given.
    """
    import pandas as pd

    listed = defaultdict(list)
    for entry in entries.dropna(subset="pattern").itertuples():
        for noun in {entry.noun, entry.lemma}:
            listed[entry.prep, noun, entry.verb].append(entry)
    text = candidates.reindex(columns=["prep", "noun", "verb", "noun_forms", "form"])
    best = []
    for row in text.astype(object).fillna("").to_numpy().tolist():
        prep, noun, verb, noun_forms, form = (cell.lower() for cell in row)
        forms = noun_forms.split("|") if noun_forms else []
        found = [
            entry
            for spelling in dict.fromkeys([noun, *forms])
            for entry in listed.get((prep, spelling, verb), ())
            if _fits(entry, noun, forms, form)
        ]
        best.append(min(found, key=lambda entry: _distance(entry, forms), default=None))
    return pd.DataFrame(
        {
            "in_lexicon": pd.array([entry is not None for entry in best], dtype=bool),
            "lexicon_class": [entry and entry.lexicon_class for entry in best],
            "lexicon_entry": [entry and entry.entry for entry in best],
        },
        index=candidates.index,
    )


def _fits(entry: Any, noun: str, forms: list[str], form: str) -> bool:
    attested = entry.inflects or not forms or entry.noun in (noun, *forms)
    return attested and (not form or _words(entry.modifiers) <= _words(form))


def _words(text: str) -> set[str]:
    """Without accents, which Dutch may add for stress: "over één kam"."""
    return set(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)).split())


def _distance(entry: Any, forms: list[str]) -> tuple[int, ...]:
    """Prefer a whole entry, then a fuller match, a commoner form, a light verb, a short entry."""
    rarity = forms.index(entry.noun) if entry.noun in forms else len(forms)
    specific = -len(entry.modifiers.split()) if forms else len(entry.modifiers.split())
    return (
        entry.other_parts,
        specific,
        rarity,
        entry.lexicon_class != "light verb",
        len(entry.entry),
    )
