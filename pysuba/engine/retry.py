"""Work that runs out of memory is tried again on fewer threads."""

from collections.abc import Callable
from typing import TypeVar

import duckdb

from pysuba.engine.connection import Connection

T = TypeVar("T")


def within_memory(db: Connection, work: Callable[[], T]) -> T:
    """Does work that is all or nothing. Each thread holds memory that cannot spill, so half as many may succeed."""
    try:
        return work()
    except duckdb.OutOfMemoryException:
        if db.threads == 1:
            raise
    with db.setting("threads", db.threads // 2):
        return within_memory(db, work)
