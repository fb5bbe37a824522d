"""A fitted model, and the posterior that it gives. Both methods end here, and so does every caller."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render
from pysuba.evidence import Evidence
from pysuba.inference.arrays import batch_of
from pysuba.inference.features import Block, Vocabulary
from pysuba.model.file import Method
from pysuba.model.kinds import Source
from pysuba.model.kinds.base import Array, Named
from pysuba.support.ahead import ahead


def posterior(logits: Array) -> Array:
    """Normalises log scores over the first axis, by log-sum-exp."""
    scaled = np.exp(logits - logits.max(axis=0))
    return np.asarray(scaled / scaled.sum(axis=0))


def terms(source: Source, features: Named, method: Method) -> Named:
    """All that a source's weights may apply to."""
    plain = source.terms(features)
    if method == "naive" or source.fixed:
        return plain
    groups = source.enriched(features).items()
    return plain | {f"{group} {name}": values for group, members in groups for name, values in members.items()}


@dataclass(frozen=True)
class Fit:
    """An entity's log score is log(prior) + intercept + each source's terms times their weights."""

    method: Method
    prior: Array
    intercept: Array
    sources: dict[str, Source]
    weights: dict[str, Named]
    parameters: dict[str, Named]  # of the naive model: frequencies, rates and Betas
    spread: float = 0  # of the calibrated weights' prior
    blend: float = 1  # the naive model's share in the weights
    call_ratio: float | None = None  # a further category is called if it has this share of the top probability

    def contribution(self, source: str, features: Named) -> Array:
        """What one source adds, by class and entity. A term without a weight was never seen, and adds nothing."""
        values, weights = terms(self.sources[source], features, self.method), self.weights[source]
        names = [name for name in values if name in weights]
        if not names:
            return np.zeros((len(self.prior), len(features["listed"])))
        return np.asarray(np.array([weights[name] for name in names]).T @ np.array([values[name] for name in names]))

    def logits(self, features: dict[str, Named]) -> Array:
        logits = (np.log(self.prior) + self.intercept)[:, None]
        for source in self.sources:
            logits = logits + self.contribution(source, features[source])
        return logits

    def probabilities(self, features: dict[str, Named]) -> Array:
        """The posterior, by class and entity."""
        return posterior(self.logits(features))


def called(probabilities: Array, ratio: float | None) -> NDArray[np.bool_]:
    """Which classes are called, by class and entity."""
    likeliest = np.arange(len(probabilities))[:, None] == probabilities.argmax(axis=0)
    return np.asarray(likeliest if ratio is None else likeliest | (probabilities >= ratio * probabilities.max(axis=0)))


def score(db: Engine, name: str, evidence: Evidence, vocabulary: Vocabulary, fit: Fit) -> Sql:
    """Streams the universe through the model, into a table."""
    pairs = evidence.model.task == "interaction"
    fit = replace(fit, sources={name: source.without_rows() for name, source in fit.sources.items()})

    def columns(block: Block) -> dict[str, NDArray[Any]]:
        chances = fit.probabilities(block.features)
        if pairs:
            return {"entity": block.entities, "flipped": block.flipped, "p0": chances[0]}
        also = called(chances, fit.call_ratio) & ~called(chances, None)
        return {
            "entity": block.entities,
            "informed": np.any([block.features[source]["listed"] for source in fit.sources], axis=0),
            "likeliest": chances.argmax(axis=0),
            "also_called": (1 << np.arange(len(chances))) @ also,
            "probability": chances.max(axis=0),
            **{f"p{number}": values for number, values in enumerate(chances)},
        }

    def scored(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        with ahead(vocabulary.blocks(batches), lambda _: 1, most=2) as blocks:
            yield from (batch_of(columns(block)) for block in blocks)

    example = batch_of({name: np.zeros(1, np.int64) for name in ("entity", "position", "value", "flipped")})
    rider = next(iter(evidence.riders), None)
    stream = render(
        "inference/stream", entities=Sql("pysuba.entities"), matrix=evidence.stored, whole=True, rider=rider
    )
    return db.transform(name, stream, scored, next(scored([example])).schema)
