"""The `mwe` command."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from .errors import InputError

Command = Callable[..., None]
FILE = click.Path(dir_okay=False, path_type=Path)


class _Program(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (InputError, OSError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mwe-workbook")
def main() -> None:
    """Find multiword expressions in corpora.

    A CORPUS is a CoNLL-U, CUPT or text file, gzipped or not, or a folder of them. Leave it out
    for the default corpus, a million words of Dutch.
    """
    logging.basicConfig(format="%(message)s")
    logging.getLogger("mwe_helpers").setLevel(logging.INFO)


def _options(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


corpus_options = _options(
    click.argument("corpus", nargs=-1),
    click.option("--language", help="The corpus's language code.  [default: nl]"),
    click.option("--encoding", help="The corpus's encoding.  [default: utf-8]"),
    click.option("--min-freq", type=int, help="Leave out rarer candidates.  [default: 3]"),
    click.option("--verbs", help="Only these verbs (a,b,c), or 'report' for the report's twelve."),
)
scoring_options = _options(
    click.option("--lexicon", help="Known expressions, or 'none'.  [default: DUCAME for Dutch]"),
    click.option(
        "--translation", "translations", multiple=True, help="A line-aligned translation."
    ),
    click.option("--alignment", "alignments", multiple=True, help="Its Pharaoh word alignments."),
    click.option("--seed", type=int, help="Seed of folds and models.  [default: 0]"),
)
table_option = click.option(
    "--out", type=FILE, required=True, help="A .csv, .tsv, .xlsx, .json or .parquet file."
)


def _given(settings: dict[str, Any]) -> dict[str, Any]:
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in settings.items()
        if value not in (None, ())
    }


def _write(out: Path, settings: dict[str, Any], scored: bool) -> None:
    import polars as pl

    from . import export
    from .study import Study

    export.check(out)
    study = Study(**_given(settings))
    inputs = [*study.text.files, *([Path(study.lexicon)] if study.lexicon else [])]
    if out.exists() and any(file.exists() and out.samefile(file) for file in inputs):
        raise InputError(f"{out} is one of the inputs. Give --out another name")
    table = pl.from_pandas(study.mwes) if scored else study.corpus_features
    export.write(table, out)
    hint = "" if len(table) else f" None occurs {study.min_freq} times or more: see --min-freq."
    click.echo(f"Wrote {len(table):,} candidates to {out}.{hint}", err=True)


@main.command()
@corpus_options
@table_option
def candidates(out: Path, **settings: Any) -> None:
    """Count candidates and measure their corpus features."""
    _write(out, settings, scored=False)


@main.command()
@corpus_options
@scoring_options
@table_option
def identify(out: Path, **settings: Any) -> None:
    """Rank the candidates, and describe each as a lexicon entry."""
    _write(out, settings, scored=True)


@main.command()
@corpus_options
@scoring_options
@click.option("--out", help="The folder for the results.  [default: results]")
@click.option("--only", multiple=True, metavar="NN", help="Run just this notebook.")
@click.option("-p", "pairs", nargs=2, multiple=True, metavar="NAME VALUE", help="Set a parameter.")
@click.option("-f", "file", type=FILE, help="Read parameters from a YAML file.")
def run(
    only: tuple[str, ...], pairs: tuple[tuple[str, str], ...], file: Path | None, **settings: Any
) -> None:
    """Run the notebooks, and write the lexicon, figures, tables and index.html."""
    from .workbook import parameters, runner

    given = parameters.read(file) if file else {}
    given |= {name: parameters.parse(name, value) for name, value in pairs} | _given(settings)
    click.echo(f"Open {runner.run(only=only, **given)}", err=True)
