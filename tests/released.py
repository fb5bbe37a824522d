"""Records what a release stores, for later versions to open: python -m tests.released NAME

It writes fixtures/released/NAME: for each synthetic world a kept run, its weights, and the answers that they gave.
"""

import json
import lzma
import sys
import tempfile
from pathlib import Path

import pysuba
from tests import worlds
from tests.support import ROOT

RELEASED = ROOT / "fixtures" / "released"
WORLDS = {
    "location": (lambda: worlds.proteome(size=90, labelled=70, predictors=2)[0], ["G00080"], "calibrated"),
    "interaction": (lambda: worlds.edges(size=120)[0], ["A000003", "B3"], "calibrated"),
    "naive-interaction": (lambda: worlds.edges(size=120)[0], ["A000003", "B3"], "naive"),
}


def answers(world, folder):
    """What a kept run and saved weights give, without being run again."""
    model, ids, _ = WORLDS[world]
    with pysuba.open(folder / "run.duckdb") as study:
        found = {name: study.sql(f"from {name} order by all").fetchall() for name in ("calls", "counts", "features")}
        found["coverage"] = study.query("coverage").fetchall()
        found["explanation"] = study.explain(*ids).table.fetchall()
        found["evaluation"] = study.evaluate(2).predictions.fetchall()
        for method in ("naive", "calibrated"):
            found[method] = study.explain(*ids, method=method).table.fetchall()
            found[f"{method} calls"] = study.sql("from calls").fetchall()
    with pysuba.open(model()) as study:
        found["borrowed"] = study.run(weights=folder / "weights.json").calls.fetchall()
    return found


def record(name):
    (RELEASED / name).mkdir(parents=True)
    for world, (model, _, method) in WORLDS.items():
        with tempfile.TemporaryDirectory() as scratch, pysuba.open(model()) as study:
            folder = Path(scratch)
            study.run(method, db=folder / "run.duckdb", save=folder / "weights.json")
            (folder / "answers.json").write_text(json.dumps(answers(world, folder)))
            for file in folder.iterdir():
                (RELEASED / name / f"{world}.{file.name}.xz").write_bytes(lzma.compress(file.read_bytes()))


if __name__ == "__main__":
    record(sys.argv[1])
