"""Run the notebooks through papermill into a results folder."""

import hashlib
import json
import logging
import os
import platform
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path
from typing import Any

import nbformat

from ..runtime import cache, workers
from ..runtime.errors import InputError
from ..study import Study
from . import notebooks, pages, parameters

LIBRARIES = (
    "mwe-workbook",
    "numpy",
    "pandas",
    "polars",
    "scikit-learn",
    "statsmodels",
    "simplemma",
)
EXTRAS = ("spacy", "mwe-query", "sil-thot")
SIDE_BY_SIDE_TOKENS = 5_000_000  # beyond this, two kernels take too much memory
log = logging.getLogger(__name__)


def defaults(notebook: Path) -> dict[str, Any]:
    cells = nbformat.read(notebook, 4).cells
    source = next(cell.source for cell in cells if "parameters" in cell.metadata.get("tags", []))
    return parameters.declared(source)


def run(corpus: Any = None, *, only: str | Sequence[str] = (), **given: Any) -> Path:
    """Run the workbook, or `only` some notebooks, and return the path of its `index.html`.

    Any parameter of the notebooks can be given by name, such as `min_freq` or `out`. Earlier
    results are replaced only after every notebook has succeeded.
    """
    chosen = _choose([only] if isinstance(only, str) else only)
    given = {name: parameters.plain(value) for name, value in {"corpus": corpus, **given}.items()}
    known = {name: value for book in notebooks() for name, value in defaults(book).items()}
    parameters.check(given, known)
    settings = parameters.SHARED | given
    out = Path(settings.pop("out")).expanduser()
    record = {"parameters": settings, **_prepare(settings, scored=chosen[0].name.startswith("00"))}

    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".running-", dir=out) as scratch:
        drafts = {notebook.stem: Path(scratch, notebook.stem) for notebook in chosen}
        small = record["tokens"] <= SIDE_BY_SIDE_TOKENS
        with ThreadPoolExecutor(min(workers.count(), 2 if small else 1)) as pool:
            done = pool.map(lambda book: _execute(book, settings, drafts[book.stem], out), chosen)
            for number, (notebook, seconds) in enumerate(zip(chosen, done, strict=True), 1):
                log.info("[%d/%d] %s: %.0f s", number, len(chosen), notebook.stem, seconds)
        return pages.write_index(out, _publish(drafts, record, out))


def _prepare(settings: dict[str, Any], scored: bool) -> dict[str, Any]:
    """Take the long steps here, where they show progress and bad input stops no notebook."""
    study = Study(**{name: settings[name] for name in parameters.STUDY})
    if study.translations or study.alignments:
        _ = study.parallel  # files of unequal length are met before any parsing
    _ = study.mwes if scored else study.labelled
    return {"tokens": study.text.size, "inputs": _inputs(study), "versions": _versions(study)}


def _choose(only: Sequence[str]) -> list[Path]:
    numbers = {number.strip().zfill(2) for item in only for number in str(item).split(",")}
    available = {notebook.name[:2]: notebook for notebook in notebooks()}
    if unknown := sorted(numbers - available.keys()):
        raise InputError(f"There is no notebook {unknown[0]}. There are: {', '.join(available)}")
    return [notebook for number, notebook in available.items() if not numbers or number in numbers]


def _execute(notebook: Path, settings: dict[str, Any], draft: Path, out: Path) -> float:
    """Run a notebook into `draft`, and return the seconds that it took."""
    import papermill

    start = time.perf_counter()
    # Use this environment's kernel, even if the user has registered another python3.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")  # idle threads leave the cores to others
    own = {name: settings[name] for name in defaults(notebook) if name in settings}
    executed = draft / "notebooks" / notebook.name
    executed.parent.mkdir(parents=True)
    try:
        book = papermill.execute_notebook(
            notebook,
            executed,
            own | {"out": str(draft)},
            progress_bar={"desc": notebook.stem, "leave": False, "disable": None},
            request_save_on_cell_execute=False,
            extra_arguments=["--log-level=CRITICAL"],
        )
    except papermill.PapermillExecutionError as error:
        kept = executed.replace(out / f"failed-{notebook.name}")
        raise InputError(
            f"{notebook.name} stopped at {error.ename}: {error.evalue} (see {kept})"
        ) from None
    # Whoever reruns the saved notebook should write to the results, not to the scratch folder.
    for cell in book.cells:
        if "injected-parameters" in cell.metadata.get("tags", []):
            cell.source = cell.source.replace(
                json.dumps(str(draft)), json.dumps(str(out.absolute()))
            )
    nbformat.write(book, executed)
    pages.write_notebook(book, executed.with_suffix(".html"))
    return time.perf_counter() - start


def _publish(drafts: dict[str, Path], record: dict[str, Any], out: Path) -> dict[str, Any]:
    """Move each notebook's files into place, and drop those that only its last run made."""
    file = out / "run.json"
    runs = json.loads(file.read_text("utf-8")).get("notebooks", {}) if file.exists() else {}
    for name, draft in drafts.items():
        made = sorted(
            path.relative_to(draft).as_posix() for path in draft.rglob("*") if path.is_file()
        )
        for path in made:
            (out / path).parent.mkdir(exist_ok=True)
            (draft / path).replace(out / path)
        for stale in set(runs.get(name, {}).get("files", [])) - set(made):
            if (out / stale).resolve().is_relative_to(out.resolve()):
                (out / stale).unlink(missing_ok=True)
        (out / f"failed-{name}.ipynb").unlink(missing_ok=True)
        runs[name] = {"parameters": record["parameters"], "files": made}
    record = record | {"notebooks": dict(sorted(runs.items()))}
    with cache.atomic(file) as whole:
        whole.write_text(json.dumps(record, indent=1, ensure_ascii=False), "utf-8")
    return record


def _inputs(study: Study) -> dict[str, str]:
    """The SHA-256 of each input file."""
    hashes = {}
    for path in filter(Path.is_file, study.inputs):
        with path.open("rb") as stream:
            hashes[str(path)] = hashlib.file_digest(stream, "sha256").hexdigest()
    return hashes


def _versions(study: Study) -> dict[str, str]:
    names = (*LIBRARIES, *EXTRAS, study.text.language.spacy_model)
    installed = (found for name in names if name for found in metadata.distributions(name=name))
    return {"python": platform.python_version()} | {
        found.name: found.version for found in installed
    }
