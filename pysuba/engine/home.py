"""Where the user's tables are: in memory, or in the one DuckDB file that is attached."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import duckdb

from pysuba.engine.connection import Connection
from pysuba.engine.templates import literal
from pysuba.errors import PysubaError
from pysuba.support.files import replacing


class Home:
    """A file is always attached as `data`, so that its own name cannot clash with a schema's."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self.file: Path | None = None
        self._writable = False
        self._look_in(None)

    @property
    def name(self) -> str:
        return "data" if self.file else "memory"

    def attach(self, path: Path, *, writable: bool = False) -> None:
        options = "type duckdb" if writable else "type duckdb, read_only"
        try:
            self._db.execute(f"attach {literal(path.resolve())} as data ({options})")
        except duckdb.Error as error:
            if re.search("lock|already (open|attached)|file handle conflict|another process", str(error), re.I):
                raise PysubaError(
                    f"{path} is in use by another program, such as a DuckDB shell or a notebook. "
                    "Close it there, or work on a copy of the file."
                ) from error
            raise PysubaError(f"cannot open {path} as a DuckDB database: {error}") from error
        self._writable = writable
        self._look_in(path)

    def detach(self) -> None:
        self._look_in(None)
        self._db.execute("detach data")

    @contextmanager
    def editing(self, path: Path) -> Iterator[None]:
        """Attaches a file for one transaction. A failure, Ctrl-C or a kill leaves the file as it was, or absent."""
        with ExitStack() as steps:
            if self.file:
                steps.callback(self.attach, self.file, writable=self._writable)
                self.detach()
            self.attach(path if path.exists() else steps.enter_context(replacing(path)), writable=True)
            steps.callback(self.detach)
            self._db.execute("begin")
            try:
                yield
                self._db.execute("commit")
            except BaseException:
                with suppress(duckdb.Error):  # a failed commit has rolled back already
                    self._db.execute("rollback")
                raise

    def _look_in(self, file: Path | None) -> None:
        self.file = file
        kept = "select 1 from duckdb_schemas() where database_name = 'data' and schema_name = 'pysuba'"
        schemas = [f"{self.name}.main", "memory.pysuba", *(["data.pysuba"] if file and self._db.rows(kept) else [])]
        self.search_path = ",".join(schemas)
        self._db.execute(f"set search_path = {literal(self.search_path)}")
