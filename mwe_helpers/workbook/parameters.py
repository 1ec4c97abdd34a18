"""Read and check the notebooks' parameters. papermill itself lets a misspelt one pass."""

import ast
import difflib
import os
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

import yaml

from ..runtime.errors import InputError
from ..study import Study

STUDY: dict[str, Any] = {field.name: field.default for field in fields(Study)}
SHARED = {**STUDY, "out": "results"}
KINDS = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    list: "a list",
}


def declared(cell: str) -> dict[str, Any]:
    """The names that a parameters cell assigns, with their defaults."""
    return {
        ast.unparse(line.targets[0]): ast.literal_eval(line.value)
        for line in ast.parse(cell).body
        if isinstance(line, ast.Assign)
    }


def check(given: Mapping[str, Any], defaults: Mapping[str, Any]) -> None:
    for name, value in given.items():
        if name not in defaults:
            close = difflib.get_close_matches(str(name), defaults, n=1)
            hint = f"Did you mean {close[0]}?" if close else f"There are: {', '.join(defaults)}"
            raise InputError(f"There is no parameter {name}. {hint}")
        kind = type(defaults[name])
        fits = type(value) is kind or (kind is float and type(value) is int)
        if name not in STUDY and kind in KINDS and not fits:
            raise InputError(f"{name} must be {KINDS[kind]}, not {value!r}")


def parse(name: str, text: str) -> Any:
    """The value of `-p NAME VALUE`: a number, True, False, None or [a, list], or else text."""
    if isinstance(SHARED.get(name), str):
        return text  # Norwegian is no, which YAML reads as false
    if text.startswith("["):
        return _load(text, f"-p {name}")
    try:
        return ast.literal_eval(text)
    except ValueError, SyntaxError:
        return {"true": True, "false": False}.get(text, text)


def read(file: Path) -> dict[str, Any]:
    settings = _load(file.read_bytes(), file) or {}
    if not isinstance(settings, dict):
        raise InputError(f"{file}: each line must be a parameter, as in 'min_freq: 5'")
    return {str(name): value for name, value in settings.items()}


def plain(value: Any) -> Any:
    """A value as papermill and JSON can write it."""
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _load(text: str | bytes, source: object) -> Any:
    try:
        return yaml.safe_load(text)
    except yaml.YAMLError as error:
        raise InputError(f"{source}: not valid YAML: {error}") from None
