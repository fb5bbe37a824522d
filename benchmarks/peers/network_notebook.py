"""The notebook's dictionaries and row-by-row loop, with pysuba's corrections: network_notebook FOLDER OUT.tsv"""

import csv
import sys
from pathlib import Path

import numpy as np
import scipy.stats

from benchmarks.peers.pairs import HIGHEST, LOWEST, fit_betas, fit_rates


def read(path: Path) -> dict[frozenset[str], float]:
    """Each pair's highest value."""
    values: dict[frozenset[str], float] = {}
    with path.open() as file:
        next(file)
        for a, b, *rest in csv.reader(file, delimiter="\t"):
            pair = frozenset((a.strip().upper(), b.strip().upper()))
            values[pair] = max(values.get(pair, 0), float(rest[0]) if rest else 1)
    return values


def main(folder: Path, output: str) -> None:
    edges, confidence, database, gold = (
        read(folder / f"{name}.tsv") for name in ("edges", "confidence", "database", "gold")
    )
    labelled = [pair for pair in gold if pair in edges]
    labels = np.array([gold[pair] for pair in labelled])
    sources = []
    for source in (edges, confidence, database):
        values = np.array([source.get(pair, np.nan) for pair in labelled])
        shapes = None if source is database else fit_betas(values, labels)
        sources.append((source, fit_rates(~np.isnan(values), labels), shapes))
    priors = np.log([labels.mean(), 1 - labels.mean()])
    with Path(output).open("w") as file:
        print("a", "b", "probability", sep="\t", file=file)
        for pair in edges:
            logs = list(priors)
            for source, rates, shapes in sources:
                for side, rate in enumerate(rates):
                    logs[side] += np.log(rate if pair in source else 1 - rate)
                    if shapes and pair in source:
                        logs[side] += scipy.stats.beta.logpdf(min(max(source[pair], LOWEST), HIGHEST), *shapes[side])
            print(min(pair), max(pair), np.exp(logs[0] - np.logaddexp(*logs)), sep="\t", file=file)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
