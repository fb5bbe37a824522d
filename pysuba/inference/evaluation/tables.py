"""An evaluation's tables, and its verdict in plain words."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pysuba.engine.database import Database
from pysuba.engine.templates import Sql, render
from pysuba.evidence.staged import Evidence
from pysuba.inference.evaluation import metrics
from pysuba.inference.evaluation.folds import HeldOut, cross_validate
from pysuba.model.file import Method
from pysuba.model.tasks import Task, called
from pysuba.support.arrays import Array

TABLES = {
    "summary": "Each model's cross-validated measures, with 95% intervals.",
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
REDUNDANT = 0.5  # a correlation within classes
Rows = list[dict[str, Any]]


def evaluate(
    db: Database, evidence: Evidence, method: Method, *, prefix: str, folds: int, seed: int, ablate: bool
) -> tuple[dict[str, Sql], list[str]]:
    """Stores each table that applies as PREFIX + its name. Returns them, and the verdict."""
    held = cross_validate(db, evidence, method, folds=folds, seed=seed, ablate=ablate)
    task, categories = evidence.task, evidence.categories
    weights = metrics.resamples(held.labels, held.families, seed)

    def measured(models: dict[str, Array]) -> dict[str, dict[str, Array]]:
        return {
            name: metrics.measures(chances, held.labels, weights, ranked=task.ranking_measures)
            for name, chances in models.items()
        }

    consensus, alone, chances = measured(held.consensus), measured(held.alone), held.consensus[method]
    rows = {
        "summary": [_with_intervals(name, values) for name, values in [*consensus.items(), *alone.items()]],
        "categories": _categories(held, categories),
        "confusion": _confusion(held, chances, categories),
        "reliability": _reliability(held),
        "thresholds": at_thresholds(held, chances, task, THRESHOLDS),
        "precision_recall": _precision_recall(held) if task.ranking_measures else [],
        "redundancy": _redundancy(held),
        "ablation": _ablation(consensus[method], measured(held.without)),
    }
    tables = {name: _put(db, prefix + name, table) for name, table in rows.items() if table}
    columns = {"entity": "bigint"} | {f"p{number}": "double" for number in range(len(categories))}
    db.put("held_out", columns, zip(held.entities.tolist(), *chances.tolist(), strict=True))
    names = {"ids": task.ids, "named": task.sql.named}
    for name in ("folds", "predictions"):
        tables[name] = db.create(prefix + name, render(f"inference/evaluation/{name}", categories=categories, **names))
    verdict = [_verdict(method, consensus[method], alone, task.skill)]
    if method == "calibrated" and task.several_classes:
        calls, top = held.labels.f1(held.calls), held.labels.f1(called(chances, None))
        verdict.append(
            f"Calls, which may name several categories, have an F1 of {calls:.3f}; the likeliest alone has {top:.3f}."
        )
    if evidence.model.prior != "gold":
        verdict.append("These figures use the gold standard's own prior, since that is the mix of the held-out labels.")
    return tables, verdict


def _verdict(method: str, ours: dict[str, Array], alone: dict[str, dict[str, Array]], skill: str) -> str:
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
    subject = task.subject_and_rival(chances)[0], np.arange(chances.shape[1])
    confidence, wrong = chances[subject], ~held.labels.gold[subject]
    return [
        {
            "threshold": threshold,
            "called": weight.sum(),
            "coverage": weight.sum() / held.labels.weight.sum(),
            "wrong": weight @ wrong,
            "error_rate": weight @ wrong / weight.sum(),
            "expected_error_rate": weight @ (1 - confidence) / weight.sum(),
            "tested": int(np.count_nonzero(weight)),  # fewer than are called, where labels were sampled
        }
        for threshold in thresholds
        if (weight := held.labels.weight * (confidence >= threshold)).any()
    ]


def _precision_recall(held: HeldOut) -> Rows:
    rows = []
    for model, chances in [*held.consensus.items(), *held.alone.items()]:
        scores, (hits,), (misses,) = metrics.ranking(chances[0], held.labels, held.labels.weight[None])
        for step in np.unique(np.searchsorted(hits / hits[-1], np.linspace(0.005, 1, 200))):
            precision = hits[step] / (hits[step] + misses[step])
            rows.append(
                {"model": model, "threshold": scores[step], "recall": hits[step] / hits[-1], "precision": precision}
            )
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
