"""Loads dumps and other files as tables."""

import json
import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from dataclasses import replace as with_fields
from os import PathLike
from pathlib import Path
from typing import Any

from pysuba.engine.database import Database
from pysuba.engine.templates import Sql, render
from pysuba.errors import PysubaError, listing
from pysuba.io import readers
from pysuba.io.macros import create_macros, places_of
from pysuba.io.readers import Table, containers
from pysuba.model import layout
from pysuba.model.categories import PRESETS, Categories
from pysuba.model.file import input_of
from pysuba.model.inputs import ReadOptions
from pysuba.model.roles import ID_ROLES, find_column
from pysuba.support.arguments import public
from pysuba.support.files import check_destination
from pysuba.support.progress import progress

DESCRIBED = "loaded by pysuba: "  # a table's comment, before what its file's format said of its columns
_DESCRIPTION = ("headerless", "roles", "score_range", "kind", "may_be_gold", "absent")

_TABBED_NULL = re.compile(rb"(?m)(^|\t)\\N(\t|$)")


@dataclass
class Loaded:
    rows: dict[str, int] = field(default_factory=dict)  # by table
    notices: list[str] = field(default_factory=list)


@public
@progress("Loading")
def load(
    db: str | PathLike[str],
    *files: str | PathLike[str],
    replace: bool = False,
    trust: bool = False,
    memory_limit: str | None = None,
    threads: int | None = None,
    **options: Any,
) -> Loaded:
    """Loads dumps and other files into a DuckDB file, all or nothing.

    Args:
        db: The DuckDB file, which is made if need be.
        files: Dumps, and tables in any format that a model can read.
        replace: Whether tables that exist may be replaced.
        trust: Whether to accept a database whose views or macros read other files or have side effects.
        memory_limit: Such as "4GB". Past it, work spills to disk.
        threads: How many threads to use.
        options: The keys of a model's inputs that say how to read a file, such as `sheet`.

    Returns:
        The number of rows in each table that was made, and notices.
    """
    path, paths = Path(db), [Path(file) for file in files]
    check_destination(path, paths, database=True)
    if path.exists() and readers.recognise(path) != "duckdb":
        raise PysubaError(f"{path} is not a DuckDB file. The database comes first: pysuba load DB FILE...")
    spec = input_of({"file": path, **options}, "load")
    with closing(Database(memory_limit, threads, trust=trust)) as database:
        rows_files = _rows_files(database, path, paths) if spec.format in (None, "mysql") else []
        loader = Loader(database, [file for file in paths if file not in rows_files], spec.read_options, rows_files)
        with database.home.editing(path):
            loaded = loader.store(replace=replace)
            if "run" not in database.tables(schema="pysuba"):  # or else the macros are the run's
                create_macros(database, "data.main", places_of(database, PRESETS["suba6"]))
    return loaded


class Loader:
    """Reads on creation and writes in `store`, since a transaction can write to only one database."""

    def __init__(
        self, db: Database, paths: Sequence[Path], options: ReadOptions | None = None, rows_files: Sequence[Path] = ()
    ) -> None:
        self._db = db
        self._rows_files = rows_files
        self._dumps: list[Path] = []
        self._tables: dict[str, Table] = {}
        locations = tuple(Categories(PRESETS["suba6"]).meanings.items())
        options = with_fields(options or ReadOptions(), locations=locations)
        for number, path in enumerate(paths):
            if not path.exists():
                raise PysubaError(f"{path} does not exist.")
            if (options.format or readers.recognise(path)) == "mysql":
                self._dumps.append(path)
                continue
            table = readers.read(db, f"loading_{number}", path, options)
            self._add(layout.INPUT_TABLES["universe"] if table.parts else table_name(path), table, path)
            for part, kind in table.parts.items():
                rows = readers.read(db, f"loading_{number}_{part}", path, with_fields(options, part=part))
                self._add(layout.table_for(part, kind), rows, path)

    def store(self, *, replace: bool = False) -> Loaded:
        loaded = Loaded()
        if self._dumps or self._rows_files:
            from pysuba.io.dump import load_dumps

            dumped = load_dumps(self._db, self._dumps, self._rows_files, replace=replace)
            loaded = Loaded(dict(dumped.rows), list(dumped.notices))
        names = {name + suffix for name in self._tables for suffix in ("", layout.SET_ASIDE)}
        taken = [name for name in (loaded.rows if replace else self._db.tables()) if name.lower() in names]
        if taken:
            raise PysubaError(
                f"there is a table {listing(taken)} already. Rename the file, or replace it with --replace."
            )
        for name, table in self._tables.items():
            self._store(name, table, loaded)
        return loaded

    def _add(self, name: str, table: Table, path: Path) -> None:
        earlier = self._tables.get(name)
        if earlier and earlier.format == table.format == "suba":  # several downloads are one body of evidence
            both = Sql(f"(from {earlier.sql} union all by name from {table.sql})")
            table = with_fields(earlier, sql=both, notices=earlier.notices + table.notices)
        elif earlier:
            raise PysubaError(f'{path} and an earlier file would both become the table "{name}". Rename one.')
        self._tables[name] = table

    def _store(self, name: str, table: Table, loaded: Loaded) -> None:
        found = [table.roles.get(role) or find_column(role, table.columns) for role in (*ID_ROLES, "alias")]
        ids = [column for one in found for column in (one if isinstance(one, list) else [one])]
        ids += list(table.columns)[:2] if table.headerless else []
        text = [column for column, kind in table.columns.items() if kind == "VARCHAR" and column not in ids]
        [types] = self._db.rows(render("io/loading/types", table=table, columns=text)) if text else [()]
        described = {key: getattr(table, key) for key in _DESCRIPTION}
        values = {
            "table": table,
            "types": dict(zip(text, types, strict=True)),
            "comment": DESCRIBED + json.dumps(described),
        }
        recorded = "mysql_columns" in self._db.tables(schema="pysuba")
        self._db.execute(
            render("io/loading/store", home=Sql(self._db.home.name), name=name, recorded=recorded, **values)
        )
        [(loaded.rows[name],)] = self._db.rows(f"select count(*) from {self._db.table(name)}")
        loaded.notices += table.notices
        if table.left_out and (reasons := self._db.rows(render("io/loading/left_out", table=table))):
            self._db.execute(render("io/loading/set_aside", home=Sql(self._db.home.name), name=name, table=table))
            counts = ", ".join(f"{reason} ({count:,})" for reason, count in reasons)
            loaded.notices.append(
                f'Rows that are not evidence by default are in the table "{name}_left_out": {counts}.'
            )


def as_described(table: Table, comment: str | None) -> Table:
    """A loaded table, with what its comment says of it. The comment may be someone else's, so it can give no SQL."""
    found = re.match(DESCRIBED + r"(\{.*\})", comment or "")
    described = json.loads(found[1]) if found else {}
    return with_fields(table, **{key: described[key] for key in _DESCRIPTION if key in described})


def _rows_files(db: Database, database: Path, paths: Sequence[Path]) -> list[Path]:
    """The files of `mysqldump --tab`: each is TABLE.txt, for a table that this load or an earlier one defines."""
    texts = [path for path in paths if path.name.lower().endswith((".txt", ".txt.gz")) and path.is_file()]
    if not texts:
        return []
    from pysuba.io.dump import table_of, tables_defined

    dumps = [path for path in paths if path not in texts and path.is_file() and readers.recognise(path) == "mysql"]
    defined = {name.lower() for dump in dumps for name in tables_defined(dump)}
    if database.exists():
        if notices := db.home.attach(database):
            raise PysubaError(notices[0])
        if "mysql_columns" in db.tables(schema="pysuba"):
            defined |= {name for (name,) in db.rows("select lower(table_name) from data.pysuba.mysql_columns")}
        db.home.detach()
    rows_files = [path for path in texts if (table_of(path) or "").lower() in defined]
    for path in (path for path in texts if path not in rows_files):
        start, _ = containers.first_block(path)
        if _TABBED_NULL.search(start) and (b"\\\n" in start or any(path.parent.glob("*.sql*"))):
            raise PysubaError(
                f"{path} has \\N for NULL, as mysqldump --tab writes it. Load it with the .sql file that creates the "
                f'table "{table_of(path)}". If it is a plain table, add --format tsv.'
            )
    return rows_files


def table_name(path: Path) -> str:
    """A name that needs no quotes in SQL: 4932.protein.links.txt.gz gives protein_links."""
    stem = re.sub(r"(\.[a-z][a-z0-9]{1,6})?(\.gz|\.zip)?$", "", path.name.lower())
    name = re.sub(r"\W+", "_", stem).strip("_")
    return re.sub(r"^[\d_]+(?=[^\d_])", "", name) if re.search(r"[^\d_]", name) else f"table_{name}"
