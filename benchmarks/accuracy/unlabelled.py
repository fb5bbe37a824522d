"""The agreement method, which sees no label, beside a vote, plain EM and crowd-kit's Dawid–Skene."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import polars as pl
from scipy.special import softmax
from sklearn.metrics import average_precision_score

import pysuba
from benchmarks.accuracy import real
from benchmarks.accuracy.truth import Evidence, Truth, judged
from benchmarks.harness import Bench
from benchmarks.markdown import table, verdict
from pysuba.inference import learning

EM_ROUNDS = 100
FEW = (10, 30, 100, 250)
DRAWS = 5


def _without_gold(model: dict) -> dict:
    return {key: value for key, value in model.items() if key != "gold"}


def _peers(evidence: Evidence) -> dict[str, np.ndarray]:
    """Each one's probabilities, by entity and class."""
    counts = evidence.votes.sum(axis=0) + 1 / evidence.votes.shape[1]
    vote = (counts / counts.sum(axis=0)).T
    return {"vote": vote, "plain EM": _plain_em(evidence, vote), "crowd-kit's Dawid–Skene": _dawid_skene(evidence)}


def _plain_em(evidence: Evidence, chances: np.ndarray) -> np.ndarray:
    """Naive Bayes on its own soft labels, from the vote. Each feature is absent, or in one of four quartiles."""
    levels = []
    for own in evidence.features.values():
        for values in [values for name, values in own.items() if name != "listed" or len(own) == 1]:
            if (present := values > 0).any():
                quartile = np.searchsorted(np.quantile(values[present], [0.25, 0.5, 0.75]), values)
                levels += [~present, *(present & (quartile == number) for number in range(4))]
    one_hot = np.array(levels, float).T
    for _ in range(EM_ROUNDS):
        sizes = chances.sum(axis=0)
        chances = softmax(one_hot @ np.log((one_hot.T @ chances + 1) / (sizes + 5)) + np.log(sizes + 1), axis=1)
    return chances


def _dawid_skene(evidence: Evidence) -> np.ndarray:
    """Each source is a worker, whose answer is the class that it favours."""
    from crowdkit.aggregation import DawidSkene

    _, classes, entities = evidence.votes.shape
    worker, task = np.nonzero(np.ptp(evidence.votes, axis=1) > 0)
    answers = pd.DataFrame({"worker": worker, "task": task, "label": evidence.votes.argmax(axis=1)[worker, task]})
    found = DawidSkene(n_iter=EM_ROUNDS).fit_predict_proba(answers)
    return found.reindex(columns=range(classes), fill_value=0).reindex(range(entities)).fillna(1 / classes).to_numpy()


def arabidopsis(bench: Bench) -> Iterator[str]:
    model = real.model("arabidopsis")
    truth, rows = Truth.of_model(model), []
    with pysuba.open(_without_gold(model)) as study:
        ours, evidence = truth.chances(study.run()), Evidence.of(study)
    peers = {name: chances[evidence.rows_of(truth.labels)] for name, chances in _peers(evidence).items()}
    for name, chances in ({"agreement": ours} | peers).items():
        accuracy, loss, sure, wrong, _ = judged(chances, truth.gold).values()
        row = {"model": name, "accuracy": f"{accuracy:.3f}", "log loss": f"{loss:.3f}"}
        if name == "agreement":
            row["accuracy"] = verdict(f"{accuracy:.3f}, at least 0.79", accuracy >= 0.79)
            row["log loss"] = verdict(f"{loss:.3f}, at most 0.80", loss <= 0.8)
        rows.append(row | {"wrong at 0.9 or above": f"{wrong} of {sure}"})
    yield table(rows, f"Judged on {len(truth.gold):,} labels.", "Arabidopsis with no gold standard")


def yeast(bench: Bench) -> Iterator[str]:
    model, rows = real.model("yeast"), []
    with pysuba.open(model) as study:
        labels = study.sql("from gold").pl()
    is_real = (labels["categories"] == "positive").to_numpy()
    with pysuba.open(_without_gold(model)) as study:
        calls, evidence = study.run().calls.pl(), Evidence.of(study)
    ours = labels.join(calls, ["a", "b"], "left", maintain_order="left")["probability"].to_numpy()
    peers = {name: chances[evidence.rows_of(labels), 0] for name, chances in _peers(evidence).items()}
    for name, chances in ({"agreement": ours} | peers).items():
        precision = average_precision_score(is_real, chances)
        loss = judged(np.column_stack([chances, 1 - chances]), np.column_stack([is_real, ~is_real]))["log loss"]
        figure = (
            verdict(f"{precision:.3f}, at least 0.965", precision >= 0.965)
            if name == "agreement"
            else f"{precision:.3f}"
        )
        rows.append({"model": name, "average precision": figure, "log loss": f"{loss:.3f}"})
    yield table(rows, "The peers have no topology.", "Yeast with no gold standard")


def suba_export(bench: Bench) -> Iterator[str]:
    export = real.DATA / "arabidopsis" / "suba4-export.xlsx"
    sheet = pd.read_excel(export, header=1, engine="calamine")
    with pysuba.open(export) as study:
        result, evidence = study.run(), Evidence.of(study)
        theirs = pl.DataFrame({"id": sheet["Gene"].tolist(), "categories": sheet["Location SUBAcon"].tolist()})
        secretory = "endoplasmic reticulum|golgi|vacuole|plasma membrane|extracellular"
        truth = Truth.of(
            theirs.with_columns(pl.col("categories").str.replace_all(secretory, "secretory")), list(result.prior)
        )
        models = {"agreement": truth.chances(result)}
    models |= {name: chances[evidence.rows_of(truth.labels)] for name, chances in _peers(evidence).items()}
    rows = [
        {"model": name, "calls that SUBAcon shares": f"{judged(chances, truth.gold)['accuracy']:.3f}"}
        for name, chances in models.items()
    ]
    note = f"SUBAcon calls {truth.gold[:, 1].mean():.0%} of these {len(truth.gold):,} proteins mitochondrial."
    yield table(rows, note, "The SUBA4 export")


def few_labels(bench: Bench) -> Iterator[str]:
    """Each draw is tested on the labels that it left out."""
    model, rows = real.model("arabidopsis"), []
    truth, limit = Truth.of_model(model), learning.FEW_LABELS
    with pysuba.open(_without_gold(model)) as study:
        agreed = truth.chances(study.run())

    def measures(known: np.ndarray, few: int) -> dict[str, float]:
        learning.FEW_LABELS = few
        try:
            with pysuba.open(model | {"gold": truth.taken(known).as_gold()}) as study:
                return judged(truth.chances(study.run())[~known], truth.gold[~known])
        finally:
            learning.FEW_LABELS = limit

    def mean(draws: list[dict[str, float]]) -> str:
        return ", ".join(f"{np.mean([draw[name] for draw in draws]):.3f}" for name in ("accuracy", "log loss"))

    for size in FEW[:: 3 if bench.quick else 1]:
        draws = [_drawn(truth, size, seed) for seed in range(1 if bench.quick else DRAWS)]
        rows.append(
            {
                "labels": size,
                "calibrated, from agreement": mean([measures(known, limit) for known in draws]),
                "labels alone": mean([measures(known, 0) for known in draws]),
                "agreement alone": mean([judged(agreed[~known], truth.gold[~known]) for known in draws]),
            }
        )
    known = (np.arange(len(truth.gold)) % 2 == 0) & ~truth.gold[:, truth.categories.index("plastid")]
    rows.append(
        {
            "labels": f"{known.sum():,}, none in the plastid",
            "calibrated, from agreement": mean([measures(known, limit)]),
            "labels alone": "cannot run",
            "agreement alone": mean([judged(agreed[~known], truth.gold[~known])]),
        }
    )
    yield table(rows, "Each cell has the accuracy, then the log loss.", "Few labels, Arabidopsis")


def _drawn(truth: Truth, size: int, seed: int) -> np.ndarray:
    """Random labels, with one in each category, which the labels alone need."""
    order = np.random.default_rng(seed).permutation(len(truth.gold))
    chosen = [*dict.fromkeys([*order[truth.gold[order].argmax(axis=0)], *order])][:size]
    return np.isin(np.arange(len(order)), chosen)
