"""Every entity's explanation as one row, for the edges of a network."""

from collections.abc import Iterable, Iterator

import pyarrow as pa

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql
from pysuba.evidence.staged import Evidence
from pysuba.inference.blocks import Layout, stream
from pysuba.inference.explaining.explanation import SOFTENING, opening, waterfalls
from pysuba.inference.posterior import Fit
from pysuba.inference.training.sample import Unlabelled
from pysuba.support.arrays import batch_of

# The columns of the calls, and those that Cytoscape gives every edge.
_TAKEN = ("a", "b", "probability", "call", "low", "high", "name", "interaction", "selected", "suid")


def log_odds_by_step(db: Engine, name: str, evidence: Evidence, fit: Fit) -> Sql:
    """Stores a row for each entity, in the order of the calls, with a column for what each step adds."""
    layout, unlabelled, columns = Layout.of(evidence), Unlabelled.of(db, fit), list[str]()
    for step in [*(first for first, *_ in opening(fit)), *fit.sources, *[SOFTENING] * fit.softens]:
        columns.append(f"{step} log odds" if step.lower() in (*_TAKEN, *map(str.lower, columns)) else step)

    def explained(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for block in layout.blocks(batches):
            log_odds = waterfalls(fit, block.features, evidence.task, unlabelled(block.entities)).log_odds
            yield batch_of({column: values.copy() for column, values in zip(columns, log_odds, strict=True)})

    return db.transform(name, stream(evidence), explained, pa.schema(dict.fromkeys(columns, pa.float64())))
