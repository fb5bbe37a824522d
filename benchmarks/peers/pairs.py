"""What the network peers share: the naive model's fit and posterior. A missing score or label is NaN."""

import numpy as np
from scipy.optimize import fsolve
from scipy.special import betaln, digamma, expit

LOWEST, HIGHEST = 0.001, 0.999
REGULARISATION = 10
CLASSES = (1, 0)


def fit_betas(scores: np.ndarray, labels: np.ndarray) -> list[np.ndarray]:
    """Each class's maximum-likelihood (α, β), with a few draws from both pooled. scipy.stats cannot weight draws."""
    known = ~np.isnan(scores) & ~np.isnan(labels)
    scores, labels = scores[known].clip(LOWEST, HIGHEST), labels[known]
    logs = np.array([np.log(scores), np.log1p(-scores)])
    shapes = []
    for rows in (labels == label for label in CLASSES):
        means = (logs[:, rows].sum(axis=1) + REGULARISATION * logs.mean(axis=1)) / (rows.sum() + REGULARISATION)
        shapes.append(np.exp(fsolve(_likelihood_equations, [0.0, 0.0], args=(means,), xtol=1e-11)))
    return shapes


def fit_rates(listed: np.ndarray, labels: np.ndarray) -> list[float]:
    return [(listed[labels == label].sum() + 1) / ((labels == label).sum() + 2) for label in CLASSES]


def posterior(scores: list[np.ndarray], in_database: np.ndarray, labels: np.ndarray) -> np.ndarray:
    labelled = np.flatnonzero(~np.isnan(labels))
    labels = labels[labelled]
    log_odds = np.log(labels.mean() / (1 - labels.mean()))
    for listed in (in_database, *(~np.isnan(score) for score in scores)):
        true, false = fit_rates(listed[labelled], labels)
        log_odds = log_odds + np.where(listed, np.log(true / false), np.log((1 - true) / (1 - false)))
    for score in scores:
        true, false = fit_betas(score[labelled], labels)
        (alpha, beta), x = true - false, score.clip(LOWEST, HIGHEST)
        log_odds += np.nan_to_num(alpha * np.log(x) + beta * np.log1p(-x) - betaln(*true) + betaln(*false))
    return expit(log_odds)


def _likelihood_equations(log_shape: np.ndarray, mean_logs: np.ndarray) -> np.ndarray:
    shape = np.exp(log_shape)
    return digamma(shape) - digamma(shape.sum()) - mean_logs
