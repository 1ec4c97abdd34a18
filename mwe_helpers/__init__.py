"""Find multiword expressions in corpora."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import candidates as candidates
    from .errors import InputError as InputError

# Imported on first use, so that `mwe candidates` does not wait for pandas or scikit-learn.
_HOMES = {
    "candidates": "api",
    "InputError": "errors",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
