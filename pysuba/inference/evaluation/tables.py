"""An evaluation's tables, and its verdict in plain words."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pysuba.engine.database import Database
from pysuba.engine.templates import Sql, render
from pysuba.evidence.staged import Evidence
from pysuba.inference.evaluation import metrics
from pysuba.inference.evaluation.held_out import HeldOut
from pysuba.inference.methods.overlap import REDUNDANT
from pysuba.model.file import Method
from pysuba.model.tasks import Task, called
from pysuba.support.arrays import Array

TABLES = {
    "summary": "Each model's held-out measures, with 95% intervals.",
    "without_giants": "The summary for the pairs that touch no giant complex.",
    "categories": "Each category's precision, recall, F1 and MCC for the calls.",
    "confusion": "Gold categories against the likeliest one. An entry with two gold categories counts half in each.",
    "reliability": "The top probability against how often it comes true, in ten bins.",
    "thresholds": "The coverage and the measured error rate at each threshold.",
    "precision_recall": "Precision at each recall, for pairs.",
    "redundancy": "For each source, the one whose evidence is most like it within a class.",
    "ablation": "What is lost without each source.",
    "folds": "Each labelled entry's fold.",
    "predictions": "Each tested entry's held-out probabilities.",
}
THRESHOLDS = (0.0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)
Measures = dict[str, dict[str, Array]]  # by model and name, each with its resamples
Rows = list[dict[str, Any]]


def tabulate(
    db: Database, evidence: Evidence, held: HeldOut, method: Method, *, prefix: str, seed: int
) -> tuple[dict[str, Sql], list[str]]:
    """Stores each table that applies as PREFIX + its name. Returns them, and the verdict."""
    task, categories = evidence.task, evidence.categories
    weights = metrics.resamples(held.labels, held.families, seed)

    rankings = _rankings_alone(held) if task.ranking_measures else {}

    def measured(weights: Array) -> tuple[Measures, Measures]:
        """Those of the consensus, and of each source alone."""
        return {
            name: metrics.measures(chances, held.labels, weights, chances[0] if task.ranking_measures else None)
            for name, chances in held.consensus.items()
        }, {
            name: metrics.measures(chances, held.labels, weights, rankings.get(name))
            for name, chances in held.alone.items()
        }

    (consensus, alone), chances = measured(weights), held.consensus[method]
    smaller = held.beyond_giants
    has_smaller = smaller is not None and held.labels.gold[:, smaller].any(axis=1).all()
    beyond_giants = measured((weights * smaller)[(weights * smaller).any(axis=1)]) if has_smaller else ({}, {})
    without = {name: metrics.fit_measures(each, held.labels, weights) for name, each in held.without.items()}
    rows = {
        "summary": [_with_intervals(*row) for models in (consensus, alone) for row in models.items()],
        "without_giants": [_with_intervals(*row) for models in beyond_giants for row in models.items()],
        "categories": _categories(held, categories),
        "confusion": _confusion(held, chances, categories),
        "reliability": _reliability(held),
        "thresholds": at_thresholds(held, chances, task, THRESHOLDS),
        "precision_recall": _precision_recall(held, rankings) if task.ranking_measures else [],
        "redundancy": _redundancy(held),
        "ablation": _ablation(consensus[method], without),
    }
    tables = {name: _put(db, prefix + name, table) for name, table in rows.items() if table}
    columns = {"entity": "bigint"} | {f"p{number}": "double" for number in range(len(categories))}
    db.put("held_out", columns, zip(held.entities.tolist(), *chances.tolist(), strict=True))
    names = {"ids": task.ids, "named": task.sql.named, "folds": held.labels.fold.max() + 1}
    for name in ("predictions",) if held.split == "test" else ("folds", "predictions"):
        tables[name] = db.create(prefix + name, render(f"inference/evaluation/{name}", categories=categories, **names))
    verdict = [_verdict(method, consensus[method], alone, task.skill)]
    if method == "calibrated" and task.several_classes:
        calls, top = held.labels.f1(held.calls), held.labels.f1(called(chances, None))
        verdict.append(
            f"Calls, which may name several categories, have an F1 of {calls:.3f}; the likeliest alone has {top:.3f}."
        )
    verdict += held.remarks
    if ours := beyond_giants[0].get(method):
        verdict.append(
            f"Without the pairs that touch a giant complex, AUROC is {ours['auroc'][0]:.3f}, average precision "
            f"{ours['average_precision'][0]:.3f} and log loss {ours['log_loss'][0]:.3f}."
        )
    if evidence.model.prior != "gold" and held.split != "test":
        verdict.append("These figures use the gold standard's own prior, since that is the mix of the held-out labels.")
    return tables, verdict


def _rankings_alone(held: HeldOut) -> dict[str, Array]:
    """What each source's entities are ranked by: its own value, unless its probabilities do better.

    Those come from a different fit in each fold, which would otherwise shuffle entities that the value keeps in order.
    """

    def auroc(ranking: Array) -> float:
        return float(metrics.ranking_measures(ranking, held.labels, held.labels.weight[None])["auroc"][0])

    return {name: max(held.own_ranking.get(name, each[0]), each[0], key=auroc) for name, each in held.alone.items()}


def _verdict(method: str, ours: dict[str, Array], alone: Measures, skill: str) -> str:
    """Compares the consensus with its best input, on the same resamples."""
    comparisons, beaten = [], []
    for measure, sign, label in ((skill, 1, skill.replace("auroc", "AUROC")), ("log_loss", -1, "log loss")):
        best = max(alone, key=lambda name: sign * alone[name][measure][0])
        gain = sign * (ours[measure] - alone[best][measure])
        comparisons.append(f"{label} {ours[measure][0]:.3f} against {alone[best][measure][0]:.3f} for {best}")
        beaten += [label] * bool(gain[0] <= metrics.margin(gain) + 1e-12)
    outcome = (
        f"does not beat its best input in {' or '.join(beaten)}, beyond the margin of error"
        if beaten
        else "beats its best input"
    )
    return f"The {method} consensus {outcome}: {', and '.join(comparisons)}."


def _with_intervals(model: str, measures: dict[str, Array]) -> dict[str, Any]:
    row: dict[str, Any] = {"model": model} | {name: values[0] for name, values in measures.items()}
    for name, values in measures.items():
        limits = (-1 if name == "mcc" else 0), (np.inf if name == "log_loss" else 1)
        row[f"{name}_low"], row[f"{name}_high"] = np.clip(
            values[0] + np.array([-1, 1]) * metrics.margin(values), *limits
        )
    return row


def _categories(held: HeldOut, categories: list[str]) -> Rows:
    measures = metrics.by_class(held.calls, held.labels, held.labels.weight[None])
    return [
        {"category": name} | {key: values[0, number] for key, values in measures.items()}
        for number, name in enumerate(categories)
    ]


def _confusion(held: HeldOut, chances: Array, categories: list[str]) -> Rows:
    counts = (held.labels.shares * held.labels.weight) @ called(chances, None).T
    return [
        {
            "gold": categories[gold],
            "called": categories[call],
            "entries": count,
            "share": metrics.ratio(count, counts[gold].sum())[()],
        }
        for (gold, call), count in np.ndenumerate(counts)
    ]


def _reliability(held: HeldOut) -> Rows:
    rows = []
    for model, chances in held.consensus.items():
        sums = np.vstack(metrics.reliability(chances, held.labels, held.labels.weight[None]))
        for number, (size, confidence, share) in enumerate(sums.T):
            if size:
                span = {"low": number / metrics.BINS, "high": (number + 1) / metrics.BINS}
                rows.append(
                    {"model": model, **span, "entries": size, "predicted": confidence / size, "observed": share / size}
                )
    return rows


def at_thresholds(held: HeldOut, chances: Array, task: Task, thresholds: Sequence[float]) -> Rows:
    chances, labels = held.at_gold_mix(chances)
    subject = task.subject_and_rival(chances)[0], np.arange(chances.shape[1])
    confidence, wrong = chances[subject], ~labels.gold[subject]
    return [
        {
            "threshold": threshold,
            "called": weight.sum(),
            "coverage": weight.sum() / labels.weight.sum(),
            "wrong": weight @ wrong,
            "error_rate": weight @ wrong / weight.sum(),
            "expected_error_rate": weight @ (1 - confidence) / weight.sum(),
            "tested": int(np.count_nonzero(weight)),  # fewer than are called, where labels were sampled
        }
        for threshold in thresholds
        if (weight := labels.weight * (confidence >= threshold)).any()
    ]


def _precision_recall(held: HeldOut, rankings: dict[str, Array]) -> Rows:
    rows = []
    for model, held_out in [*held.consensus.items(), *held.alone.items()]:
        chances, labels = held.at_gold_mix(held_out)
        ranking = rankings[model] if held_out is held.alone.get(model) else chances[0]
        ends, (hits,), (misses,) = metrics.ranked(ranking, labels, labels.weight[None])
        for step in np.unique(np.searchsorted(hits / hits[-1], np.linspace(0.005, 1, 200))):
            measures = {"recall": hits[step] / hits[-1], "precision": hits[step] / (hits[step] + misses[step])}
            rows.append({"model": model, "threshold": chances[0, ends[step]]} | measures)
    return rows


def _redundancy(held: HeldOut) -> Rows:
    """Naive Bayes assumes that sources are independent within a class, so that is where they are compared."""
    if len(held.contributions) < 2:
        return []
    shares, residuals = held.labels.shares, []
    for values in held.contributions.values():
        relative = values - values.mean(axis=0)
        residuals.append((relative - metrics.ratio(relative @ shares.T, shares.sum(axis=1)) @ shares).ravel())
    products = np.array(residuals) @ np.array(residuals).T
    correlations = metrics.ratio(products, np.sqrt(np.outer(products.diagonal(), products.diagonal())))
    np.fill_diagonal(correlations, -np.inf)
    names = list(held.contributions)
    rows = [
        {
            "source": name,
            "most_like": names[row.argmax()],
            "correlation": row.max(),
            "redundant": bool(row.max() >= REDUNDANT),
        }
        for name, row in zip(names, correlations, strict=True)
    ]
    return sorted(rows, key=lambda row: -row["correlation"])


def _ablation(whole: dict[str, Array], without: dict[str, dict[str, Array]]) -> Rows:
    rows = []
    for source, part in without.items():
        added, lost = part["log_loss"] - whole["log_loss"], whole["accuracy"] - part["accuracy"]
        low, high = added[0] - metrics.margin(added), added[0] + metrics.margin(added)
        rows.append(
            {
                "source": source,
                "log_loss_added": added[0],
                "low": low,
                "high": high,
                "accuracy_lost": lost[0],
                "needed": bool(low > 0),
            }
        )
    return sorted(rows, key=lambda row: -row["log_loss_added"])


def _put(db: Database, name: str, rows: Sequence[dict[str, Any]]) -> Sql:
    types = {key: {str: "varchar", bool: "boolean"}.get(type(value), "double") for key, value in rows[0].items()}
    return db.put(name, types, (row.values() for row in rows))
