"""Brings the long table of features into numpy, a bounded block of entities at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render, rows_of
from pysuba.evidence import Evidence
from pysuba.inference.arrays import columns_of
from pysuba.model.file import Method
from pysuba.model.kinds import Source
from pysuba.model.kinds.base import LISTED, NAMES, Array, Named

BLOCK_CELLS = 1 << 22


@dataclass(frozen=True)
class Block:
    """The features of some entities, by source and then by name."""

    entities: NDArray[np.int64]
    flipped: NDArray[np.bool_]
    features: dict[str, Named]


@dataclass(frozen=True)
class Vocabulary:
    """Each source's features: their names, by their codes in SQL."""

    names: dict[str, dict[int, str]]
    sources: dict[str, Source]

    @classmethod
    def of(cls, db: Engine, evidence: Evidence, method: Method = "naive") -> "Vocabulary":
        """The features at hand, with those added that only the calibrated method needs, if it is to be used."""
        if method == "calibrated":
            evidence.add_hubs(db)
        seen: list[set[int]] = [set() for _ in evidence.sources]
        for source, feature in db.rows("select source, feature from pysuba.coverage"):
            seen[source].add(feature)
        names, categories = {}, evidence.categories
        for (name, source), codes in zip(evidence.sources.items(), seen, strict=True):
            names[name] = {
                code: _name(code, categories) for code in sorted(source.features(codes, len(categories)) | {LISTED})
            }
        entries = [(number, *entry) for number, features in enumerate(names.values()) for entry in features.items()]
        columns = {"position": "integer", "source": "integer", "feature": "bigint", "name": "varchar"}
        db.create("vocabulary", rows_of(columns, [(position, *entry) for position, entry in enumerate(entries, 1)]))
        return cls(names, {name: source.without_rows() for name, source in evidence.sources.items()})

    @property
    def size(self) -> int:
        return sum(map(len, self.names.values()))

    @property
    def shown(self) -> dict[str, list[str]]:
        """The features that tables for users have as columns. Being listed is one only where there is no other."""
        return {
            source: [name for code, name in names.items() if code >= 0] or ["listed"]
            for source, names in self.names.items()
        }

    def blocks(self, batches: Iterable[pa.RecordBatch]) -> Iterator[Block]:
        """Dense blocks from batches of (entity, position, value, flipped), in which each entity's rows are together."""
        most = max(1, BLOCK_CELLS // (self.size + 1))
        for entity, position, value, flipped in _whole_entities(batches):
            new = np.append(True, entity[1:] != entity[:-1])
            starts, column = np.append(np.flatnonzero(new), len(entity)), np.cumsum(new) - 1
            for first in range(0, len(starts) - 1, most):
                edges = starts[first : first + most + 1]
                rows = slice(edges[0], edges[-1])
                matrix = np.zeros((self.size + 1, len(edges) - 1))
                matrix[position[rows], column[rows] - first] = value[rows]
                spelled = np.zeros(len(edges) - 1, bool)
                spelled[column[rows][flipped[rows] > 0] - first] = True
                yield Block(entity[edges[:-1]], spelled, self._by_name(matrix))

    def gather(self, db: Engine, entities: Sql, matrix: Sql) -> dict[str, Named]:
        """All the features of a bounded set of entities, in the order of their numbers."""
        stream = render("inference/stream", entities=entities, matrix=matrix, whole=False)
        blocks = list(self.blocks(db.batches(f"{stream} order by entity")))
        return {
            source: {
                name: np.concatenate([block.features[source][name] for block in blocks]) for name in names.values()
            }
            for source, names in self.names.items()
        }

    def _by_name(self, matrix: Array) -> dict[str, Named]:
        rows, ones = iter(matrix[1:]), np.ones(matrix.shape[1])
        return {
            source: self.sources[source].completed({name: next(rows) for name in names.values()}, ones)
            for source, names in self.names.items()
        }


def _name(code: int, categories: list[str]) -> str:
    if code < 0:
        return NAMES[code]
    return ",".join(name for bit, name in enumerate(categories) if code >> bit & 1) or "none"


def _whole_entities(batches: Iterable[pa.RecordBatch]) -> Iterator[list[NDArray[Any]]]:
    """The batches' columns, cut anew so that no entity spans two."""
    held: list[NDArray[Any]] = []
    for batch in filter(len, batches):
        columns = columns_of(batch)
        if held:
            columns = [np.concatenate(parts) for parts in zip(held, columns, strict=True)]
        last = np.argmax(columns[0] == columns[0][-1])
        held = [column[last:] for column in columns]
        if last:
            yield [column[:last] for column in columns]
    if held:
        yield held
