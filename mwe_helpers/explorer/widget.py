"""The explorer in a running notebook, and what stands in for it when no one is there."""

import json
from dataclasses import replace
from typing import Any

import ipywidgets as widgets
from IPython import get_ipython
from IPython.display import display

from ..patterns import PATTERNS
from ..reference.judgements import ConflictError, Judgement
from ..runtime.errors import InputError
from . import views
from .catalogue import ORDERS, SHOW, Catalogue, Query
from .views import Entry, Sketch

REVIEW = Query(show="to review", order="disagreement")


class Explorer(widgets.VBox):
    """A list of candidates beside one page.

    ipywidgets has no table to click in. So the pages are HTML, and their buttons write what they
    ask for into a hidden text box. A verdict, its candidate and its note thus arrive together.
    """

    def __init__(self, catalogue: Catalogue, query: Query, page: Sketch | None = None) -> None:
        self.catalogue, self.start = catalogue, 0
        self.history: list[Entry | Sketch] = []
        kinds = [("any", ""), *((each.description, name) for name, each in PATTERNS.items())]
        self.controls = {
            "search": widgets.Text(query.search, placeholder="Search: hand, *nemen, in gang"),
            "pattern": widgets.Dropdown(options=kinds, value=query.pattern, description="Type"),
            "show": widgets.Dropdown(options=list(SHOW), value=query.show, description="Show"),
            "min_freq": widgets.IntText(query.min_freq, description="Freq ≥"),
            "order": widgets.Dropdown(options=list(ORDERS), value=query.order, description="Sort"),
        }
        for control in self.controls.values():
            control.observe(lambda _: self.act("query"), "value")
        self.requests = widgets.Text(_dom_classes=["mwe-requests"])
        self.requests.observe(lambda change: self.act(*json.loads(change.new)["go"]), "value")
        # Notes have their own box: while the kernel is busy, a box passes on only its last text.
        self.notes = widgets.Text(_dom_classes=["mwe-requests", "mwe-notes"])
        self.notes.observe(lambda change: self.note(*json.loads(change.new)["go"]), "value")
        self.saved_notes: dict[int, str] = {}
        self.unsaved_notes: dict[int, tuple[str, str]] = {}
        # The heading is a widget of its own, so that turning a page keeps a half-typed note.
        self.status, self.listing, self.heading, self.body = (widgets.HTML() for _ in range(4))
        right = widgets.VBox([self.heading, self.body])
        children = [
            widgets.HTML(views.STYLE, layout={"display": "none"}),
            self.requests,
            self.notes,
            widgets.HBox(list(self.controls.values()), _dom_classes=["mwe-controls"]),
            self.status,
            widgets.HBox([self.listing, right], _dom_classes=["mwe-panes"]),
        ]
        super().__init__(children, _dom_classes=["mwe-explorer"])
        self.act("query")
        if page:
            self.act("word", page.role, page.lemma)

    @property
    def query(self) -> Query:
        return Query(**{name: control.value for name, control in self.controls.items()})

    def act(self, action: str, *arguments: Any) -> None:
        """Carry out `on_<action>`. JupyterLab hides a widget's exceptions, so show them here."""
        try:
            self.catalogue.refresh()
            message = getattr(self, f"on_{action}")(*arguments) or ""
            problem = self._save_notes()
            self._draw()
            self._say(problem or message, problem=bool(problem))
        except Exception as error:
            lead = "Not saved. " if action == "judge" else ""
            self._say(f"{lead}{error}", problem=True)
            if not isinstance(error, InputError):
                raise

    def note(self, candidate: int, seen: str, note: str, confirm: bool) -> None:
        """Save a note. Nothing is redrawn unasked: that would swallow the click that follows."""
        self.unsaved_notes[candidate] = seen, " ".join(note.split())
        if problem := self._save_notes():
            self._say(problem, problem=True)
        elif confirm:
            self._say(f"Saved the note in {self.catalogue.file}.")

    def _save_notes(self) -> str:
        """Say what went wrong, if anything. Such a note is tried again at every step."""
        problems = []
        for candidate, (seen, note) in list(self.unsaved_notes.items()):
            try:
                self.catalogue.refresh()
                stored = self.catalogue.judgement(candidate)
                # A note that was written elsewhere in the meantime stays, before this one.
                is_own = stored.note in (seen, note, self.saved_notes.get(candidate))
                whole = note if is_own else "; ".join(filter(None, [stored.note, note]))
                if whole != stored.note:
                    self.catalogue.judge(candidate, stored._replace(note=whole), stored)
                self.saved_notes[candidate] = note
                del self.unsaved_notes[candidate]
            except InputError as error:
                form = self.catalogue.entry(candidate)["form"]
                problems.append(f"Not saved. {error} Your note on {form} was: {note}")
        return " ".join(problems)

    def on_query(self) -> None:
        self.start = 0
        self.history = [Entry(first) for first in self._found()[:1]]

    def on_list(self, start: int) -> None:
        self.start = start

    def on_entry(self, candidate: int) -> None:
        self.history.append(Entry(candidate))

    def on_word(self, role: str, lemma: str, *only: str) -> None:
        self.history.append(Sketch(role, lemma, only))

    def on_back(self) -> None:
        self.history = self.history[:-1] or self.history

    def on_lines(self, start: int, changes: dict[str, Any] | None = None) -> None:
        if isinstance(self.history[-1], Entry):
            self.history[-1] = replace(self.history[-1], start=start, **changes or {})

    def on_judge(self, candidate: int, seen: list[str], verdict: str, note: str) -> str:
        before, replacing = self._found(), Judgement(*seen)
        if (stored := self.catalogue.judgement(candidate).note) == self.saved_notes.get(candidate):
            replacing = replacing._replace(note=stored)  # saved since the page was drawn
        try:
            self.catalogue.judge(candidate, Judgement(verdict, note), replacing)
        except ConflictError as error:
            self.catalogue.refresh()
            self.heading.value = views.heading(self.catalogue, candidate, live=True)
            lost = f" Your note was: {note}" if note else ""
            raise InputError(f"{error} Judge again to replace that.{lost}") from None
        self.unsaved_notes.pop(candidate, None)
        after = self._found()
        if candidate in before and candidate not in after and after:
            place = min(before.index(candidate), len(after) - 1)
            self.start = place - place % views.LISTED
            self.history.append(Entry(after[place]))
        form = self.catalogue.entry(candidate)["form"]
        return f"Saved in {self.catalogue.file}: {form}, {verdict or 'not judged'}."

    def _found(self) -> list[int]:
        return self.catalogue.numbers(self.query).to_list()

    def _draw(self) -> None:
        catalogue, query = self.catalogue, self.query
        page = self.history[-1] if self.history else None
        chosen = page.candidate if isinstance(page, Entry) else -1
        found = catalogue.numbers(query)
        self.start = min(self.start, max(len(found) - 1, 0) // views.LISTED * views.LISTED)
        self.listing.value = views.listing(catalogue, found, query.search, self.start, chosen, True)
        if isinstance(page, Entry):
            self.heading.value = views.heading(catalogue, chosen, live=True)
            self.body.value = views.entry(catalogue, page, live=True)
        else:
            self.heading.value = ""
            self.body.value = views.sketch(catalogue, page, live=True) if page else ""

    def _say(self, message: str, problem: bool = False) -> None:
        judged = (self.catalogue.table["judgement"] != "").sum()
        values = {"message": message, "problem": problem, "can_go_back": len(self.history) > 1}
        self.status.value = views.render("status", judged=judged, live=True, **values)


def _static(catalogue: Catalogue, query: Query, page: Sketch | None) -> str:
    if page:
        return views.STYLE + views.sketch(catalogue, page, live=False)
    found, right, first = catalogue.numbers(query), "", -1
    if len(found):
        first = int(found[0])
        right = views.heading(catalogue, first, False) + views.entry(catalogue, Entry(first), False)
    left = views.listing(catalogue, found, query.search, 0, first, live=False)
    return f'{views.STYLE}<div class="mwe-panes"><div>{left}</div><div>{right}</div></div>'


def _is_attended() -> bool:
    """JupyterLab lets a cell ask for input. papermill and nbconvert, with no one to ask, do not."""
    kernel = getattr(get_ipython(), "kernel", None)
    return kernel is not None and kernel.get_parent().get("content", {}).get("allow_stdin", False)


def _show(catalogue: Catalogue, query: Query, page: Sketch | None = None) -> None:
    catalogue.refresh()
    bundle = Explorer(catalogue, query, page)._repr_mimebundle_() if _is_attended() else {}
    static = {"text/html": _static(catalogue, query, page), "text/plain": "The explorer"}
    display(bundle | static, raw=True)


def explore(catalogue: Catalogue, search: str = "") -> None:
    _show(catalogue, Query(search))


def word_page(catalogue: Catalogue, role: str, lemma: str) -> None:
    """The explorer, open at the page of a word in a role, such as "verb" or "noun"."""
    _show(catalogue, Query(lemma), Sketch(role, lemma))


def review(catalogue: Catalogue) -> None:
    """The explorer, open at the unjudged candidates on which score and lexicon disagree most."""
    _show(catalogue, REVIEW)
