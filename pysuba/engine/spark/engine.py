"""Spark, as an `Engine`."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from pyarrow import RecordBatch, Schema
from pyspark.errors import PySparkException
from pyspark.logger import PySparkLogger
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema

from pysuba.engine.base import Row, Transform
from pysuba.engine.spark.dialect import translate
from pysuba.engine.templates import Sql, identifier, rows_of
from pysuba.errors import PysubaError
from pysuba.support.files import check_destination

BROADCAST_ROWS = 100_000
_TYPES = {"string": "VARCHAR", "array<string>": "VARCHAR[]"}


class Spark:
    def __init__(self, session: SparkSession | None, master: str | None) -> None:
        self._own = session is None and SparkSession.getActiveSession() is None
        self.session = session or _started(master)
        self._prefix = f"pysuba_{os.urandom(4).hex()}_"
        self._views: set[str] = set()

    def close(self) -> None:
        """A session that was handed in stays open, without our views."""
        self.release("")
        if self._own:
            self.session.stop()

    def table(self, name: str) -> Sql:
        return Sql(".".join(map(identifier, name.split("."))))

    def tables(self) -> dict[str, str | None]:
        names = [row.tableName for row in self.session.sql("show tables").collect()]
        return dict.fromkeys(name for name in names if not name.startswith("pysuba_"))

    def sets(self) -> list[tuple[str, str, list[str]]]:
        return []

    def columns(self, table: str) -> dict[str, str]:
        types = self.relation(f"select * from {table} as described").dtypes
        return {name: _TYPES.get(kind, kind.upper()) for name, kind in types}

    def create(self, name: str, select: str, *, view: bool = False) -> Sql:
        frame = self.relation(select)
        return self.register(name, frame if view else _stored(frame))

    def append(self, name: str, select: str) -> None:
        self.register(name, _stored(self.session.table(self._prefix + name).union(self.relation(select))))

    def release(self, *prefixes: str) -> None:
        for name in [view for view in self._views if view.removeprefix(self._prefix).startswith(prefixes)]:
            self._views.remove(name)
            self.session.catalog.dropTempView(name)

    def in_any_order(self) -> AbstractContextManager[None]:
        return nullcontext()

    def put(self, name: str, columns: dict[str, str], rows: Iterable[Iterable[object]]) -> Sql:
        return self.create(name, rows_of(columns, rows), view=True)

    def rows(self, select: str) -> list[Row]:
        with spark_errors():
            return [tuple(row) for row in self.relation(select).collect()]

    def batches(self, select: str) -> Iterator[RecordBatch]:
        with spark_errors():
            yield from self.relation(select).toArrow().to_batches()

    def transform(self, name: str, select: str, function: Transform, schema: Schema) -> Sql:
        together = self.relation(select).repartition("entity").sortWithinPartitions("entity")
        return self.register(name, _stored(together.mapInArrow(function, from_arrow_schema(schema))))

    def relation(self, select: str) -> Any:
        with spark_errors():
            return self.session.sql(translate(select, self._prefix))

    def register(self, name: str, frame: DataFrame) -> Sql:
        frame.createOrReplaceTempView(self._prefix + name)
        self._views.add(self._prefix + name)
        return Sql(f"pysuba.{identifier(name)}")

    def check_output(self, path: Path, inputs: Iterable[Path]) -> None:
        check_destination(path, inputs)
        if path.suffix.lower() != ".parquet":
            raise PysubaError(f"Spark writes a folder of Parquet files, so {path} should end in .parquet.")
        if path.is_dir() and any(not re.match(r"\.?(part-|_SUCCESS)", part.name) for part in path.iterdir()):
            raise PysubaError(f"cannot write {path}: it is a folder with other files in it. Choose another name.")

    def write(self, select: str, path: Path) -> None:
        """Executors write a draft beside `path`, which takes its place only once it is whole."""
        draft, earlier = (path.resolve().with_name(f".{path.name}.pysuba-{stage}") for stage in ("draft", "earlier"))
        try:
            with spark_errors():
                self.relation(select).write.mode("overwrite").parquet(f"file:{draft}")
            if path.is_dir():
                shutil.rmtree(earlier, ignore_errors=True)
                path.resolve().rename(earlier)
            path.resolve().unlink(missing_ok=True)
            draft.rename(path.resolve())
            shutil.rmtree(earlier, ignore_errors=True)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def _started(master: str | None) -> SparkSession:
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)  # executors need a Python that has pysuba
    PySparkLogger.getLogger(
        "SQLQueryContextLogger"
    ).disabled = True  # it would print each error again, as a stack trace
    builder = SparkSession.builder.appName("pysuba").config("spark.ui.showConsoleProgress", sys.stderr.isatty())
    with spark_errors():
        return (builder.master(master) if master else builder).config("spark.log.level", "FATAL").getOrCreate()


def _stored(frame: DataFrame) -> DataFrame:
    """A checkpoint cuts the plan short. A small result comes to the driver, so that joining it later takes no job."""
    with spark_errors():
        stored = frame.localCheckpoint(eager=False)
        if stored.count() > BROADCAST_ROWS:
            return stored
        return frame.sparkSession.createDataFrame(stored.toArrow(), stored.schema).hint("broadcast")


@contextmanager
def spark_errors() -> Iterator[None]:
    from py4j.protocol import Py4JError

    try:
        yield
    except (PySparkException, Py4JError) as error:
        ours = re.search(r"\[USER_RAISED_EXCEPTION\] (.*?) SQLSTATE", str(error), re.DOTALL)
        raise PysubaError(ours[1] if ours else "Spark: " + " ".join(str(error).splitlines()[:2])[:500]) from error
