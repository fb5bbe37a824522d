"""Synthetic evidence for the tests: two small worlds to work by hand, and seeded larger ones."""

import numpy as np
import pyarrow as pa

import pysuba
from tests.support import ROOT

DEMO = ROOT / "fixtures" / "demo"
SIX = ["cytosol", "mitochondrion", "nucleus", "peroxisome", "plastid", "secretory"]
PLACES = [*SIX[:5], "golgi"]


def table(header, *rows):
    return pa.table({name: [row[place] for row in rows] for place, name in enumerate(header.split())})


def source(kind, header, *rows, **options):
    return {"kind": kind, "file": table(header, *rows), **options}


def run(model, method="naive", **options):
    """The calls, as a data frame indexed by protein or by pair."""
    with pysuba.open(model) as study:
        calls = study.run(method, **options).calls.df()
    return calls.set_index("id" if "id" in calls else ["a", "b"]).sort_index()


def cell(**changes):
    """Eight proteins. X9 has a gold location but is not in the universe, and nothing mentions P8."""
    gold = [("P1", "mitochondrion"), ("P2", "mitochondrion,plastid"), ("P3", "plastid"), ("P4", "golgi")]
    gold += [("P5", "vacuole"), ("P6", "unclear"), ("X9", "plastid")]
    calls = [("P1", "mitochondrion"), ("P2", "plastid"), ("P3", "plastid"), ("P4", "golgi"), ("P5", None)]
    calls += [("P6", "mitochondrion"), ("P7", "golgi,vacuole")]
    reports = [("P1", "mitochondrion", 1), ("P1", "mitochondrion", 1), ("P1", "mitochondrion", 2), ("P3", "plastid", 3)]
    reports += [("P4", "golgi,vacuole", 4), ("P7", "plastid", 5), ("X9", "plastid", 6)]
    links = [("P1", "P2", 7), ("P2", "P1", 7), ("P7", "P3", 8), ("P7", "X9", 8), ("P7", "P4", 9), ("P7", "P7", 9)]
    links += [("P6", "P7", 9)]
    neighbours = [("P1", "P6", 0, 0.7), ("P3", "P6", 1, 0.8), ("P2", "P6", 2, 0.65), ("P4", "P7", 50, 0.9)]
    neighbours += [("P4", "P5", 3, 0.51)]
    return {
        "task": "location",
        "method": "naive",
        "categories": {"mitochondrion": ["mitochondrion"], "plastid": ["plastid"], "secretory": ["golgi", "vacuole"]},
        "universe": table("id", *[(f"P{number}",) for number in range(1, 9)]),
        "gold": table("id location", *gold),
        "sources": {
            "tool": source("categorical", "id location", *calls),
            "gfp": source("publications", "id location paper", *reports),
            "ppi": source("interactions", "a b paper", *links),
            "atted": source("coexpression", "a b rank ave", *neighbours),
        },
    } | changes


def only(name, model=None, **options):
    """A world with just one of its sources."""
    model = model or cell()
    return model | {"sources": {name: model["sources"][name] | options}}


def network(**changes):
    """Seven pairs. A, B and C are one complex, D and E another, and F is not catalogued."""
    edges = [("A", "B", 0.9), ("C", "A", 0.8), ("B", "A", 0.3), ("D", "E", 0.6), ("A", "D", 0.2), ("B", "E", 0.4)]
    edges += [("A", "F", 0.7), ("C", "C", 0.5)]
    return {
        "task": "interaction",
        "method": "naive",
        "universe": table("a b score", *edges),
        "gold": table("id complex", *zip("ABCDE", "xxxyy", strict=True)),
        "sources": {
            "screen": source("score", "a b score", *edges),
            "known": source("membership", "a b", ("B", "A"), ("E", "D"), ("D", "A"), ("F", "G")),
        },
    } | changes


def proteome(seed=0, size=600, labelled=400, predictors=4, echo=0.0, shares=None):
    """Predictors and papers. With probability `echo`, a predictor repeats a mistake that all of them share."""
    rng = np.random.default_rng(seed)
    ids = np.array([f"G{number:05}" for number in range(size)])
    truth = rng.choice(6, size, p=shares)

    def seen(places, accuracy):
        return np.where(rng.random(len(places)) < accuracy, places, rng.integers(6, size=len(places)))

    def located(rows, places, **more):
        return pa.table({"id": ids[rows], "location": np.array(PLACES)[places], **more})

    common, sources = seen(truth, 0.6), {}
    for number in range(predictors):
        calls = np.where(rng.random(size) < echo, common, seen(truth, 0.5))
        rows = np.flatnonzero(rng.random(size) < 0.8)
        sources[f"tool{number}"] = {"kind": "categorical", "file": located(rows, calls[rows])}
    rows = rng.integers(size, size=size)
    sources["papers"] = {
        "kind": "publications",
        "file": located(rows, seen(truth[rows], 0.6), paper=rng.integers(50, size=size)),
    }
    one = rng.integers(size, size=3 * size)
    other = np.array([rng.choice(np.flatnonzero(truth == place)) for place in truth[seen_rows(rng, one, size)]])
    sources["ppi"] = {"kind": "interactions", "file": pa.table({"a": ids[one], "b": ids[other]})}
    gold = located(np.arange(labelled), truth[:labelled])
    return {"task": "location", "universe": pa.table({"id": ids}), "gold": gold, "sources": sources}, truth


def seen_rows(rng, rows, size):
    return np.where(rng.random(len(rows)) < 0.4, rows, rng.integers(size, size=len(rows)))


def edges(seed=0, size=3000, share=0.4, positive=(5, 2), negative=(2, 4)):
    """Labelled pairs, with Beta scores and a database that lists 70% of the real pairs and 10% of the others."""
    rng = np.random.default_rng(seed)
    pairs = pa.table(
        {"a": [f"A{number:06}" for number in range(size)], "b": [f"B{number % 97}" for number in range(size)]}
    )
    real = rng.random(size) < share
    scores = np.where(real, rng.beta(*positive, size), rng.beta(*negative, size))
    listed = rng.random(size) < np.where(real, 0.7, 0.1)
    model = {
        "task": "interaction",
        "universe": pairs,
        "gold": pairs.append_column("label", pa.array(real)),
        "sources": {
            "screen": {"kind": "score", "file": pairs.append_column("score", pa.array(scores))},
            "known": {"kind": "membership", "file": pairs.filter(listed)},
        },
    }
    return model, real, scores, listed
