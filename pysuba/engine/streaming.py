"""Streams a query's rows out of DuckDB as Arrow batches, through a Python function, and back into a table."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from pysuba.engine.base import Transform
from pysuba.engine.connection import Connection, arrow_batches
from pysuba.engine.interrupts import stop_on_interrupt
from pysuba.engine.templates import literal
from pysuba.support.ahead import ahead

if TYPE_CHECKING:
    from pyarrow import RecordBatch

BATCH_ROWS = 1 << 17
INSERTED_BYTES = 48 << 20  # at a time, which is enough for all threads to share in storing them


def batches(db: Connection, select: str, search_path: str) -> Iterator["RecordBatch"]:
    """A query's rows as Arrow batches. Other statements may run while they stream."""
    with db.connection.cursor() as cursor:
        stop_on_interrupt(cursor)
        cursor.execute(f"set search_path = {literal(search_path)}; set streaming_buffer_size = '32MB'")
        yield from arrow_batches(cursor.sql(select), BATCH_ROWS)


def transform(db: Connection, table: str, select: str, function: Transform, search_path: str) -> None:
    """Appends to `table` what `function` makes of a query's batches, in which each entity's rows are together."""
    from pyarrow import Table

    # A sort weighs each part of a union by itself, and so may not see that together they must spill.
    ordered = f"with unsorted as materialized ({select}) from unsorted order by entity"
    # They are stored from this thread while the next are made. As a stream, they would tie up the threads that sort.
    with ahead(_grouped(function(batches(db, ordered, search_path))), lambda _: 1, limit=2) as groups:
        for group in groups:
            # DuckDB sets up storage for each batch, so a few large ones go in faster.
            db.connection.register("pysuba_batch", Table.from_batches(group).combine_chunks())
            db.execute(f"insert into {table} select * from pysuba_batch")
    db.connection.unregister("pysuba_batch")


def _grouped(batches: Iterable["RecordBatch"]) -> Iterator[list["RecordBatch"]]:
    group, size = [], 0
    for batch in batches:
        group.append(batch)
        size += batch.nbytes
        if size > INSERTED_BYTES:
            yield group
            group, size = [], 0
    if group:
        yield group
