"""The command, which prints each suite's tables as Markdown."""

import compileall
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import click

from benchmarks.harness import REPOSITORY, Bench
from benchmarks.markdown import hardware

SUITES = ("speed", "breadth", "scale", "accuracy")


@click.command(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.argument("suites", type=click.Choice(SUITES), nargs=-1)
@click.option("--only", metavar="NAME", multiple=True, help="Only the cases whose names contain this.")
@click.option(
    "--folder",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default=Path(tempfile.gettempdir(), "pysuba-benchmarks"),
    help="Where generated inputs are kept.",
)
@click.option("--repeats", type=click.IntRange(min=1), help="Runs of each command.  [default: 3, or 1 if quick]")
@click.option("--quick", is_flag=True, help="Small inputs, which test the benchmark and measure little.")
def main(suites: tuple[str, ...], only: tuple[str, ...], folder: Path, repeats: int | None, quick: bool) -> None:
    """Runs the suites, or all four. A failed command or a wrong answer is an error; a missed target is only marked."""
    compileall.compile_dir(REPOSITORY / "pysuba", quiet=1)  # as pip does, for it and for the peers' libraries
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="outputs-", dir=folder) as outputs:
        bench = Bench(folder, Path(outputs), repeats or (1 if quick else 3), quick, only)
        print(hardware(), f"Times are of whole processes, the best of {bench.repeats}.", end="\n\n")
        if quick:
            print("**A quick run: the inputs are reduced, so the targets do not apply.**\n")
        for suite in suites or SUITES:
            print(f"## {suite.title()}\n", flush=True)
            for section in filter(None, import_module(f"benchmarks.{suite}").sections(bench)):
                print(section, end="\n\n", flush=True)
    if only and not any(map(bench.wants, bench.offered)):
        sys.exit("No case has such a name. There are:\n" + "\n".join(bench.offered))
    if bench.faults:
        sys.exit("\n".join(["Failed:", *bench.faults]))


main(prog_name="python -m benchmarks")
