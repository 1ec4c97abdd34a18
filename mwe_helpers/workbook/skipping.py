"""Skip the cells that a corpus cannot support, so that a notebook needs no `if` for them.

A cell says what it `needs`. Without that it stops with a note, and so does every later cell that
uses a name which it would have set. Neither counts as an error.
"""

import ast
from functools import cache
from types import TracebackType

import matplotlib.pyplot as plt
from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from IPython.display import Markdown, display


class SkippedError(Exception):
    pass


def needs(condition: object, note: str = "") -> None:
    """Skip the rest of this cell, and what depends on it, unless the condition holds."""
    if not condition:
        raise SkippedError(note)


def _names_set(code: str, first_line: int) -> set[str]:
    """The notebook's own names that these lines assign, outside functions and comprehensions."""
    names = set()
    waiting: list[ast.AST] = [*ast.parse(code).body]
    waiting = [line for line in waiting if getattr(line, "end_lineno", 0) >= first_line]
    while waiting:
        match waiting.pop():
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name):
                names.add(name)
            case ast.comprehension() | ast.Lambda():
                pass
            case node:
                waiting += ast.iter_child_nodes(node)
    return names


class Skipper:
    def __init__(self, shell: InteractiveShell) -> None:
        self.shell, self.unset, self.stopped_at = shell, set[str](), 0
        shell.set_custom_exc(
            (SkippedError, NameError), lambda _, *raised, **__: self._stop(*raised)
        )
        shell.events.register("post_run_cell", self._after_cell)

    def _stop(self, kind: type, error: BaseException, traceback: TracebackType) -> None:
        if isinstance(error, NameError) and error.name not in self.unset:
            self.shell.showtraceback((kind, error, traceback), running_compiled_code=True)
            return
        if isinstance(error, SkippedError) and str(error):
            display(Markdown(f"*Skipped.* {error}"))
        plt.close("all")  # a figure that was begun would be shown empty
        self.stopped_at = (traceback.tb_next or traceback).tb_lineno

    def _after_cell(self, result: ExecutionResult | None) -> None:
        if self.stopped_at and result and result.info:
            result.error_in_exec = None
            code = self.shell.transform_cell(result.info.raw_cell or "")
            # Values from an earlier run, or another section, must not stand in for these.
            for name in _names_set(code, self.stopped_at):
                self.shell.user_ns.pop(name, None)
                self.unset.add(name)
        self.stopped_at = 0


@cache
def install(shell: InteractiveShell) -> Skipper:
    return Skipper(shell)
