"""How much weights help MCL to find complexes that pysuba was not trained on."""

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

import pysuba
from benchmarks.accuracy import real
from benchmarks.harness import Bench
from benchmarks.markdown import table

INFLATIONS = (1.6, 2, 3, 5)
THRESHOLDS = (0.2, 0.5, 0.8)
SMALLEST = 3  # proteins in a complex or a cluster


def clusters(bench: Bench) -> Iterator[str]:
    if not shutil.which("mcl"):
        yield "Clustering is skipped, since mcl is not installed."
        return
    model = real.model("yeast")
    edges = pl.read_csv(model["universe"]["file"], separator="\t", has_header=False, new_columns=["a", "b", "score"])
    members = pl.read_csv(model["gold"]["file"], separator="\t").select(id="ORF", complex="Complex")
    names = np.random.default_rng(0).permutation(members["complex"].unique().sort().to_list())
    is_known = pl.col("complex").is_in(names[::2].tolist())
    with pysuba.open(model | {"gold": members.filter(is_known)}) as study:
        weighted = study.run().calls.pl()
    networks = {"no weights": edges.with_columns(score=1), "Krogan's scores": edges, "probabilities": weighted}
    networks |= {f"probabilities from {least}": weighted.filter(pl.col("probability") >= least) for least in THRESHOLDS}

    present = members.filter(pl.col("id").is_in([*edges["a"], *edges["b"]]))
    known, withheld = (
        [set(ids) for ids in present.filter(which).group_by("complex").agg("id")["id"] if len(ids) >= SMALLEST]
        for which in (is_known, ~is_known)
    )
    rows = []
    for name, network in networks.items():
        network.write_csv(file := bench.outputs / "network.abc", separator="\t", include_header=False)
        found = max((_mcl(file, each) for each in INFLATIONS), key=lambda found: _overlaps(known, found).mean())
        overlaps = _overlaps(withheld, found)
        row = {"network": name, "clusters": len(found), "complexes found": int((overlaps >= 0.5).sum())}
        rows.append(row | {"mean overlap": f"{overlaps.mean():.3f}"})
    note = (
        f"Half of CYC2008 trains pysuba and chooses the inflation. The other half has {len(withheld)} complexes. "
        "One is found if a cluster overlaps it by a half or more, by Jaccard's index."
    )
    yield table(rows, note, "From weights to complexes, in yeast")


def _mcl(file: Path, inflation: float) -> list[set[str]]:
    command = ["mcl", file, "--abc", "-I", str(inflation), "-o", "-"]
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    return [cluster for cluster in (set(line.split("\t")) for line in lines) if len(cluster) >= SMALLEST]


def _overlaps(complexes: list[set[str]], found: list[set[str]]) -> np.ndarray:
    """Each complex's Jaccard index with the cluster that is most like it."""
    return np.array([max(len(one & cluster) / len(one | cluster) for cluster in found) for one in complexes])
