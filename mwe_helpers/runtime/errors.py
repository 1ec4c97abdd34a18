"""Errors that the user can mend. The command prints them without a traceback."""

from importlib import import_module
from types import ModuleType


class InputError(ValueError):
    """A file, a setting or the installation needs mending; the message says how."""


def missing_extra(need: str, extra: str) -> InputError:
    return InputError(f'{need}. In a clone of the workbook, run: pip install ".[{extra}]"')


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or name the command that installs it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise missing_extra(f"This step needs {module}", extra) from error
