"""What the location peers share: features as matrices, naive Bayes by scikit-learn, and the calls."""

import numpy as np
import polars as pl

from benchmarks.peers.locations import CATEGORIES

Features = list[tuple[str, np.ndarray]]  # each source's kind, and its matrix by protein


def in_categories(masks: np.ndarray) -> np.ndarray:
    return masks[:, None] & np.array(list(CATEGORIES.values())) > 0


def predictor(kind: str, masks: np.ndarray) -> tuple[str, np.ndarray]:
    called = in_categories(masks)
    if kind == "multilabel":
        return kind, called[:, called.any(axis=0)]
    sets = called @ (1 << np.arange(len(CATEGORIES)))
    return kind, sets[:, None] == np.union1d(sets, 0)


def naive_bayes(features: Features, gold: np.ndarray) -> np.ndarray:
    """A protein in two gold categories is a training row in each. scikit-learn has no Poisson family."""
    from scipy.special import softmax
    from sklearn.naive_bayes import BernoulliNB, MultinomialNB

    rows, classes = gold.nonzero()
    sizes = gold.sum(axis=0)
    logits = np.log(sizes)
    for kind, matrix in features:
        if family := {"categorical": MultinomialNB, "multilabel": BernoulliNB}.get(kind):
            logits = logits + family(fit_prior=False).fit(matrix[rows], classes).predict_joint_log_proba(matrix)
        else:
            rates = (gold.T @ matrix + 1) / sizes[:, None]
            logits = logits + matrix @ np.log(rates).T - rates.sum(axis=1)
    return softmax(logits, axis=1)


def write_calls(ids: pl.Series, chances: np.ndarray, path: str) -> None:
    likeliest = pl.Series(list(CATEGORIES)).gather(chances.argmax(axis=1))
    columns = dict(zip(CATEGORIES, chances.T, strict=True))
    pl.DataFrame({"id": ids, "call": likeliest, "probability": chances.max(axis=1), **columns}).write_parquet(path)
