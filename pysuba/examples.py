"""`pysuba demo`: the bundled synthetic examples, written out and run."""

import shlex
import sys
from os import PathLike
from pathlib import Path

from pysuba.errors import PysubaError, explained
from pysuba.io.writers import print_rows
from pysuba.study import Study
from pysuba.support.files import bundled, replacing

NEXT = """
Try next:
  cd {folder}
  pysuba explain location/run.duckdb {protein}
  pysuba evaluate location/subacon.sql.gz
  pysuba query location/run.duckdb
  pysuba sql location/run.duckdb
  pysuba init YOUR_FILES... > model.toml
and open location/report.html and interaction/report.html in a browser."""


@explained()
def demo(folder: str | PathLike[str] = "pysuba-demo") -> Path:
    """Writes the examples to a folder, runs them, and prints some results."""
    folder = Path(folder)
    _copy_examples(folder)
    pairs, proteins = folder / "interaction", folder / "location"
    print(f"All the data in {folder} is synthetic.\n\nIs an interaction real?", flush=True)
    with Study(pairs / "notebook.toml") as study:
        study.run(output=pairs / "notebook.abc")
    with Study(pairs / "model.toml") as study:
        _run(study, pairs, "weighted.tsv")
        print_rows(study.db, "from pysuba.calls limit 5", "table")
    print("\nWhere is a protein in the cell?", flush=True)
    with Study(proteins / "subacon.sql.gz") as study:
        _run(study, proteins, "calls.tsv")
        print_rows(study.db, "select id, call, probability from pysuba.calls limit 10", "table")
        [(protein,)] = study.db.rows("select min(id) from pysuba.calls")
    print(NEXT.format(folder=shlex.quote(str(folder)), protein=protein))
    return folder


def _run(study: Study, folder: Path, output: str) -> None:
    result = study.run(output=folder / output, db=folder / "run.duckdb")
    study.report(folder / "report.html")
    print(*result.notices, f"Wrote {output}, run.duckdb and report.html in {folder}.", sep="\n", file=sys.stderr)


def _copy_examples(folder: Path) -> None:
    """Examples that are there already stay as they are, since their user may have edited them."""
    examples = bundled("fixtures") / "demo"
    for task in ("location", "interaction"):
        readme = Path(task, "README.md")
        ours = (folder / readme).is_file() and (folder / readme).read_bytes() == (examples / readme).read_bytes()
        if not ours and any((folder / task).glob("*")):
            raise PysubaError(
                f"{folder / task} holds other files, which the demo could overwrite. Name another folder."
            )
    for example in sorted(examples.glob("*/*")):
        copy = folder / example.relative_to(examples)
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            with replacing(copy) as draft:
                draft.write_bytes(example.read_bytes())
