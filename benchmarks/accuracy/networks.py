"""Weighted networks beside scikit-learn's classifiers, which get the same folds and count shared partners too."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse
from sklearn.ensemble import RandomForestClassifier
from sklearn.preprocessing import QuantileTransformer

import pysuba
from benchmarks.accuracy import real
from benchmarks.accuracy.comparison import interval
from benchmarks.accuracy.internals import Validation, margin
from benchmarks.accuracy.learners import candidates, tuned_chances
from benchmarks.harness import Bench
from benchmarks.harness import pysuba as command
from benchmarks.inputs.network import EDGES, network
from benchmarks.markdown import cost, table, times, verdict

MODELS = {"yeast": "model.toml", "human": "network.toml"}
MEASURES = ("log_loss", "auroc", "average_precision")


def compare(bench: Bench, organism: str, split: str) -> Iterator[str]:
    model = real.model(organism, MODELS[organism], split=split)
    with pysuba.open(model | {"topology": False}) as study:
        without = Validation(study, seed=0).chances["calibrated"]
    with pysuba.open(model) as study:
        validation = Validation(study, seed=0)
        peers = _peers(validation, bench.quick, every_source=split == "complexes")
    ours = {"calibrated": validation.chances["calibrated"], "without topology": without}
    models = ours | {"naive": validation.chances["naive"]} | peers
    measures = {name: validation.measures(chances) for name, chances in models.items()}
    loss, rows = measures["calibrated"]["log_loss"], []
    for name, values in measures.items():
        row = {"model": name} | {key.replace("_", " "): interval(values[key]) for key in MEASURES}
        row["log loss without giants"] = interval(validation.measures(models[name], validation.small)["log_loss"])
        if name in peers:
            lead = values["log_loss"] - loss
            row["log loss above calibrated"] = verdict(interval(lead, "+"), lead[0] + margin(lead) >= 0)
        rows.append(row)
    note = f"{len(validation.gold):,} pairs in five folds, with 95% intervals. Differences are paired."
    yield table(
        rows, note, f"{organism.title()}, {'whole complexes held out' if split == 'complexes' else 'random folds'}"
    )

    gain = 1 - loss[0] / measures["without topology"]["log_loss"][0]
    targets = {"log loss below that without topology, at least 5%": verdict(f"{gain:.1%}", gain >= 0.05)}
    if (organism, split) == ("human", "random"):
        for name, least in (("auroc", 0.915), ("average_precision", 0.885)):
            value = measures["calibrated"][name][0]
            targets[f"{name.replace('_', ' ')}, at least {least}"] = verdict(f"{value:.3f}", value >= least)
    yield table([targets])


def costs(bench: Bench) -> Iterator[str]:
    [human] = bench.race(command("run", real.DATA / "human" / MODELS["human"], "-o", "out.tsv"))
    model = bench.input(network, edges := bench.size(EDGES), 1) / "model.toml"
    (plain := model.with_name("no-topology.toml")).write_text(f"topology = false\n{model.read_text()}")
    with_it, without = bench.race(*(command("run", each, "-o", "out.tsv") for each in (model, plain)))
    ratio = with_it.seconds / without.seconds
    row = {
        "the human network, under 4 s": verdict(cost(human), human.seconds < 4),
        f"{edges:,} edges with topology over without, at most 2×": verdict(times(ratio), ratio <= 2),
    }
    yield table([row], title="The cost of topology")


def _peers(validation: Validation, quick: bool, *, every_source: bool) -> dict[str, np.ndarray]:
    """Each learner gets the sources' own values, and the shape of the edge list, or else of every source as well."""
    universe, *sources = validation.networks()
    shapes = {"the edge list's shape": [universe]}
    if every_source:
        shapes["every source's shape"] = [universe, *sources, np.unique(np.concatenate(sources))]
    values = validation.values()
    ranks = QuantileTransformer(n_quantiles=100, subsample=None).fit_transform(values)
    learners = candidates(quick) | {
        "random forest": [RandomForestClassifier(10 if quick else 100, min_samples_leaf=3, random_state=0)]
    }
    chances = {}
    for shape, networks in shapes.items():
        terms = [term for links in networks for term in _topology(links, validation.entities)]
        matrix = np.column_stack([np.nan_to_num(ranks), np.isnan(values), *terms])
        matrix = (matrix - matrix.mean(axis=0)) / np.maximum(matrix.std(axis=0), 1e-9)
        for name in ("logistic regression", "random forest", "gradient boosting"):
            predicted = chances[f"{name}, with {shape}"] = np.zeros(validation.gold.shape)
            for rows in (validation.fold == fold for fold in set(validation.fold)):
                predicted[rows] = tuned_chances(learners[name], matrix[~rows], validation.gold[~rows], matrix[rows])
    return chances


def _topology(links: np.ndarray, pairs: np.ndarray) -> list[np.ndarray]:
    """Each pair's shared partners, their share of each protein's others, and both degrees."""
    (a, b), ends = np.divmod(pairs, 1 << 32), np.divmod(links, 1 << 32)
    size = 1 + max(b.max(), ends[1].max())
    graph = sparse.csr_array((1.0 * (ends[0] != ends[1]), ends), shape=(size, size))
    graph = graph + graph.T
    shared, degrees = graph[a].multiply(graph[b]).sum(axis=1), graph.sum(axis=1)
    others = np.sort([degrees[a], degrees[b]], axis=0) - graph[a, b]
    return [np.log1p(shared), *(shared / (1 + others)), *np.log1p(others)]
