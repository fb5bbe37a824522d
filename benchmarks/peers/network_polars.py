"""A naive interaction run by Polars and scipy: network_polars FOLDER OUT.tsv"""

import sys
from pathlib import Path

import polars as pl

from benchmarks.peers.pairs import posterior


def scan(path: Path) -> pl.LazyFrame:
    """The rows, each with its unordered pair as one integer."""
    a, b = (
        pl.col(end).str.strip_chars().str.to_uppercase().cast(pl.Categorical).to_physical().cast(pl.UInt64)
        for end in "ab"
    )
    rows = pl.scan_csv(path, separator="\t", schema_overrides={"a": pl.String, "b": pl.String})
    coded = rows.with_columns(one=a, other=b)
    return coded.with_columns(pair=pl.min_horizontal("one", "other") * 2**32 + pl.max_horizontal("one", "other"))


def main(folder: Path, output: str) -> None:
    _alive = pl.Series([""], dtype=pl.Categorical)  # codes agree between files only while some categorical exists
    edges, confidence, database, gold = (
        scan(folder / f"{name}.tsv") for name in ("edges", "confidence", "database", "gold")
    )
    highest = pl.col("score").max()
    pairs = (
        edges.group_by("pair")
        .agg(pl.col("a", "b").first(), classifier=highest)
        .join(confidence.group_by("pair").agg(confidence=highest), "pair", "left")
        .join(database.select("pair").unique().with_columns(listed=True), "pair", "left")
        .join(gold.group_by("pair").agg(pl.col("label").max().cast(pl.Float64)), "pair", "left")
        .collect()
    )
    scores = [pairs[name].to_numpy() for name in ("classifier", "confidence")]
    chances = posterior(scores, pairs["listed"].is_not_null().to_numpy(), pairs["label"].to_numpy())
    pairs.select("a", "b", probability=chances).write_csv(output, separator="\t")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
