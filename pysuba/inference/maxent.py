"""Penalised conditional maximum entropy (multinomial logistic regression), by Newton's method."""

from collections.abc import Callable

import numpy as np

from pysuba.inference.posterior import posterior
from pysuba.kinds.base import Array

INTERCEPT_SPREAD = 3.0
PATTERN_SPREAD = 0.7


class MaxEnt:
    """Weights have a Gaussian prior: each varies by `spread` around its group's multiple of `pattern`.

    The groups' multiples vary too, around one that they share. Arrays are by class, then by problem, then by entity
    or term. Problems share their terms and differ in their targets, so one matrix product serves every fold.
    """

    def __init__(self, terms: Array, offset: Array, pattern: Array, group: Array) -> None:
        self._terms = np.vstack([terms, np.ones(terms.shape[1])])
        self._squares = self._terms**2
        self._offset = offset[:, None]
        self._pattern = np.pad(pattern, [(0, 0), (0, 1)])[:, None]
        _, self._starts, self._group = np.unique(np.append(group, group[-1]), return_index=True, return_inverse=True)

    def start(self, problems: int) -> Array:
        return np.zeros((len(self._offset), problems, len(self._terms)))

    def logits(self, solution: Array) -> Array:
        return np.asarray(_product(solution, self._terms) + self._offset)

    def solve(self, targets: Array, spread: float, solution: Array, tolerance: float) -> Array:
        """Improves `solution`, whose last term is the intercept, until a step would gain less than `tolerance`."""
        mass = targets.sum(axis=0)
        precision = np.append(np.full(len(self._terms) - 1, spread**-2), INTERCEPT_SPREAD**-2)
        among_groups = np.linalg.inv(PATTERN_SPREAD**2 * (np.eye(len(self._starts)) + 1))
        regression = np.linalg.inv(spread**2 * among_groups + np.diag(self._along(self._pattern)[0]))

        def pull(weights: Array) -> Array:
            """The prior's gradient, by Woodbury's identity: towards the multiples that these weights suggest."""
            return np.asarray(
                precision * (weights - self._pattern * (self._along(weights) @ regression)[:, self._group])
            )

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

    def _along(self, weights: Array) -> Array:
        """The weights' inner product with the pattern, by problem and group."""
        return np.add.reduceat((weights * self._pattern).sum(axis=0), self._starts, axis=1)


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
