"""pysuba's two methods beside scikit-learn's classifiers, on the same folds and features."""

from collections.abc import Iterator

import numpy as np

import pysuba
from benchmarks.accuracy import real
from benchmarks.accuracy.internals import Validation, margin
from benchmarks.accuracy.learners import held_out_chances
from benchmarks.harness import Bench
from benchmarks.markdown import Row, table, verdict

SEEDS = 5
BETTER = {"accuracy": 1, "log_loss": -1, "mcc": 1, "calibration_error": -1, "auroc": 1, "average_precision": 1}
Measures = dict[str, dict[str, np.ndarray]]  # by model and measure


def compare(bench: Bench, title: str, model: dict) -> Iterator[str]:
    """Full tables for the first seed, then the targets for each. The peers run on one seed for each repeat."""
    targets = []
    with pysuba.open(model) as study:
        for seed in range(1 if bench.quick else SEEDS):
            validation = Validation(study, seed)
            peers = held_out_chances(validation, bench.quick) if seed < bench.repeats else {}
            measures = {name: validation.measures(chances) for name, chances in (validation.chances | peers).items()}
            if seed == 0:
                note = f"{len(validation.gold):,} labelled entries in five folds, with 95% intervals."
                yield table(_summary(measures, list(peers)), note, title)
                if model.get("categories") == "suba10":
                    yield _beside_subacon(validation, peers)
            row: Row = {"seed": seed} | _against_naive(measures, judged=model.get("categories") == "suba6")
            row |= _against_top_one(validation)
            targets.append(row | (_against_peers(measures, list(peers)) if peers else {}))
    yield table(targets, "The calibrated method under each seed of the folds. Differences are paired.")


def interval(values: np.ndarray, sign: str = "") -> str:
    return f"{values[0]:{sign}.3f} ± {margin(values):.3f}"


def _summary(measures: Measures, peers: list[str]) -> Iterator[Row]:
    differences = {name: _less_best_peer(measures, peers, name) for name in measures["calibrated"]}
    for model, values in [*measures.items(), ("calibrated less the best peer", differences)]:
        sign = "+" if values is differences else ""
        yield {"model": model} | {name.replace("_", " "): interval(each, sign) for name, each in values.items()}


def _less_best_peer(measures: Measures, peers: list[str], name: str) -> np.ndarray:
    best = max((measures[peer][name] for peer in peers), key=lambda values: BETTER[name] * values[0])
    return measures["calibrated"][name] - best


def _against_naive(measures: Measures, *, judged: bool) -> Row:
    ours, naive = ({name: values[0] for name, values in measures[model].items()} for model in ("calibrated", "naive"))
    loss, error = ours["log_loss"] / naive["log_loss"], ours["calibration_error"]
    gain = 100 * (ours["accuracy"] - naive["accuracy"])
    figures = [
        ("log loss over naive's", "at most 0.54", f"{loss:.3f}", loss <= 0.54),
        ("points of accuracy above naive", "at least 3.5", f"{gain:.1f}", gain >= 3.5),
        ("calibration error", "at most 0.03", f"{error:.3f}", error <= 0.03),
    ]
    if judged:
        return {f"{name}, {target}": verdict(figure, met) for name, target, figure, met in figures}
    return {name: figure for name, _, figure, _ in figures}


def _against_peers(measures: Measures, peers: list[str]) -> Row:
    """The target is to be no worse than the best peer, within the interval."""
    row = {}
    for name in ("log_loss", "accuracy"):
        difference = _less_best_peer(measures, peers, name)
        met = BETTER[name] * difference[0] + margin(difference) >= 0
        row[f"{name.replace('_', ' ')} less the best peer's"] = verdict(interval(difference, "+"), met)
    return row


def _against_top_one(validation: Validation) -> Row:
    calls, top = (
        validation.mean(_overlap(each, validation.gold)["F1"])
        for each in (validation.calls, _top_one(validation.chances["calibrated"]))
    )
    return {"calls' F1 against top-one's": verdict(f"{calls[0]:.3f} against {top[0]:.3f}", calls[0] > top[0])}


def _beside_subacon(validation: Validation, peers: dict[str, np.ndarray]) -> str:
    published = real.subacon_calls(validation.proteins(), validation.categories)
    covered = published.any(axis=1)
    calls = {"SUBAcon, as published": published, "calibrated": validation.calls}
    calls |= {f"{name}, top-one": _top_one(chances) for name, chances in (validation.chances | peers).items()}
    rows, subacon = [], _overlap(published, validation.gold)["F1"]
    for model, called in calls.items():
        overlap = _overlap(called, validation.gold)
        row = {"calls": model} | {name: interval(validation.mean(each, covered)) for name, each in overlap.items()}
        rows.append(row | {"F1 less SUBAcon's": interval(validation.mean(overlap["F1"] - subacon, covered), "+")})
    note = (
        f"Means over the {covered.sum():,} proteins that both cover. SUBAcon's calls are not held out: "
        "it had 22 predictors, and a gold standard of its own that may hold these proteins."
    )
    return table(rows, note)


def _top_one(chances: np.ndarray) -> np.ndarray:
    return np.eye(chances.shape[1], dtype=bool)[chances.argmax(axis=1)]


def _overlap(calls: np.ndarray, gold: np.ndarray) -> dict[str, np.ndarray]:
    """How each protein's called categories match its gold ones."""
    hits, called, true = (marks.sum(axis=1) for marks in (calls & gold, calls, gold))
    return {"precision": hits / np.maximum(called, 1), "recall": hits / true, "F1": 2 * hits / (called + true)}
