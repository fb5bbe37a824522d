"""Checks that answers agree. Each says how closely, or raises a Fault."""

from pathlib import Path

import duckdb
import numpy as np
import polars as pl

from benchmarks.harness import Fault
from benchmarks.peers.locations import CATEGORIES, mask_of
from benchmarks.peers.proteins import in_categories

TOLERANCE = 1e-8


def same_probabilities(ours: Path, theirs: Path) -> str:
    """The same proteins or unordered pairs, with the same calls and probabilities."""
    one, other = _sorted(ours), _sorted(theirs)
    if not one.select(pl.col(pl.String)).equals(other.select(pl.col(pl.String))):
        raise Fault(f"the ids or calls differ, between {len(one):,} rows and the peer's {len(other):,}")
    gap = np.abs(one.select(pl.col(pl.Float64)).to_numpy() - other.select(pl.col(pl.Float64)).to_numpy()).max()
    if not gap <= TOLERANCE:
        raise Fault(f"the probabilities differ by up to {gap:.1e}")
    return f"within {gap:.0e}"


def similar_log_loss(truth: Path, ours: Path, theirs: Path, margin: float) -> str:
    """Two fits of the same proteins are about as good, by the locations that the evidence was drawn from."""
    one, other = _sorted(ours), _sorted(theirs)
    if not one["id"].equals(other["id"]):
        raise Fault(f"the ids differ, between {len(one):,} rows and the peer's {len(other):,}")
    locations = one.join(pl.read_parquet(truth), left_on="id", right_on="locus", maintain_order="left")["suba_location"]
    gold = in_categories(np.array([mask_of(names) for names in locations]))
    known = gold.any(axis=1)
    shares = gold[known] / gold[known].sum(axis=1, keepdims=True)
    losses = [
        -np.vdot(shares, np.log(calls[list(CATEGORIES)].to_numpy()[known])) / len(shares) for calls in (one, other)
    ]
    words = "log loss {:.3f} and {:.3f}".format(*losses)
    if not abs(losses[0] - losses[1]) <= margin:
        raise Fault(f"{words} are more than {margin} apart")
    return f"{words}, within {margin}"


def same_tables(ours: Path, cursor) -> str:
    """A DuckDB file and a MariaDB database have the same tables, row counts and sums of their rows' MD5s."""
    cursor.execute(
        "select table_name, column_name, data_type from information_schema.columns where table_schema = database()"
    )
    tables: dict[str, list[tuple[str, str]]] = {}
    for table, column, kind in cursor.fetchall():
        cell = {"double": "cast(round({} * 1e6) as integer)", "set": "{} + 0"}.get(kind, "{}")
        tables.setdefault(table, []).append((cell.format(f"`{column}`"), cell.format(f'"{column}"')))
    total = 0
    with duckdb.connect(ours, read_only=True) as loaded:
        for table, cells in tables.items():
            theirs, mine = (f"left(md5(concat_ws('|', {', '.join(side)})), 8)" for side in zip(*cells, strict=True))
            cursor.execute(f"select count(*), sum(cast(conv({theirs}, 16, 10) as integer)) from {table}")
            found = loaded.execute(f"select count(*), sum(cast('0x' || {mine} as bigint)) from main.{table}").fetchone()
            if found != (expected := cursor.fetchone()):
                raise Fault(f"{table} has the row count and checksum {found}, and on MariaDB {expected}")
            total += found[0]
    if not total:
        raise Fault("MariaDB restored no rows")
    return f"checksums of {total:,} rows"


def has_rows(path: Path, expected: int) -> None:
    """A Parquet file, a TSV file or the one table of a database has this many rows."""
    with duckdb.connect(path if path.suffix == ".duckdb" else ":memory:") as db:
        table = db.execute("show tables").fetchone() or [str(path)]
        (found,) = db.execute("select count(*) from query_table(?)", [f'"{table[0]}"']).fetchone()
    if found != expected:
        raise Fault(f"{path.name} has {found:,} rows, and should have {expected:,}")


def _sorted(path: Path) -> pl.DataFrame:
    rows = pl.read_parquet(path) if path.suffix == ".parquet" else pl.read_csv(path, separator="\t")
    if "id" in rows.columns:
        return rows.sort("id")
    return rows.with_columns(a=pl.min_horizontal("a", "b"), b=pl.max_horizontal("a", "b")).sort("a", "b")
