"""The code that a module can run: its own, and all that it imports, at any depth."""

import ast
import re
import sys
from collections.abc import Iterator
from functools import cache
from importlib import metadata, util
from pathlib import Path

PACKAGE = __name__.partition(".")[0]
ROOT = Path(__file__).parents[__name__.count(".")]  # the folder that holds the package
# Parsing whole files would add a tenth of a second to every command.
IMPORT = re.compile(
    r"^ *(from [\w.]+ import (?:\([^)]*\)|\w+(?: as \w+)?(?:, \w+(?: as \w+)?)*)"
    r"|import [\w.]+(?: as \w+)?)(?: +#.*)?$",
    re.MULTILINE,
)
OPTIONAL_IMPORT = re.compile(r'import_extra\(\s*"(\w+)')
DISTRIBUTIONS = {"sklearn": "scikit-learn", "thot": "sil-thot", "yaml": "pyyaml"}


def file_of(module: str) -> Path | None:
    """The source of one of the package's modules; None for any other name."""
    if module.partition(".")[0] != PACKAGE:
        return None
    stem = ROOT.joinpath(*module.split("."))
    return next(filter(Path.is_file, (stem / "__init__.py", stem.with_suffix(".py"))), None)


def _imported(source: str, package: str) -> Iterator[str]:
    yield from OPTIONAL_IMPORT.findall(source)
    for statement in ast.parse("\n".join(IMPORT.findall(source))).body:
        match statement:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module, names, level):
                parent = util.resolve_name("." * level + (module or ""), package)
                for name in (f"{parent}.{alias.name}" for alias in names):
                    yield name if file_of(name) else parent


@cache
def imports(module: str) -> frozenset[str]:
    """The modules that this one names, also inside its functions. A library's are not followed."""
    if (file := file_of(module)) is None:
        return frozenset()
    package = module if file.stem == "__init__" else module.rpartition(".")[0]
    return frozenset(_imported(file.read_text("utf-8"), package))


@cache
def reached(module: str) -> frozenset[str]:
    found, waiting = set(), [module]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += imports(name)
    return frozenset(found)


def files(module: str) -> list[Path]:
    """The sources that the module reaches, and the TOML files of data beside them."""
    code = set(filter(None, map(file_of, reached(module))))
    folders = {file.parent for file in code}
    return sorted(code.union(*(folder.glob("*.toml") for folder in folders)))


def libraries(module: str) -> dict[str, str | None]:
    """The version of each library that the module reaches; None if it is not installed."""
    names = {name.partition(".")[0] for name in reached(module)}
    return {name: _version(name) for name in sorted(names - sys.stdlib_module_names - {PACKAGE})}


@cache
def _version(library: str) -> str | None:
    try:
        return metadata.version(DISTRIBUTIONS.get(library, library))
    except metadata.PackageNotFoundError:
        return None
