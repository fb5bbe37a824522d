"""How both methods fare as the gold standard shrinks."""

from collections.abc import Iterator

import numpy as np
import polars as pl

import pysuba
from benchmarks.accuracy import real
from benchmarks.accuracy.internals import Validation
from benchmarks.harness import Bench
from benchmarks.markdown import Row, table, verdict

SIZES = (100, 200, 400, 800, 1600)
DRAWS = 5
METHODS = ("calibrated", "naive")


def learning_curve(bench: Bench) -> Iterator[str]:
    model = real.model("arabidopsis")
    with pysuba.open(model) as study:
        validation = Validation(study, seed=0)
        proteins = pl.Series("id", validation.proteins())
    gold = pl.read_csv(model["gold"]["file"], separator="\t")

    def trained_on(size: int, seed: int) -> dict[str, dict[str, np.ndarray]]:
        rng, chosen = np.random.default_rng(seed), np.zeros(len(proteins), bool)
        while not validation.gold[chosen].any(axis=0).all():  # a run needs a gold protein in every category
            chosen = rng.permutation(len(proteins)) < size
        labels = gold.filter(pl.col("locus").is_in(proteins.filter(chosen).to_list()))
        with pysuba.open(model | {"gold": {"file": labels}}) as study:
            results = {method: study.run(method).calls.pl() for method in METHODS}
        aligned = {
            method: proteins.to_frame().join(calls, "id", maintain_order="left") for method, calls in results.items()
        }
        return {
            method: validation.measures(calls.select(validation.categories).to_numpy(), among=~chosen)
            for method, calls in aligned.items()
        }

    draws = range(1 if bench.quick else DRAWS)
    rows = [_row(size, [trained_on(size, seed) for seed in draws]) for size in SIZES[:: 4 if bench.quick else 1]]
    note = f"Means of {len(draws)} random draws of the gold standard, each tested on the proteins that it left out."
    yield table(rows, note, "Learning curve, Arabidopsis")


def _row(size: int, draws: list[dict[str, dict[str, np.ndarray]]]) -> Row:
    row: Row = {"gold proteins": f"{size:,}"}
    for measure in ("log_loss", "accuracy"):
        for method in METHODS:
            mean = np.mean([draw[method][measure][0] for draw in draws])
            row[f"{measure.replace('_', ' ')}, {method}"] = f"{mean:.3f}"
    worst = max(draw["calibrated"]["log_loss"][0] / draw["naive"]["log_loss"][0] for draw in draws)
    return row | {"worst log loss over naive's, at most 1": verdict(f"{worst:.3f}", worst <= 1)}
