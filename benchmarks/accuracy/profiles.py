"""Models with profiles, beside an SVM on the profiles alone, and other learners on the same evidence."""

from collections.abc import Iterator

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import pysuba
from benchmarks.accuracy import real
from benchmarks.accuracy.comparison import interval
from benchmarks.accuracy.internals import Fold, Validation
from benchmarks.accuracy.learners import candidates, tuned_chances
from benchmarks.harness import Bench
from benchmarks.markdown import table, verdict

SVM, LOGISTIC, BOOSTING = "SVM on the profiles alone", "logistic regression", "gradient boosting"
SHOWN = ("accuracy", "log_loss", "calibration_error")
Measures = dict[str, dict[str, np.ndarray]]  # by model and measure


def human(bench: Bench) -> Iterator[str]:
    measures = _measures(bench, real.model("human", "location.toml"))
    yield _table(measures, "Human markers")
    (accuracy, loss), gain = _figures(measures, "calibrated"), _lead(measures, SVM)[0]
    targets = {
        "accuracy, at least 0.90": verdict(f"{accuracy:.3f}", accuracy >= 0.9),
        "points above the SVM, at least 5": verdict(f"{100 * gain:.1f}", gain >= 0.05),
        "log loss, at most logistic regression's": verdict(f"{loss:.3f}", _lead(measures, LOGISTIC)[1] >= 0),
        "aim: to beat boosting on both": verdict("both", min(_lead(measures, BOOSTING)) > 0),
    }
    yield table([targets])


def embeddings(bench: Bench) -> Iterator[str]:
    model = real.model("arabidopsis")
    model["sources"]["esm"] = {"kind": "profile", "file": real.DATA / "arabidopsis" / "esm2-8M.parquet"}
    measures = _measures(bench, model)
    yield _table(measures, "Arabidopsis with embeddings")
    accuracy, loss = _figures(measures, "calibrated")
    targets = {
        "accuracy, at least 0.865": verdict(f"{accuracy:.3f}", accuracy >= 0.865),
        "aim: 0.89": verdict(f"{accuracy:.3f}", accuracy >= 0.89),
        "log loss, at most 0.51": verdict(f"{loss:.3f}", loss <= 0.51),
        "aim: 0.42": verdict(f"{loss:.3f}", loss <= 0.42),
    }
    yield table([targets])


def _measures(bench: Bench, model: dict) -> Measures:
    logistic = [LogisticRegression(C=c, max_iter=1000) for c in (0.01, 0.03, 0.1, 0.3)]
    boosting = candidates(bench.quick)[BOOSTING]
    with pysuba.open(model) as study:
        validation = Validation(study, seed=0)
        chances = {name: np.zeros(validation.gold.shape) for name in (SVM, LOGISTIC, BOOSTING)}
        for fold in validation.folds():
            training, tested = fold.training, fold.tested
            chances[SVM][fold.rows] = _svm(fold)
            chances[LOGISTIC][fold.rows] = tuned_chances(logistic, training.enriched, fold.shares, tested.enriched)
            chances[BOOSTING][fold.rows] = tuned_chances(boosting, training.plain, fold.shares, tested.plain)
        return {name: validation.measures(each) for name, each in (validation.chances | chances).items()}


def _svm(fold: Fold) -> np.ndarray:
    """pRoloc's method: a radial kernel on all the fractions side by side, with its cost and width tuned."""
    filled = make_pipeline(StandardScaler(), SimpleImputer()).fit(fold.training.profiles)
    training, classes = filled.transform(fold.training.profiles), fold.shares.argmax(axis=1)
    grid = {"C": [2, 16], "gamma": [width / training.shape[1] for width in (0.5, 2)]}
    best = GridSearchCV(SVC(), grid, cv=3, refit=False).fit(training, classes).best_params_
    svm = CalibratedClassifierCV(SVC(**best), cv=3, ensemble=False).fit(training, classes)
    return svm.predict_proba(filled.transform(fold.tested.profiles))


def _figures(measures: Measures, model: str) -> tuple[float, float]:
    return measures[model]["accuracy"][0], measures[model]["log_loss"][0]


def _lead(measures: Measures, peer: str) -> tuple[float, float]:
    """How much better the calibrated method is than a peer, in accuracy and in log loss."""
    ours, theirs = _figures(measures, "calibrated"), _figures(measures, peer)
    return ours[0] - theirs[0], theirs[1] - ours[1]


def _table(measures: Measures, title: str) -> str:
    rows = [
        {"model": model} | {name.replace("_", " "): interval(values[name]) for name in SHOWN}
        for model, values in measures.items()
    ]
    ours, theirs = measures["calibrated"], measures[BOOSTING]
    differences = {name.replace("_", " "): interval(ours[name] - theirs[name], "+") for name in SHOWN}
    return table([*rows, {"model": "calibrated less boosting"} | differences], "Five folds, with 95% intervals.", title)
