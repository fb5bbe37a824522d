"""`pysuba demo`: the bundled synthetic examples, written out and run."""

import shlex
import sys
from os import PathLike
from pathlib import Path

from pysuba.errors import PysubaError
from pysuba.io.writers import print_rows
from pysuba.study import Study
from pysuba.support.arguments import public
from pysuba.support.files import bundled, replacing

CALLS = "select id, call, probability from pysuba.calls limit 5"
FURTHER = {
    "fractionation": "Where does a fractionation profile place a protein?",
    "crop": "Where do three predictors place it, with no gold standard?",
}
NEXT = """
Try next:
  cd {folder}
  pysuba explain location/run.duckdb {protein}
  pysuba evaluate location/subacon.sql.gz
  pysuba query location/run.duckdb
  pysuba sql location/run.duckdb
  pysuba init YOUR_FILES... > model.toml
and open the report.html of each folder in a browser."""


@public
def demo(folder: str | PathLike[str] = "pysuba-demo") -> Path:
    """Writes the examples to a folder, runs them, and prints some results.

    Args:
        folder: Where to write them. Examples that are there already stay as they are.

    Returns:
        That folder.
    """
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
        print_rows(study.db, CALLS, "table")
        [(protein,)] = study.db.rows("select min(id) from pysuba.calls")
    for example, question in FURTHER.items():
        print(f"\n{question}", flush=True)
        with Study(folder / example / "model.toml") as study:
            _run(study, folder / example, "calls.tsv")
            print_rows(study.db, CALLS, "table")
    print(NEXT.format(folder=shlex.quote(str(folder)), protein=protein))
    return folder


def _run(study: Study, folder: Path, output: str) -> None:
    result = study.run(output=folder / output, db=folder / "run.duckdb")
    study.report(folder / "report.html")
    print(*result.notices, f"Wrote {output}, run.duckdb and report.html in {folder}.", sep="\n", file=sys.stderr)


def _copy_examples(folder: Path) -> None:
    """Examples that are there already stay as they are, since their user may have edited them."""
    examples = bundled("fixtures") / "demo"
    for original in examples.glob("*/README.md"):
        readme = folder / original.relative_to(examples)
        is_ours = readme.is_file() and readme.read_bytes() == original.read_bytes()
        if not is_ours and any(readme.parent.glob("*")):
            raise PysubaError(
                f"{readme.parent} holds other files, which the demo could overwrite. Name another folder."
            )
    for example in sorted(examples.glob("*/*")):
        copy = folder / example.relative_to(examples)
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            with replacing(copy) as draft:
                draft.write_bytes(example.read_bytes())
