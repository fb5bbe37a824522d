"""The commands. Each is a thin call of the Python API, which is imported only once a command runs."""

import atexit
import gc
import io
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import pysuba
from pysuba.engine.interrupts import interruptible
from pysuba.errors import PysubaError, explained

if TYPE_CHECKING:
    from pysuba.study import Study

FILE = click.Path(dir_okay=True, path_type=Path)
EVALUATION_TABLES = (
    "summary without_giants categories confusion reliability thresholds precision_recall redundancy ablation folds "
    "predictions"
)
Command = Callable[..., None]


def options(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


database_options = options(
    click.option("--memory-limit", metavar="SIZE", help="Such as 4GB. Past it, work spills to disk."),
    click.option("--threads", type=click.IntRange(min=1), metavar="N", help="How many threads to use."),
    click.option("--trust", is_flag=True, help="Let the database's views and macros reach other files."),
)
target = options(
    click.argument("target", type=FILE),
    click.option("--model", type=FILE, metavar="FILE", help="A model file, for a dump or a database."),
    database_options,
)
printing = options(
    click.option("--format", type=click.Choice(["table", "tsv", "csv", "json"]), default="table", help="How to print."),
    click.option(
        "-o",
        "--output",
        type=FILE,
        metavar="FILE",
        help="Write to .tsv, .csv, .parquet, .xlsx, .json, .abc, .graphml.",
    ),
)
method = click.option(
    "--method",
    type=click.Choice(["calibrated", "naive", "agreement"]),
    help="Calibrated with a gold standard, and agreement without.",
)
keeping = click.option("--db", type=FILE, metavar="FILE", help="Keep every table in this DuckDB file, to explore.")
folds = click.option(
    "--folds", type=click.IntRange(min=2), default=5, show_default=True, metavar="N", help="How many folds."
)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(pysuba.__version__, prog_name="pysuba")
def commands() -> None:
    """Turns conflicting evidence about proteins into probabilities: where each is, and which pairs interact.

    TARGET is a model file (.toml), a MySQL dump, a SUBA export or a DuckDB file. Start with `pysuba demo`.
    """


@commands.command()
@click.argument("folder", metavar="[DIR]", type=FILE, default="pysuba-demo")
def demo(folder: Path) -> None:
    """Write the bundled examples to DIR, and run them."""
    pysuba.demo(folder)


@commands.command()
@target
@printing
@keeping
@method
@click.option("--threshold", type=float, default=0, metavar="P", help="Call only what has at least this probability.")
@click.option("--intervals", is_flag=True, help="Add low and high, a 90% interval for each probability.")
@click.option("--save", type=FILE, metavar="FILE", help="Save the weights as JSON.")
@click.option("--weights", type=FILE, metavar="FILE", help="Score with saved weights, needing no gold standard.")
@click.option("--engine", type=click.Choice(["duckdb", "spark"]), default="duckdb", help="What runs the SQL.")
@click.option("--master", metavar="URL", help="Spark's master.")
def run(
    format: Any,
    method: str | None,
    threshold: float,
    intervals: bool,
    output: Path | None,
    db: Path | None,
    save: Path | None,
    weights: Path | None,
    **opening: Any,
) -> None:
    """Fit a model, and score every protein or pair."""
    from pysuba.explore.terminal import show_summary

    if opening["engine"] == "spark" and not output:
        raise PysubaError("Spark writes its result to a file. Add -o OUT.parquet.")
    with pysuba.open(**opening) as study:
        result = study.run(
            method, output=output, db=db, save=save, weights=weights, threshold=threshold, intervals=intervals
        )
        if not (output or db or save):
            _show(study, "select * from pysuba.calls", format, None)
        show_summary(result.summary_rows, result.notices)


@commands.command()
@click.argument("db", type=FILE)
@click.argument("files", metavar="FILE...", type=FILE, nargs=-1, required=True)
@click.option("--replace", is_flag=True, help="Replace tables that exist.")
@click.option("--format", metavar="NAME", help="The files' format, if it is not recognised.")
@click.option("--header/--no-header", default=None, help="Whether a table's first row names its columns.")
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook.")
@click.option("--namespace", metavar="NAME", help="Which identifiers to read, such as uniprotkb.")
@click.option(
    "--include", metavar="KIND", multiple=True, help="Rows to keep that are left out by default, such as genetic."
)
@click.option("--evidence", metavar="CODE", multiple=True, help="A GO evidence code to keep.")
@click.option("--organism", type=click.IntRange(min=1), metavar="TAXON", help="The NCBI taxon whose rows are kept.")
@click.option("--ontology", type=FILE, metavar="FILE", help="The OBO file for GO annotations.")
@database_options
def load(db: Path, files: tuple[Path, ...], evidence: tuple[str, ...], **settings: Any) -> None:
    """Load dumps and other files into a DuckDB file."""
    loaded = pysuba.load(db, *files, evidence=evidence or None, **settings)
    _tell(*(f"{table}: {rows:,} rows" for table, rows in loaded.rows.items()), *loaded.notices)


@commands.command()
@click.argument("fasta", type=FILE)
@click.option("-o", "--output", type=FILE, metavar="FILE.parquet", required=True, help="Where to write the profile.")
@click.option("--model", metavar="NAME", help="An ESM-2 model on the Hugging Face hub, or its folder.")
def embed(fasta: Path, output: Path, model: str | None) -> None:
    """Turn protein sequences into a profile, by a language model."""
    embedded = pysuba.embed(fasta, output, model=model)
    _tell(f"Wrote {output}: {embedded.proteins:,} proteins, {embedded.dimensions} dimensions.", *embedded.notices)


@commands.command()
@click.argument("inputs", metavar="INPUT...", type=FILE, nargs=-1, required=True)
@click.option("--task", type=click.Choice(["location", "interaction"]), help="By default, it follows from the inputs.")
@click.option("--gold", metavar="FILE", help="The gold standard: a file, or a table of the database.")
def init(inputs: tuple[Path, ...], task: str | None, gold: str | None) -> None:
    """Print a commented model file that fits the inputs."""
    from pysuba.explore.drafting.text import warnings_in

    text = pysuba.init(*inputs, task=task, gold=gold)
    sys.stdout.write(text)
    if not sys.stdout.isatty():
        _tell(*warnings_in(text))


@commands.command()
@target
@click.argument("name", required=False)
@click.option("-p", "--param", "pairs", metavar="KEY=VALUE", multiple=True, help="A parameter of the query.")
@click.option("--show-sql", is_flag=True, help="Print the SQL instead of running it.")
@printing
def query(
    name: str | None, pairs: tuple[str, ...], show_sql: bool, format: Any, output: Path | None, **opening: Any
) -> None:
    """Run a query of the catalogue, or a .sql template. Without NAME, list them."""
    if slips := [pair for pair in pairs if "=" not in pair]:
        raise PysubaError(f"--param {slips[0]} has no value. Write it as --param key=value.")
    parameters = {key.strip(): value for key, _, value in (pair.partition("=") for pair in pairs)}
    with _opened(opening, output, name, *parameters.values()) as study:
        if show_sql and name:
            sys.stdout.write(study.query_sql(name, **parameters) + ";\n")
        else:
            _show(study, study.workbench.prepare_query(name, parameters), format, output)


@commands.command()
@target
@click.argument("text", metavar="[SQL]", required=False)
@click.option("-f", "--file", type=FILE, metavar="FILE", help="Read the SQL from a file.")
@click.option("--dialect", type=click.Choice(["duckdb", "mysql"]), default="duckdb", help="The SQL's dialect.")
@click.option("--write", is_flag=True, help="Allow changes to the database.")
@printing
def sql(text: str | None, file: Path | None, dialect: str, format: Any, output: Path | None, **opening: Any) -> None:
    """Run SQL. Without any, open a shell."""
    if text is not None and file:
        raise PysubaError("give the SQL either as an argument or with -f, not both.")
    with _opened(opening, output, file) as study:
        if text is None and not file and sys.stdin.isatty():
            from pysuba.explore.shell import Shell

            Shell(study.workbench, dialect, format).run()
            return
        text = file.read_text(encoding="utf-8-sig") if file else sys.stdin.read() if text is None else text
        if select := study.workbench.prepare(text, dialect):
            _show(study, select, format, output)


@commands.command()
@target
@folds
@click.option("--seed", type=click.IntRange(min=0), default=0, metavar="N", help="Chooses the folds.")
@click.option(
    "--groups", type=FILE, metavar="FILE", help="Ids and groups, such as gene families, that stay in one fold."
)
@click.option(
    "--split",
    type=click.Choice(["complexes", "random"]),
    help="Hold out whole complexes, where the gold standard has them, or pairs at random.",
)
@click.option("--test", type=FILE, metavar="FILE", help="Judge the run by a second gold standard, in place of folds.")
@click.option(
    "--table",
    type=click.Choice(EVALUATION_TABLES.split()),
    default="summary",
    metavar="NAME",
    help=f"One of: {EVALUATION_TABLES.replace(' ', ', ')}.",
)
@click.option("--ablate", is_flag=True, help="Also refit without each source in turn.")
@method
@keeping
@printing
def evaluate(
    folds: int,
    seed: int,
    groups: Path | None,
    split: str | None,
    test: Path | None,
    table: str,
    ablate: bool,
    method: str | None,
    db: Path | None,
    format: Any,
    output: Path | None,
    **opening: Any,
) -> None:
    """Cross-validate the consensus against its inputs."""
    table = "ablation" if ablate and table == "summary" and not db else table
    with _opened(opening, output, groups, test, db) as study:
        evaluation = study.evaluate(
            folds,
            seed=seed,
            groups=groups,
            split=split,
            test=test,
            ablate=ablate or table == "ablation",
            method=method,
            db=db,
        )
        _show(study, evaluation.select(table, compact=format == "table" and not output), format, output)
    _tell(*evaluation.verdict)


@commands.command()
@target
@click.argument("id")
@click.argument("other", metavar="[ID]", required=False)
@method
@printing
def explain(id: str, other: str | None, method: str | None, format: Any, output: Path | None, **opening: Any) -> None:
    """Show what each source added for one protein or pair."""
    from pysuba.explore.terminal import show_waterfall

    with _opened(opening, output) as study:
        explanation = study.explain(id, other, method=method)
        if format == "table" and not output:
            show_waterfall(explanation)
        else:
            _show(study, explanation.select, format, output)


@commands.command()
@target
@click.option("-o", "--output", type=FILE, metavar="FILE.html", required=True, help="Where to write the report.")
@method
@folds
def report(output: Path, method: str | None, folds: int, **opening: Any) -> None:
    """Write a report, as one HTML file that opens offline."""
    with _opened(opening, None) as study:
        study.report(output, method=method, folds=folds)
    _tell(f"Wrote {output}.")


@contextmanager
def _opened(opening: dict[str, Any], output: Path | None, *further_inputs: str | Path | None) -> Iterator["Study"]:
    from pysuba.io.writers import check_output

    with pysuba.open(**opening) as study:
        if output:
            check_output(
                output, [*study.inputs, *(Path(path) for path in further_inputs if path and len(str(path)) < 250)]
            )
        yield study
        _tell(*study.notices)


def _show(study: "Study", select: str, format: Any, output: Path | None) -> None:
    from pysuba.io.writers import print_rows, write

    if output:
        write(study.db, select, output)
    else:
        print_rows(study.db, select, format)


def _tell(*notices: str) -> None:
    for notice in notices:
        click.echo(notice, err=True)


def main() -> None:
    """A user's mistake is one message and exit status 1, and a closed pipe is no mistake at all."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would spin on the cores that DuckDB needs
    gc.set_threshold(200_000)  # imports make many objects and little garbage
    atexit.register(gc.freeze)  # nor is there any need to collect it on the way out
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # unwinds, and so clears temporary files
    if isinstance(sys.stdout, io.TextIOWrapper):  # data is UTF-8 whatever the locale, and a terminal shows what it can
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    try:
        with explained(), interruptible():
            context = commands.make_context("pysuba", sys.argv[1:])
            with context:
                commands.invoke(context)
            sys.stdout.flush()
    except click.exceptions.Exit as done:
        sys.exit(done.exit_code)
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except PysubaError as error:
        sys.exit(f"Error: {error}")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would complain as it exits
    except KeyboardInterrupt:
        sys.exit(130)
