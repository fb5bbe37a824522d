"""Brings the long table of features into numpy, a bounded block of entities at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render
from pysuba.evidence.staged import Evidence
from pysuba.inference.families import Family, family_of
from pysuba.inference.families.base import BASELINE
from pysuba.support.arrays import Array, Named, columns_of

BLOCK_CELLS = 1 << 22
LEAST_ENTITIES = 1024  # of a block, if they fit. Each feature costs a block as much as hundreds of entities do.
FLIPPED = 1  # a value of `listing` in sql/inference/stream.sql
Features = dict[str, Named]  # by source, then by name, then by entity


@dataclass(frozen=True)
class Block:
    """Some entities, in the order of their numbers."""

    entities: Array
    flipped: Array  # whether the universe spells the pair with its later id first
    rows: Array  # by source and entity, how many rows of features there were
    features: Features


@dataclass(frozen=True)
class Layout:
    """Where each source's features are in a block. It holds no rows, so it can be sent to another process."""

    names: dict[str, list[str]]
    families: dict[str, Family]

    @classmethod
    def of(cls, evidence: Evidence) -> Self:
        names = {source: evidence.vocabulary.names(source) for source in evidence.sources}
        # A feature may have any name, even that of the term which stands beside the features.
        names = {source: [f'"{name}"' if name == BASELINE else name for name in own] for source, own in names.items()}
        return cls(names, {name: family_of(source.without_rows()) for name, source in evidence.sources.items()})

    def blocks(self, batches: Iterable[pa.RecordBatch]) -> Iterator[Block]:
        """From batches of the stream, in which each entity's rows are together. Those not in the universe go here."""
        sizes = [len(names) for names in self.names.values()]
        # A last position and a last source stand for the universe's own rows.
        source_at = np.repeat(np.arange(len(sizes) + 1), [*sizes, 1])
        missing = np.array([*(family.missing for family in self.families.values()), 0])[source_at, None]
        keeps_lowest = np.array([*(family.source.keeps_lowest for family in self.families.values()), False])[source_at]
        most = max(1, BLOCK_CELLS // len(source_at))
        least_rows = min(LEAST_ENTITIES * len(source_at), BLOCK_CELLS // 4)
        for entity, position, value, listing in _whole_entities(batches, least_rows):
            is_first = np.append(True, entity[1:] != entity[:-1])
            starts, column = np.append(np.flatnonzero(is_first), len(entity)), np.cumsum(is_first, dtype=np.int32) - 1
            for first in range(0, len(starts) - 1, most):
                edges = starts[first : first + most + 1]
                rows, width = slice(edges[0], edges[-1]), len(edges) - 1
                place = column[rows] - first
                matrix = np.repeat(missing, width, axis=1)
                cells = position[rows] * np.int64(width) + place
                matrix.ravel()[cells] = value[rows]
                np.maximum.at(matrix.ravel(), cells, value[rows])  # Of a feature's repeats, the highest counts.
                if keeps_lowest.any():
                    lowest = keeps_lowest[position[rows]]
                    np.minimum.at(matrix.ravel(), cells[lowest], value[rows][lowest])
                counts = np.bincount(source_at[position[rows]] * width + place, minlength=(len(sizes) + 1) * width)
                listed = np.zeros(width, np.int8)
                np.maximum.at(listed, place, listing[rows])
                columns = [entity[edges[:-1]], listed == FLIPPED, counts.reshape(-1, width)[:-1], matrix]
                if not listed.all():
                    kept = np.flatnonzero(listed)
                    columns = [values.take(kept, axis=-1) for values in columns]
                entities, flipped, counts, matrix = columns
                yield Block(entities, flipped, counts, self._by_name(matrix, counts))

    def _by_name(self, matrix: Array, counts: Array) -> Features:
        rows, ones, features = iter(matrix), np.ones(matrix.shape[1]), {}
        for (source, names), count in zip(self.names.items(), counts, strict=True):
            own = {name: next(rows) for name in names} | {names[0]: 1.0 * (count > 0)}
            features[source] = self.families[source].completed(own, ones)
        return features


def stream(evidence: Evidence, entities: Sql | None = None, feature_rows: Sql | None = None) -> Sql:
    """A query for the rows that `Layout.blocks` reads: those of some distinct `entities`, or of the whole universe."""
    rows, vocabulary = feature_rows or evidence.feature_rows, evidence.vocabulary
    return render("inference/stream", entities=entities, feature_rows=rows, vocabulary=vocabulary)


def blocks_of(db: Engine, evidence: Evidence, entities: Sql, feature_rows: Sql | None = None) -> Iterator[Block]:
    return Layout.of(evidence).blocks(db.batches(f"{stream(evidence, entities, feature_rows)} order by entity"))


def gather(db: Engine, evidence: Evidence, entities: Sql, feature_rows: Sql | None = None) -> Features:
    """All the features of a bounded set of entities, in the order of their numbers."""
    blocks = [block.features for block in blocks_of(db, evidence, entities, feature_rows)]
    return {
        source: {name: np.concatenate([block[source][name] for block in blocks]) for name in names}
        for source, names in blocks[0].items()
    }


def taken(features: Features, places: Array | slice) -> Features:
    """The features of some of the entities."""
    return {source: {name: values[places] for name, values in own.items()} for source, own in features.items()}


def _whole_entities(batches: Iterable[pa.RecordBatch], least_rows: int) -> Iterator[list[Array]]:
    """The batches' columns, cut anew so that no entity spans two."""
    waiting: list[list[Array]] = []
    for batch in filter(len, batches):
        waiting.append(columns_of(batch))
        if sum(len(columns[0]) for columns in waiting) >= least_rows:
            columns = [np.concatenate(parts) for parts in zip(*waiting, strict=True)]
            last = np.argmax(columns[0] == columns[0][-1])
            waiting = [[column[last:] for column in columns]]
            if last:
                yield [column[:last] for column in columns]
    if waiting:
        yield [np.concatenate(parts) for parts in zip(*waiting, strict=True)]
