"""A proteome as mysqldump would write it."""

import gzip
from pathlib import Path

import polars as pl

from benchmarks.peers.locations import LOCATIONS

ROWS_PER_INSERT = 20_000  # about the megabyte at which mysqldump starts a new statement
_MEMBERS = ",".join(f"'{name}'" for name in LOCATIONS)
_TYPES = {
    "suba_location": f"set({_MEMBERS})",
    "location": f"enum({_MEMBERS})",
    "description": "text",
    "paper": "int(11)",
    "rank": "int(11)",
    "ave": "double",
}
_PREAMBLE = """-- MySQL dump 10.13
/*!40101 SET NAMES utf8 */;
/*!40014 SET @OLD_UNIQUE_CHECKS=@@UNIQUE_CHECKS, UNIQUE_CHECKS=0 */;
/*!40014 SET @OLD_FOREIGN_KEY_CHECKS=@@FOREIGN_KEY_CHECKS, FOREIGN_KEY_CHECKS=0 */;
"""
_FOOTER = """
/*!40014 SET FOREIGN_KEY_CHECKS=@OLD_FOREIGN_KEY_CHECKS */;
/*!40014 SET UNIQUE_CHECKS=@OLD_UNIQUE_CHECKS */;
-- Dump completed
"""
_TABLE = """
DROP TABLE IF EXISTS `{name}`;
CREATE TABLE `{name}` (
  {columns},
  {key}
) ENGINE=InnoDB DEFAULT CHARSET=latin1;

LOCK TABLES `{name}` WRITE;
/*!40000 ALTER TABLE `{name}` DISABLE KEYS */;
{inserts}/*!40000 ALTER TABLE `{name}` ENABLE KEYS */;
UNLOCK TABLES;
"""


def dump(folder: Path, proteome: Path) -> None:
    with gzip.open(folder / "dump.sql.gz", "wt", compresslevel=6) as file:
        file.write(_PREAMBLE)
        for path in sorted(set(proteome.glob("*.parquet")) - {proteome / "truth.parquet"}):
            file.write(_table(path.stem, pl.read_parquet(path)))
        file.write(_FOOTER)


def _table(name: str, rows: pl.DataFrame) -> str:
    locus = rows.columns[0]
    key = "PRIMARY KEY" if rows[locus].is_unique().all() else "KEY `locus`"
    tuples = pl.format("({})", pl.concat_str([_literal(column) for column in rows], separator=","))
    values = rows.sort(rows.columns[::2]).select(tuples)
    return _TABLE.format(
        name=name,
        columns=",\n  ".join(f"`{column}` {_TYPES.get(column, 'varchar(32) NOT NULL')}" for column in rows.columns),
        key=f"{key} (`{locus}`)",
        inserts="".join(
            f"INSERT INTO `{name}` VALUES {','.join(part.to_series())};\n"
            for part in values.iter_slices(ROWS_PER_INSERT)
        ),
    )


def _literal(column: pl.Series) -> pl.Expr:
    value = pl.col(column.name)
    if column.dtype == pl.String:
        value = pl.format("'{}'", value.str.replace_all("(['\"])", r"\${1}"))
    return value.cast(pl.String).fill_null("NULL")
