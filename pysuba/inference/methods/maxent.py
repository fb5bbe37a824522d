"""Penalised conditional maximum entropy (multinomial logistic regression), by Newton's method.

To import scipy.optimize alone takes twice as long as this takes to tune and fit the Arabidopsis model.
"""

from collections.abc import Callable
from copy import copy
from typing import Self

import numpy as np

from pysuba.inference.posterior import posterior
from pysuba.support.arrays import Array

SHARED_DIRECTIONS = 64


class MaxEnt:
    """Weights have a Gaussian prior: each varies by `spread` around its group's multiple of `pattern`.

    The groups' multiples vary too, around one that they share. Arrays are by class, then by problem, then by entity
    or term. Problems share their terms and differ in their targets, so one matrix product serves every fold.
    The curvature only points the way, so it is in single precision. The gradient, which decides where to stop, is not.
    """

    def __init__(
        self,
        terms: Array,
        offset: Array,
        pattern: Array,
        group: Array,
        pattern_spread: float = 0.7,
        shared_spread: float = 0.7,
        intercept_spread: float = 3.0,
    ) -> None:
        self._pattern_spread, self._shared_spread = pattern_spread, shared_spread
        self._intercept_spread = intercept_spread
        self._terms = np.vstack([terms, np.ones(terms.shape[1])])
        self._rough = self._terms.astype(np.float32)
        self._squares = self._rough**2
        self._variances, self._directions = _principal_components(self._rough)
        self._offset = offset[:, None]
        self._pattern = np.pad(pattern, [(0, 0), (0, 1)])[:, None]
        _, self._starts, self._group = np.unique(np.append(group, group[-1]), return_index=True, return_inverse=True)
        self._kept = np.ones((1, len(self._terms)))
        self._pattern_sizes = self._along(self._pattern)[0]
        self._patterned = np.flatnonzero(self._pattern_sizes)  # the groups that have a pattern
        parts = (self._group == self._patterned[:, None])[:, None] * self._pattern[:, 0]
        self._pattern_logits = np.array(
            [part[:, part.any(axis=0)] @ self._terms[part.any(axis=0)] for part in parts], np.float32
        ).reshape(len(parts), len(pattern), terms.shape[1])

    def keeping(self, kept: Array, offset: Array) -> Self:
        """A solver in which each problem has only the terms that are `kept` for it, and its own offset."""
        solver = copy(self)
        solver._kept = np.pad(1.0 * kept, [(0, 0), (0, 1)], constant_values=1)
        solver._pattern, solver._offset = self._pattern * solver._kept, offset
        return solver

    def start(self, problems: int) -> Array:
        return np.zeros((len(self._offset), problems, len(self._terms)))

    def from_prior(self, spread: float, problems: int, random: np.random.Generator) -> Array:
        """Solutions drawn from the prior."""
        multiples = random.normal(0, self._pattern_spread, (problems, len(self._starts)))
        multiples += random.normal(0, self._shared_spread, (problems, 1))
        spreads = np.append(np.full(len(self._terms) - 1, spread), self._intercept_spread)
        around = random.normal(size=self.start(problems).shape) * spreads
        return np.asarray(around - around.mean(axis=0) + multiples[:, self._group] * self._pattern)

    def logits(self, solution: Array) -> Array:
        return np.asarray(_product(solution, self._terms) + self._offset)

    def solve(self, targets: Array, spread: float, solution: Array, tolerance: float) -> Array:
        """Improves `solution`, whose last term is the intercept, until a step would gain less than `tolerance`."""
        mass, solution = targets.sum(axis=0), solution * self._kept
        precision = np.append(np.full(len(self._terms) - 1, spread**-2), self._intercept_spread**-2)
        among_groups = np.linalg.inv(self._pattern_spread**2 * np.eye(len(self._starts)) + self._shared_spread**2)
        regression = np.linalg.inv(
            spread**2 * among_groups + self._along(self._pattern)[:, None] * np.eye(len(among_groups))
        )

        def pull(weights: Array) -> Array:
            """The prior's gradient, by Woodbury's identity: towards the multiples that these weights suggest."""
            multiples = (self._along(weights)[:, None] @ regression)[:, 0, self._group]
            return np.asarray(precision * (weights - self._pattern * multiples))

        def evaluate(weights: Array) -> tuple[float, Array]:
            logits = self.logits(weights)
            chances = posterior(logits)
            logs = logits - logits.max(axis=0) + np.log(chances.max(axis=0))  # exact, even where a chance underflows
            return np.vdot(weights, pull(weights)) / 2 - (targets * logs).sum(), chances

        def curvature(direction: Array) -> Array:
            change = _product(direction.astype(np.float32), self._rough)
            change -= np.einsum("cpe,cpe->pe", rough_chances, change)
            change *= rough_expected
            return _product(change, self._rough.T) + pull(direction)

        loss, chances = evaluate(solution)
        for iteration in range(100):
            expected = chances * mass
            gradient = _product(expected - targets, self._terms.T) + pull(solution)
            rough_chances, rough_expected = chances.astype(np.float32), expected.astype(np.float32)
            diagonal = _product(rough_expected * (1 - rough_chances), self._squares.T)
            if iteration % 4 == 0:  # It changes slowly, and need only be rough.
                along_patterns = self._pattern_covariance(rough_expected.mean(axis=1), spread)
            step = _conjugate_gradients(curvature, gradient, self._preconditioner(diagonal, precision, along_patterns))
            if np.vdot(gradient, step) < tolerance:
                return solution - step
            while (trial := evaluate(solution - step))[0] > loss + 1e-12 * abs(loss):
                step /= 2
            solution, (loss, chances) = solution - step, trial
        return solution

    def _preconditioner(self, diagonal: Array, precision: Array, along_patterns: Array) -> Callable[[Array], Array]:
        """Nearly undoes the curvature: its diagonal, the few directions in which sources repeat, and the patterns."""
        scale = (diagonal + precision) ** -0.5 * self._kept  # So no step moves a term that is not kept.
        from_data = (diagonal * scale**2).mean(axis=2, keepdims=True)
        damping = 1 / (from_data * self._variances + 1 - from_data) - 1

        def undo(residual: Array) -> Array:
            step = residual * scale
            step += _product(_product(step, self._directions) * damping, self._directions.T)
            step *= scale
            step += self._pattern * (self._along(residual) @ along_patterns)[:, self._group]
            return np.asarray(step - step.mean(axis=0))  # to add the same to every class changes no probability

        return undo

    def _pattern_covariance(self, expected: Array, spread: float) -> Array:
        """The inverse of the curvature among the groups' multiples, where the prior is far looser than elsewhere."""
        logits, groups = self._pattern_logits, self._patterned
        means = np.einsum("gce,ce->ge", logits, expected) / (expected.sum(axis=0) + 1e-20)
        scaled = ((logits - means[:, None]) * np.sqrt(expected)).reshape(len(groups), expected.size)
        prior = np.diag(spread**2 / self._pattern_sizes[groups] + self._pattern_spread**2) + self._shared_spread**2
        covariance = np.zeros((len(self._starts), len(self._starts)))
        covariance[np.ix_(groups, groups)] = np.linalg.inv(scaled @ scaled.T + np.linalg.inv(prior))
        return covariance

    def _along(self, weights: Array) -> Array:
        """The weights' inner product with the pattern, by problem and group."""
        return np.add.reduceat((weights * self._pattern).sum(axis=0), self._starts, axis=1)


def _product(stack: Array, matrix: Array) -> Array:
    return np.asarray((stack.reshape(-1, stack.shape[-1]) @ matrix).reshape(*stack.shape[:-1], -1))


def _principal_components(terms: Array) -> tuple[Array, Array]:
    """Roughly the largest eigenvalues of the terms' cosines, and their vectors, by two rounds of subspace iteration."""
    unit = terms / (np.linalg.norm(terms, axis=1, keepdims=True) + 1e-9)
    basis = np.cos(np.arange(len(unit) * SHARED_DIRECTIONS) ** 2).reshape(len(unit), -1)  # any scramble will do
    for _ in range(2):
        basis = np.linalg.qr(unit @ (unit.T @ basis.astype(np.float32))).Q
    projected = basis.T @ unit
    variances, rotation = np.linalg.eigh(projected @ projected.T)
    return np.maximum(variances, 1e-6), (basis @ rotation).astype(float)


def _conjugate_gradients(apply: Callable[[Array], Array], target: Array, undo: Callable[[Array], Array]) -> Array:
    """An x for which apply(x) is within a tenth of `target`, given a rough inverse of `apply`."""
    solution, residual = np.zeros_like(target), target.copy()
    direction = undo(residual)
    size = first = np.vdot(residual, direction)
    for _ in range(200):
        if size <= first / 100:
            break
        applied = apply(direction)
        length = size / np.vdot(direction, applied)
        solution += length * direction
        residual -= length * applied
        undone = undo(residual)
        size, previous = np.vdot(residual, undone), size
        direction = undone + size / previous * direction
    return solution
