"""scikit-learn's classifiers, each tuned inside the training folds."""

import numpy as np
from scipy.special import softmax
from sklearn.base import ClassifierMixin, clone
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold

from benchmarks.accuracy.internals import Features, Validation

POWERS = np.geomspace(0.5, 3, 25)  # temperature scaling, without which a forest is too timid and boosting too bold
LEAST_PROBABILITY = 1e-4  # a forest gives exact zeros


def candidates(quick: bool) -> dict[str, list[ClassifierMixin]]:
    trees = 10 if quick else 120
    return {
        "logistic regression": [LogisticRegression(C=c, max_iter=1000) for c in (0.03, 0.1, 0.3, 1, 3)],
        "random forest": [
            RandomForestClassifier(2 * trees, min_samples_leaf=leaf, random_state=0) for leaf in (1, 3, 8)
        ],
        "gradient boosting": [
            HistGradientBoostingClassifier(
                learning_rate=rate,
                max_iter=trees,
                max_depth=depth,
                max_features=0.2,
                min_samples_leaf=10,
                l2_regularization=1,
                random_state=0,
            )
            for depth, rate in ((2, 0.1), (5, 0.05))
        ],
    }


def held_out_chances(validation: Validation, quick: bool) -> dict[str, np.ndarray]:
    """Each learner's predictions for each fold, from the others."""
    learners = candidates(quick)
    chances = {name: np.zeros(validation.gold.shape) for name in learners}
    for fold in validation.folds():
        for name, models in learners.items():
            training, tested = (_matrix(name, features) for features in (fold.training, fold.tested))
            chances[name][fold.rows] = tuned_chances(models, training, fold.shares, tested)
    return chances


def tuned_chances(
    models: list[ClassifierMixin], training: np.ndarray, shares: np.ndarray, tested: np.ndarray
) -> np.ndarray:
    """The predictions of whichever model does best on inner folds."""
    model, power = _tuned(models, training, 1.0 * shares)
    return softmax(power * _logits(model, training, 1.0 * shares, tested), axis=1)


def _matrix(learner: str, features: Features) -> np.ndarray:
    """A linear model gets the calibrated method's terms, and trees get the plain counts and scores as well."""
    chosen = {"logistic regression": features.enriched}
    return chosen.get(learner, np.hstack([features.plain, features.enriched]))


def _tuned(models: list[ClassifierMixin], matrix: np.ndarray, shares: np.ndarray) -> tuple[ClassifierMixin, float]:
    """The model and the power with the least log loss on inner folds."""
    losses = np.zeros((len(models), len(POWERS)))
    for inner, held in KFold(3, shuffle=True, random_state=0).split(matrix):
        for loss, model in zip(losses, models, strict=True):
            logits = _logits(model, matrix[inner], shares[inner], matrix[held])
            loss -= [np.vdot(shares[held], np.log(softmax(power * logits, axis=1))) for power in POWERS]
    model, power = np.unravel_index(losses.argmin(), losses.shape)
    return models[model], POWERS[power]


def _logits(model: ClassifierMixin, training: np.ndarray, shares: np.ndarray, tested: np.ndarray) -> np.ndarray:
    """An entity with two gold classes is two rows, each of half the weight."""
    rows, classes = shares.nonzero()
    fitted = clone(model).fit(training[rows], classes, sample_weight=shares[rows, classes])
    chances = np.zeros((len(tested), shares.shape[1]))
    chances[:, fitted.classes_] = fitted.predict_proba(tested)
    return np.log(np.maximum(chances, LEAST_PROBABILITY))
