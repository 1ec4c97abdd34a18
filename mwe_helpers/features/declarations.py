"""What each feature column means and who may use it, read from `declarations.toml`."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Feature:
    group: str
    title: str  # {head} stands for the name of the head's role, such as "verb"
    # What a low and a high value mean. Features that share a phrase count as one reason.
    low: str = ""
    high: str = ""
    direction: int = 0  # 1 if a high value points to an MWE, −1 if a low one does
    for_models: bool = True  # false for a count that repeats other columns
    ranked: bool = False  # one of the combined ranks
    shown: bool = False  # in the explorer


_GROUPS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
FEATURES = {
    name: Feature(group, **fields)
    for group, features in _GROUPS.items()
    for name, fields in features.items()
}
SHOWN = {name: feature.title for name, feature in FEATURES.items() if feature.shown}


def directions(group: str) -> dict[str, int]:
    """The features of a group, such as "report" or "surveyed", each with its direction."""
    return {name: FEATURES[name].direction for name in _GROUPS[group]}


def for_models(columns: Iterable[str]) -> list[str]:
    """Those of the columns that a model may use."""
    return [name for name in columns if name in FEATURES and FEATURES[name].for_models]


def ranked(columns: Iterable[str]) -> dict[str, int]:
    """Those of the columns that make up the combined ranks, each with its direction."""
    return {name: FEATURES[name].direction for name in for_models(columns) if FEATURES[name].ranked}
