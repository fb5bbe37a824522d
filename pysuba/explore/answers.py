"""Stores the rows that a user's SQL gave, so that asking for them again does not run it again."""

from pysuba.engine.connection import Params
from pysuba.engine.database import Database
from pysuba.engine.retry import within_memory
from pysuba.engine.templates import identifier


def of_statement(db: Database, name: str, statement: str, params: Params = None) -> str | None:
    """Runs a statement that is no plain query, once. If it answers with rows, gives a query for them."""
    answer = db.connection.sql(statement, params=params)
    if answer is None or answer.columns in (["Success"], ["Count"]):
        return None
    db.connection.register(name, answer.to_arrow_table())
    return f"select * from {identifier(name)}"


def of_query(db: Database, name: str, select: str, params: Params = None) -> str:
    """A query for the rows that `select` gives now. They go in a temporary table, which any transaction allows."""
    names = [name for name, *_ in db.connection.execute(f"describe {select}", params).fetchall()]
    table = identifier(f"pysuba_{name}")
    within_memory(db, lambda: db.execute(f"create temporary table {table} as {select}", params))
    columns = (f"#{position} as {identifier(name)}" for position, name in enumerate(names, 1))  # names may repeat
    return f"select {', '.join(columns)} from {table}"
