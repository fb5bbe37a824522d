"""Penalised conditional maximum entropy (multinomial logistic regression), by Newton's method."""

from collections.abc import Callable

import numpy as np

from pysuba.inference.posterior import posterior
from pysuba.kinds.base import Array

INTERCEPT_SPREAD = 3.0


class MaxEnt:
    """Weights have a Gaussian prior: each varies by `spread`, and they vary together along `directions`.

    Arrays are by class, then by problem, then by entity or term. The problems share their terms and differ in their
    targets, so that all folds are solved by the same matrix products.
    """

    def __init__(self, terms: Array, offset: Array, directions: Array) -> None:
        # Uncorrelated terms make the Hessian nearly diagonal, which is what makes conjugate gradients quick.
        self._rotation = np.linalg.eigh(terms @ terms.T)[1]
        self._terms = np.vstack([self._rotation.T @ terms, np.ones(terms.shape[1])])
        self._squares = self._terms**2
        self._offset = offset[:, None]
        rotated = np.pad(directions @ self._rotation, [(0, 0), (0, 0), (0, 1)])
        _, self._lengths, axes = np.linalg.svd(rotated.reshape(len(rotated), -1), full_matrices=False)
        self._axes = axes.reshape(-1, *rotated.shape[1:])

    def start(self, problems: int) -> Array:
        return np.zeros((len(self._offset), problems, len(self._terms)))

    def logits(self, solution: Array) -> Array:
        return _product(solution, self._terms) + self._offset

    def weights(self, solution: Array) -> tuple[Array, Array]:
        """The first problem's weights, by term and class, and its intercepts."""
        return self._rotation @ solution[:, 0, :-1].T, solution[:, 0, -1]

    def solve(self, targets: Array, spread: float, solution: Array, tolerance: float) -> Array:
        """Improves `solution` until a step would gain less than `tolerance`."""
        mass = targets.sum(axis=0)
        precision = np.append(np.full(len(self._terms) - 1, spread**-2), INTERCEPT_SPREAD**-2)
        relief = spread**-2 - 1 / (spread**2 + self._lengths**2)

        def pull(weights: Array) -> Array:
            along = np.tensordot(self._axes, weights, ((1, 2), (0, 2))) * relief[:, None]
            return np.asarray(precision * weights - np.tensordot(along, self._axes, (0, 0)).swapaxes(0, 1))

        def evaluate(weights: Array) -> tuple[float, Array]:
            chances = posterior(self.logits(weights))
            return np.vdot(weights, pull(weights)) / 2 - np.vdot(targets, np.log(chances + 1e-300)), chances

        def curvature(direction: Array) -> Array:
            change = _product(direction, self._terms)
            change -= np.einsum("cpe,cpe->pe", chances, change)
            change *= expected
            return _product(change, self._terms.T) + pull(direction)

        loss, chances = evaluate(solution)
        for _ in range(100):
            expected = chances * mass
            gradient = _product(expected - targets, self._terms.T) + pull(solution)
            diagonal = _product(expected * (1 - chances), self._squares.T) + precision
            step = _conjugate_gradients(curvature, gradient, diagonal)
            if np.vdot(gradient, step) < tolerance:
                return solution - step
            while (trial := evaluate(solution - step))[0] > loss + 1e-12 * abs(loss):
                step /= 2
            solution, (loss, chances) = solution - step, trial
        return solution


def _product(stack: Array, matrix: Array) -> Array:
    return np.asarray((stack.reshape(-1, stack.shape[-1]) @ matrix).reshape(*stack.shape[:-1], -1))


def _conjugate_gradients(apply: Callable[[Array], Array], target: Array, diagonal: Array) -> Array:
    """An x for which apply(x) is within a tenth of `target`."""
    solution, residual = np.zeros_like(target), target.copy()
    direction = residual / diagonal
    size = first = np.vdot(residual, direction)
    for _ in range(200):
        if size <= first / 100:
            break
        applied = apply(direction)
        length = size / np.vdot(direction, applied)
        solution += length * direction
        residual -= length * applied
        size, previous = np.vdot(residual, residual / diagonal), size
        direction = residual / diagonal + size / previous * direction
    return solution
