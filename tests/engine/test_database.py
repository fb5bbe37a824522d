"""Work past the memory limit spills, and does not fail."""

import duckdb
import pyarrow as pa
import pytest

from pysuba.engine.database import Database


def test_a_union_is_sorted_though_only_its_parts_fit_in_memory():
    db, size = Database("150MB", threads=2), 1_200_000
    part = f"select range * 7919 % {size} as entity, range as position, random() as value from range({size})"

    def ends(batches):
        for batch in batches:
            yield pa.record_batch({"first": batch[0][:1], "last": batch[0][-1:], "size": [len(batch)]})

    schema = pa.schema(dict.fromkeys(("first", "last", "size"), pa.int64()))
    rows = db.rows(f"from {db.transform('sorted', ' union all '.join([part] * 5), ends, schema)}")
    entities = [entity for row in rows for entity in row[:2]]
    assert entities == sorted(entities)
    assert (entities[-1], sum(row[2] for row in rows), db.threads) == (size - 1, 5 * size, 2)


def test_work_that_runs_out_of_memory_is_done_again_on_fewer_threads():
    db = Database("40MB", threads=8)
    hungry = "select len(list(range)) from range(case when current_setting('threads') > 2 then 50000000 else 5 end)"
    assert db.rows(f"from {db.create('sized', hungry)}") == [(5,)]
    assert db.threads == 8
    with pytest.raises(duckdb.OutOfMemoryException):
        db.create("list", "select list(range) from range(50000000)")
    assert db.threads == 8
