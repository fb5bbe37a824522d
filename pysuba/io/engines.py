"""Reads and writes on whichever engine runs the model. Spark's side is imported only when it is in use."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, cast

from pysuba.engine.base import Engine
from pysuba.engine.database import Database
from pysuba.io import readers, writers
from pysuba.model.inputs import ReadOptions

if TYPE_CHECKING:
    from pysuba.engine.spark import Spark


def read(db: Engine, name: str, source: object, options: ReadOptions) -> readers.Table:
    """A file or a data frame, as the work table `name`."""
    if isinstance(db, Database):
        return readers.read(db, name, source, options)
    from pysuba.io import spark

    return spark.read(cast("Spark", db), name, source, options)


def check_output(db: Engine, path: Path, inputs: Iterable[Path]) -> None:
    """Refuses, before any work is done, an output that could not or should not be written."""
    if isinstance(db, Database):
        writers.check_output(path, inputs)
    else:
        cast("Spark", db).check_output(path, inputs)


def write(db: Engine, select: str, path: Path) -> None:
    """Writes a query's rows, whole or not at all."""
    if isinstance(db, Database):
        writers.write(db, select, path)
    else:
        cast("Spark", db).write(select, path)
