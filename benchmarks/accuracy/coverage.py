"""How often the 90% intervals hold the true probability, on simulated proteins for which that is known."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

import pysuba
from benchmarks.harness import Bench
from benchmarks.markdown import table, verdict

PLACES = np.array(["cytosol", "mitochondrion", "nucleus", "plastid"])
PRIOR = np.array([0.3, 0.15, 0.45, 0.1])
ACCURACIES = (0.7, 0.6, 0.55, 0.5)
ECHO = 0.7  # how often a fifth predictor copies the first, in the world where one does
UNLABELLED = 1000


def simulated(labels: int, seed: int, *, echo: bool) -> tuple[dict, np.ndarray]:
    """A model, and each protein's true posterior. The echo says nothing more, so that has no part in it."""
    random, size = np.random.default_rng(seed), labels + UNLABELLED
    ids, truth = [f"P{number:05}" for number in range(size)], random.choice(4, size, p=PRIOR)
    calls, chances = [], PRIOR
    for accuracy in ACCURACIES:  # Each predictor has its own strengths, and its own favourite mistakes.
        means = np.where(np.eye(4), accuracy, (1 - accuracy) / 3)
        confusion = np.array([random.dirichlet(30 * row) for row in means])
        calls.append((random.random(size)[:, None] > confusion.cumsum(axis=1)[truth, :-1]).sum(axis=1))
        chances = chances * confusion.T[calls[-1]]
    calls += [np.where(random.random(size) < ECHO, calls[0], random.integers(0, 4, size))] * echo

    def rows(places: np.ndarray) -> pa.Table:
        return pa.table({"id": ids[: len(places)], "location": PLACES[places]})

    model = {
        "task": "location",
        "categories": {place: [place] for place in PLACES.tolist()},
        "gold": {"file": rows(truth[:labels])},
        "sources": {f"tool{number}": {"kind": "categorical", "file": rows(call)} for number, call in enumerate(calls)},
    }
    return model, chances / chances.sum(axis=1, keepdims=True)


def covered(labels: int, seed: int, *, echo: bool, method: str = "calibrated") -> tuple[float, float]:
    """The share of unlabelled proteins whose interval holds the truth, and the intervals' mean width."""
    model, truth = simulated(labels, seed, echo=echo)
    with pysuba.open(model) as study:
        calls = study.run(method, intervals=True).calls.order("id").fetchnumpy()
    likeliest = np.column_stack([calls[place] for place in PLACES]).argmax(axis=1)
    low, true, high = (each[labels:] for each in (calls["low"], truth[np.arange(len(truth)), likeliest], calls["high"]))
    return float(np.mean((low <= true) & (true <= high))), float(np.mean(high - low))


def coverage(bench: Bench) -> Iterator[str]:
    rows, seeds = [], range(2 if bench.quick else 10)
    for labels in (100, 2000):
        for echo in (False, True):
            shares, widths = np.transpose([covered(labels, seed, echo=echo) for seed in seeds])
            rows.append(
                {
                    "labels": labels,
                    "predictors": "one echoes another" if echo else "independent",
                    "coverage, at least 0.85": verdict(f"{shares.mean():.3f}", shares.mean() >= 0.85),
                    "lowest of one run": f"{shares.min():.3f}",
                    "mean width": f"{widths.mean():.3f}",
                }
            )
    yield table(rows, f"Means of {len(seeds)} simulations, with {UNLABELLED:,} unlabelled proteins.", "90% intervals")
