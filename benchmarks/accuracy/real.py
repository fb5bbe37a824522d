"""The real data, which lies beside the repository because its licences keep it out."""

import tomllib
from typing import Any

import numpy as np
import polars as pl

from benchmarks.harness import REPOSITORY

DATA = REPOSITORY.parent / "shared" / "data"


def model(organism: str, name: str = "model.toml", **settings: Any) -> dict[str, Any]:
    fields = tomllib.loads((DATA / organism / name).read_text())
    inputs = [fields[key] for key in ("universe", "gold", "aliases") if key in fields]
    for part in (*inputs, *fields["sources"].values()):
        part["file"] = DATA / organism / part["file"]
    return fields | settings


def subacon_calls(proteins: list[str], categories: list[str]) -> np.ndarray:
    """SUBAcon's published calls, by protein and category. In that file, spaces became commas."""
    published = pl.read_csv(DATA / "arabidopsis" / "published-subacon-calls.tsv", separator="\t")
    listed = pl.DataFrame({"AGI": proteins}).join(published.unique("AGI"), "AGI", "left", maintain_order="left")
    call = pl.col("location_consensus").fill_null("").str.replace_all(",", " ")
    return listed.select(call.str.contains(name).alias(name) for name in categories).to_numpy()
