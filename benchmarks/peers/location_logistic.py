"""The calibrated method's work by Polars and LogisticRegressionCV: location_logistic run|evaluate FOLDER OUT.parquet"""

import sys
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegressionCV
from sklearn.model_selection import PredefinedSplit, StratifiedKFold

from benchmarks.peers.location_polars import Evidence
from benchmarks.peers.proteins import Features, write_calls


def fit_and_predict(features: Features, gold: np.ndarray, wanted: np.ndarray | slice) -> np.ndarray:
    """Like pysuba, it tries nine penalties on four inner folds."""
    terms = []
    for kind, values in features:
        is_call = kind in ("categorical", "multilabel")
        terms += [values] if is_call else [np.log1p(values), values / (1 + values.sum(axis=1, keepdims=True))]
    matrix = np.hstack(terms)
    rows, classes = gold.nonzero()
    model = LogisticRegressionCV(
        Cs=np.geomspace(0.01, 10, 9),
        l1_ratios=(0,),
        cv=PredefinedSplit(rows % 4),
        scoring="neg_log_loss",
        max_iter=1000,
        use_legacy_attributes=False,
    )
    return model.fit(matrix[rows], classes, sample_weight=1 / gold[rows].sum(axis=1)).predict_proba(matrix[wanted])


def run(evidence: Evidence, output: str) -> None:
    features = evidence.own_features() + evidence.neighbour_features(evidence.gold)
    write_calls(evidence.ids, fit_and_predict(features, evidence.labels, slice(None)), output)


def evaluate(evidence: Evidence, output: str) -> None:
    """Neighbours are tallied anew for each fold, without its labels."""
    own, labelled = evidence.own_features(), np.flatnonzero(evidence.labels.any(axis=1))
    chances = np.zeros(evidence.labels.shape)
    for _, fold in StratifiedKFold(5, shuffle=True, random_state=0).split(
        labelled, evidence.labels[labelled].argmax(1)
    ):
        hidden, labels = labelled[fold], evidence.labels.copy()
        labels[hidden] = False
        visible = evidence.gold.join(evidence.ids[hidden].to_frame("id"), "id", "anti")
        chances[hidden] = fit_and_predict(own + evidence.neighbour_features(visible), labels, hidden)
    write_calls(evidence.ids[labelled], chances[labelled], output)


if __name__ == "__main__":
    command, folder, output = sys.argv[1:]
    {"run": run, "evaluate": evaluate}[command](Evidence(Path(folder)), output)
