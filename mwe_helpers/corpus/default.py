"""The default corpus: a million tokens of Dutch from three NLTK corpora, a sentence a line."""

import os
import re
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from ..runtime import cache
from ..runtime.errors import InputError, import_extra

CORPORA = ("europarl_raw", "conll2002", "alpino")


def installed(name: str) -> Path | None:
    """An NLTK corpus in `$NLTK_DATA`, the cache or the environment."""
    homes: list[str | Path] = [*os.environ.get("NLTK_DATA", "").split(os.pathsep)]
    homes += [
        home / "nltk_data" for home in (cache.folder(), Path(sys.prefix, "lib"), Path(sys.prefix))
    ]
    folders = (Path(home, "corpora", name) for home in homes if home)
    return next(filter(Path.is_dir, folders), None)


def nltk_folder(name: str) -> Path:
    """An NLTK corpus, downloaded into the cache if it is not installed."""
    if folder := installed(name):
        return folder
    download = cache.folder() / "nltk_data"
    if not import_extra("nltk", "text").download(name, download_dir=download, quiet=True):
        raise InputError(
            f"The default corpus needs NLTK's {name}, which could not be downloaded. "
            "Name a corpus of your own, or set NLTK_DATA to a folder that has it"
        )
    with zipfile.ZipFile(download / "corpora" / f"{name}.zip") as archive:
        archive.extractall(download / "corpora")
    return download / "corpora" / name


def _texts() -> Iterator[tuple[str, str]]:
    for file in sorted((nltk_folder("europarl_raw") / "dutch").glob("*.nl")):
        # The tokeniser of this sample tore apart collega's and zo'n.
        yield file.name, re.sub(r"(?<=\w) ' (s|n)\b", r"'\1", file.read_text("utf-8"))
    for file in sorted(nltk_folder("conll2002").glob("ned.*")):
        sentences = (
            " ".join(line.split(" ")[0] for line in block.split("\n") if "-DOCSTART-" not in line)
            for block in file.read_text("utf-8").split("\n\n")
        )
        yield f"conll2002-{file.suffix[1:]}.txt", "\n".join(sentences)
    treebank = ElementTree.iterparse(nltk_folder("alpino") / "alpino.xml")
    yield "alpino.txt", "\n".join(node.text or "" for _, node in treebank if node.tag == "sentence")


def files() -> list[Path]:
    folder = cache.folder() / "default" / cache.code_version(__name__)
    index = folder / "index"
    names = index.read_text().split() if cache.has(index) else []
    if not names or not all(cache.has(folder / name) for name in names):
        texts = dict(_texts())
        for name, text in texts.items():
            cache.put(text.encode(), folder / name)
        cache.put("\n".join(names := list(texts)).encode(), index)
    return [folder / name for name in names]
