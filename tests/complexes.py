"""A synthetic network of overlapping complexes, and a model of it."""

from itertools import combinations

import numpy as np
import pandas as pd
from scipy.special import expit


def chained(seed=0, giant=0):
    """Each complex shares a protein with the next, so they form one chain. The last 100 proteins are in none."""
    rng = np.random.default_rng(seed)
    complexes = {f"C{number}": range(5 * number, 5 * number + 6) for number in range(40)}
    complexes |= {"giant": range(201, 201 + giant)} if giant else {}
    real = {pair for members in complexes.values() for pair in combinations(members, 2)}
    noise = {tuple(sorted(rng.choice(301 + giant, 2, replace=False))) for _ in range(1500)}
    pairs = sorted({pair for pair in sorted(real) if rng.random() < 0.8} | noise)
    edges = pd.DataFrame([(f"P{a}", f"P{b}") for a, b in pairs], columns=["a", "b"])
    edges["score"] = expit(rng.normal([pair in real for pair in pairs]))
    gold = pd.DataFrame([(f"P{id}", name) for name, ids in complexes.items() for id in ids], columns=["id", "complex"])
    return edges, gold


def model_of(edges, gold, **keys):
    sources = {"screen": {"kind": "score", "file": edges, **keys.pop("screen", {})}, **keys.pop("sources", {})}
    return {"task": "interaction", "universe": edges, "gold": gold, "sources": sources, **keys}
