"""Only reads a model's files and writes a result of the right shape, by DuckDB: floor FOLDER OUT"""

import sys
import tomllib
from pathlib import Path

import duckdb

from benchmarks.peers.locations import CATEGORIES

folder, output = Path(sys.argv[1]), sys.argv[2]
model = tomllib.loads((folder / "model.toml").read_text())
universe = model["universe"]["file"]
for file in {part["file"] for part in (model["gold"], *model["sources"].values())} - {universe}:
    duckdb.execute(f"select max(hash(columns(*))) from '{folder / file}'").fetchall()
if model["task"] == "location":
    columns = "locus, 'nucleus' as call, " + ", ".join(f"random() as {name}" for name in ("probability", *CATEGORIES))
else:
    columns = "a, b, score * random() as probability"
duckdb.execute("set preserve_insertion_order = false")
duckdb.execute(
    f"copy (select {columns} from '{folder / universe}') to '{output}'" + " (delimiter '\t')" * output.endswith(".tsv")
)
