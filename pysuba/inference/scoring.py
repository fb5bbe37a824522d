"""The one pass over the sorted features, which merges repeats, scores each entity and names it."""

from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render
from pysuba.evidence.staged import Evidence
from pysuba.inference.blocks import Block, Layout, stream
from pysuba.inference.explaining.intervals import Draws
from pysuba.inference.posterior import Fit
from pysuba.inference.training.sample import Unlabelled
from pysuba.support.arrays import Array, arrow_array, batch_of


def score(db: Engine, name: str, evidence: Evidence, fit: Fit, draws: Draws | None = None) -> Sql:
    """Streams the universe through the model, into the work table `name`, which has one row per entity."""
    task, layout, sources = evidence.task, Layout.of(evidence), len(evidence.model.sources)
    fit = fit.without_rows()
    unlabelled = Unlabelled.of(db, fit)
    ids = pa.concat_arrays([batch[0] for batch in db.batches("select id from pysuba.proteins order by protein")])

    def columns(block: Block) -> dict[str, Array | pa.Array]:
        chances = fit.probabilities(block.features, unlabelled(block.entities))
        proteins = task.proteins(block.entities, block.flipped)
        ends = draws.interval(block.features, chances, task.subject_and_rival(chances)[0]) if draws else ()
        return {
            **dict(zip(("low", "high"), ends, strict=False)),
            "entity": block.entities,
            "flipped": block.flipped,
            **{role: ids.take(arrow_array(numbers - 1)) for role, numbers in proteins.items()},
            **task.columns(chances, fit.call_ratio),
            "informed": block.rows[:sources].any(axis=0),
            **{f"rows_{number}": rows.astype(np.int32) for number, rows in enumerate(block.rows[:sources])},
        }

    def scored(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        return (batch_of(columns(block)) for block in layout.blocks(batches))

    # The schema is that of the result for one row, which lists the first protein, or that protein with itself.
    first = {"entity": task.entity_of([1] * len(task.roles)), "position": evidence.vocabulary.size, "value": 0.0}
    example = batch_of({name: np.array([value]) for name, value in (first | {"listing": np.int8(1)}).items()})
    return db.transform(name, stream(evidence), scored, next(scored([example])).schema)


def count_coverage(db: Engine, evidence: Evidence, posteriors: Sql) -> int:
    """Stores how many entities and rows each source has in the universe. Gives the size of the universe."""
    numbers = [rows.number for rows in evidence.rows.values()]
    [(size, *counts)] = db.rows(render("inference/coverage", posteriors=posteriors, sources=numbers))
    columns = {"source": "integer", "entities": "bigint", "row_count": "bigint", "universe": "bigint"}
    db.put("coverage", columns, zip(numbers, counts[::2], counts[1::2], [size] * len(numbers), strict=True))
    return int(size)
