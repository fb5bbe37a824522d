"""Files on Spark. The driver works out the layout from the first block, as it does for DuckDB; executors scan."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pyspark.sql import DataFrame
from pyspark.sql import functions as f

from pysuba.engine.spark.engine import Spark, spark_errors
from pysuba.engine.templates import Sql, render
from pysuba.errors import PysubaError
from pysuba.io import readers
from pysuba.io.readers import Table, containers
from pysuba.io.readers.scans import Layout
from pysuba.io.readers.text import TextFile
from pysuba.model.inputs import ReadOptions


@spark_errors()
def read(spark: Spark, name: str, source: object, options: ReadOptions) -> Table:
    if isinstance(source, Path):
        format = (options.format or readers.recognise(source)).lower()
        head, compressed = (b"", False) if source.is_dir() else containers.first_block(source)
        if format in readers.PORTABLE_FORMATS and compressed == (source.suffix == ".gz"):  # Spark goes by the name
            return readers.read_text(SparkText(spark, name, source, readers.sample_of(source, head, options), options))
        if format != "parquet" or compressed:
            raise PysubaError(
                f"Spark reads Parquet, and delimited text and STRING links, plain or .gz. To convert {source}:\n"
                f"  pysuba load files.duckdb {source.name}\n"
                '  pysuba sql files.duckdb "from TABLE" -o TABLE.parquet'
            )
        source = spark.session.read.parquet(_pattern(source))
    view = spark.register(name, source if isinstance(source, DataFrame) else spark.session.createDataFrame(source))
    return Table(view, spark.columns(view), "parquet")


@dataclass(frozen=True)
class SparkText(TextFile):
    db: Spark

    def store(self, layout: Layout, template: str | None = None, /, spare: Iterable[str] = (), **values: Any) -> Sql:
        scan = self.db.register(f"{self.name}_scan", _cells(self.db.session.read.text(_pattern(layout.path)), layout))
        cells = render("io/readers/cells", scan=scan, layout=layout, marks=" #`", tidied=True)
        return self.db.create(self.name, self.kept(cells, template, spare, values))


def _cells(lines: DataFrame, layout: Layout) -> DataFrame:
    """One row for each line below the header. A line that cannot be read whole is an error."""
    line, width = f.col("value"), len(layout.names)
    place = f.monotonically_increasing_id().bitwiseAND((1 << 33) - 1)  # the line's number within its partition
    numbered = lines.select(line, place.alias("place"), f.col("_metadata.file_block_start").alias("start"))
    if layout.separator == " ":
        line = f.regexp_replace(f.trim(line), " +", " ")
    options = {
        "sep": layout.separator,
        "quote": layout.quote,
        "escape": layout.quote or "\0",
        "emptyValue": "",
        "nullValue": "",
    }
    cells = f.from_csv(line, ", ".join(f"c{number} string" for number in range(width + 1)), options)
    faults = {
        "has more cells than the header": cells[f"c{width}"].isNotNull(),
        "is not UTF-8": ~f.is_valid_utf8(line),
        "has a quote that does not close": f.lit(bool(layout.quote))
        & line.rlike(f'(^|{re.escape(layout.separator)})"([^"]|"")*+$'),
    }
    sound = f.coalesce(
        *(
            f.when(fault, f.raise_error(f.concat(f.lit(f"{layout.path}: this line {what}: "), line)))
            for what, fault in faults.items()
        ),
        f.lit(True),
    )
    body = numbered.where(f.when((f.col("start") == 0) & (f.col("place") < layout.skip), False).otherwise(sound))
    return body.select(*(cells[f"c{number}"].alias(name) for number, name in enumerate(layout.names)))


def _pattern(path: Path) -> str:
    """The local path, with nothing in it taken for a glob."""
    return "file:" + re.sub(r"[*?\[\]{}\\]", r"\\\g<0>", path.absolute().as_posix())
