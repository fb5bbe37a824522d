"""Samples of the universe, and the labels that a fit infers for them."""

from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render
from pysuba.evidence.staged import Evidence
from pysuba.inference.blocks import Layout, stream
from pysuba.inference.posterior import Fit
from pysuba.inference.training.sample import MOST_CELLS
from pysuba.support.arrays import batch_of

LEAST_WEIGHT = 0.05  # A class with less than this share of the likeliest one's chance gets no row.
_SCHEMA = pa.schema({"entity": pa.int64(), "class": pa.int64(), "weight": pa.float64(), "fold": pa.int64()})


def sample_of_universe(db: Engine, name: str, evidence: Evidence, most: int, *, unlabelled: bool = False) -> Sql:
    """Stores at most `most` entities, and fewer if they have very many features."""
    most = min(most, MOST_CELLS // evidence.vocabulary.size)
    return db.create(name, render("inference/training/sample_of_universe", most=most, unlabelled=unlabelled))


def infer_labels(db: Engine, name: str, evidence: Evidence, fit: Fit, entities: Sql | None = None) -> Sql:
    """Stores labels(entity, class, weight, fold) for some entities, or else for all that have any evidence."""
    layout, fit = Layout.of(evidence), fit.without_rows()

    def labelled(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for block in layout.blocks(batches):
            chances = fit.probabilities(block.features)
            kept = chances * (chances >= LEAST_WEIGHT * chances.max(axis=0))
            classes, places = np.nonzero(kept if entities else kept * block.rows.any(axis=0))
            weights = (kept / kept.sum(axis=0))[classes, places]
            yield batch_of({"entity": block.entities[places], "class": classes, "weight": weights, "fold": 0 * places})

    return db.transform(name, stream(evidence, entities), labelled, _SCHEMA)
