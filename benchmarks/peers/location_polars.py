"""A naive location run by Polars and scikit-learn: location_polars FOLDER OUT.parquet"""

import sys
import tomllib
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.peers.locations import CATEGORIES, MAX_RANK, MIN_AVE, mask_of
from benchmarks.peers.proteins import Features, in_categories, naive_bayes, predictor, write_calls

MASK = pl.col("mask")


class Evidence:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        model = tomllib.loads((folder / "model.toml").read_text())
        self._sources = [(source["kind"], source["file"]) for source in model["sources"].values()]
        self.ids = pl.read_parquet(folder / model["universe"]["file"], columns=["locus"])["locus"]
        self._universe = self.ids.to_frame().select(id=_key("locus"))
        self.gold = self._located(model["gold"]["file"]).filter(MASK & sum(CATEGORIES.values()) > 0)
        self.labels = in_categories(self._aligned(self.gold)[:, 0])

    def own_features(self) -> Features:
        """Those that no label affects."""
        features = []
        for kind, file in self._sources:
            if kind in ("categorical", "multilabel"):
                features.append(predictor(kind, self._aligned(self._located(file))[:, 0]))
            elif kind == "publications":
                features.append((kind, self._tallies(self._located(file, "paper").lazy())))
        return features

    def neighbour_features(self, gold: pl.DataFrame) -> Features:
        links = {"interactions": _interactions, "coexpression": _coexpression}
        return [
            (
                kind,
                self._tallies(links[kind](pl.scan_parquet(self._folder / file), gold.lazy().rename({"id": "partner"}))),
            )
            for kind, file in self._sources
            if kind in links
        ]

    def _located(self, file: str, *further: str) -> pl.DataFrame:
        rows = pl.read_parquet(self._folder / file)
        names = rows.to_series(1)
        masks = {name: mask_of(name) for name in names.drop_nulls().unique()}
        return rows.select(id=_key("locus"), mask=names.replace_strict(masks, default=0)).hstack(rows.select(further))

    def _tallies(self, rows: pl.LazyFrame) -> np.ndarray:
        """Each protein's distinct rows in each category."""
        counts = {name: (MASK & mask > 0).sum() for name, mask in CATEGORIES.items()}
        return self._aligned(rows.unique().group_by("id").agg(**counts).collect()).astype(float)

    def _aligned(self, rows: pl.DataFrame) -> np.ndarray:
        return self._universe.join(rows, "id", "left", maintain_order="left").drop("id").fill_null(0).to_numpy()


def _interactions(rows: pl.LazyFrame, gold: pl.LazyFrame) -> pl.LazyFrame:
    ends = ("locusA", "locusB"), ("locusB", "locusA")
    both_ways = pl.concat(rows.select("paper", id=_key(one), partner=_key(other)) for one, other in ends)
    return both_ways.filter(pl.col("id") != pl.col("partner")).join(gold, "partner").select("id", "mask", "paper")


def _coexpression(rows: pl.LazyFrame, gold: pl.LazyFrame) -> pl.LazyFrame:
    least = pl.min_horizontal(pl.when(MASK & mask > 0).then(MIN_AVE[name]) for name, mask in CATEGORIES.items())
    return (
        rows.filter(pl.col("rank").is_between(0, MAX_RANK, closed="left"), pl.col("ave") > min(MIN_AVE.values()))
        .with_columns(partner=_key("locus"))
        .join(gold.with_columns(least=least), "partner")
        .with_columns(id=_key("locus_coex"))
        .filter(pl.col("ave") > pl.col("least"), pl.col("id") != pl.col("partner"))
        .select("id", "mask", "rank", "ave")
    )


def _key(column: str) -> pl.Expr:
    return pl.col(column).str.strip_chars().str.to_uppercase()


if __name__ == "__main__":
    evidence = Evidence(Path(sys.argv[1]))
    features = evidence.own_features() + evidence.neighbour_features(evidence.gold)
    write_calls(evidence.ids, naive_bayes(features, evidence.labels), sys.argv[2])
