"""Where the user's tables are: in memory, or in the one DuckDB file that is attached."""

import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import duckdb

from pysuba.engine.connection import NO_CHECKPOINTS, Connection
from pysuba.engine.read_only import files_read
from pysuba.engine.stored_sql import stored_sql
from pysuba.engine.templates import literal
from pysuba.errors import TRUST, PysubaError
from pysuba.support.files import creating, replacing, scratch

OLDEST_READER = "v1.4.0"  # New files are written in a format that this DuckDB opens.


class Home:
    """A file is always attached as `data`, so that its own name cannot clash with a schema's."""

    def __init__(self, db: Connection, *, trust: bool = False) -> None:
        self._db = db
        self._trust = trust
        self.may_read: set[Path] = set()  # the files whose views and macros are allowed to read other files
        self.file: Path | None = None
        self._writable = False
        self._reading: list[str] = []  # the file's queries that read other files
        self._look_in(None)

    @property
    def name(self) -> str:
        return "data" if self.file else "memory"

    @property
    def files_read(self) -> list[Path]:
        """The files that the attached file's views and macros read."""
        return [file for select in self._reading for file in files_read(select)]

    def attach(self, path: Path, *, writable: bool = False) -> list[str]:
        """Gives notices. If the file would read others without leave, DuckDB is cut off from all files for good."""
        if writable and "?" in str(path.resolve().parent):
            raise PysubaError(
                f'DuckDB cannot change {path} in place, as a folder above it has "?" in its name. Move it.'
            )
        if not (reader := self._attach(path, path, writable=writable)):
            return []
        self._reading = []
        self._db.execute(f"set allowed_directories = [{literal(self._db.scratch)}]; set enable_external_access = false")
        return [f"{path} has {reader}, which reads other files, so SQL can reach no file while it is open. {TRUST}"]

    def detach(self) -> None:
        self._look_in(None)
        self._db.execute(f"detach data; {NO_CHECKPOINTS}; reset auto_checkpoint_skip_wal_threshold")

    @contextmanager
    def editing(self, path: Path) -> Iterator[None]:
        """Attaches a file for one transaction. A failure, Ctrl-C or a kill leaves the file as it was, or absent."""
        with ExitStack() as steps:
            if self.file:
                steps.callback(self._attach, self.file, self.file, writable=self._writable)
                self.detach()
            draft = steps.enter_context(self._draft_of(path))
            log = Path(f"{draft}.wal")
            had_log = log.exists()
            reader = self._attach(draft, path, writable=True)
            steps.callback(self.detach)
            if reader:
                raise PysubaError(f"{path} has {reader}, which reads other files. {TRUST}")
            self._db.execute("begin")
            try:
                yield
                self._db.execute("commit")
            except BaseException as error:
                with suppress(duckdb.Error):  # A failed commit has rolled back already.
                    self._db.execute("rollback")
                if not had_log and "Checkpoint failed" in str(error):
                    log.unlink(missing_ok=True)
                if isinstance(error, duckdb.Error) and (reason := _failed_write(error, draft)):
                    raise PysubaError(f"cannot write {path}: {reason}. It is left as it was.") from error
                raise

    @contextmanager
    def _draft_of(self, path: Path) -> Iterator[Path]:
        """The file that DuckDB is to change, so that `path` has the changes if the block succeeds."""
        final = path.resolve()
        if "?" not in str(final) and final.exists():
            yield final
        elif "?" not in str(final):
            with creating(path) as draft:
                yield draft
        else:  # DuckDB takes what follows a "?" for a URL's query, and loses its way to the log. So it gets a copy.
            with ExitStack() as steps:
                copy = steps.enter_context(scratch(self._db.scratch)) / "copy.duckdb"
                if existed := final.exists():
                    steps.enter_context(self._copied_and_locked(path, copy))
                yield copy
                with replacing(path, database=True) if existed else creating(path) as draft:
                    shutil.copyfile(copy, draft)

    @contextmanager
    def _copied_and_locked(self, path: Path, copy: Path) -> Iterator[None]:
        """The copy comes first, since closing a file gives up this process's lock on it."""
        before = _version(path)
        shutil.copyfile(path, copy)
        self._open(path, path, "original", "")
        try:
            if _version(path) != before:
                raise PysubaError(f"another program has just changed {path}. Try again.")
            yield
        finally:
            self._db.execute("detach original")

    def _attach(self, file: Path, path: Path, *, writable: bool) -> str | None:
        """Attaches `file`, which the user knows as `path`. Names a view or macro that reads files without leave."""
        is_new = writable and not file.exists()
        options = f", storage_version '{OLDEST_READER}'" if is_new else "" if writable else ", read_only"
        self._open(file, path, "data", options)
        stored = [] if is_new else stored_sql(self._db)
        if not self._trust and (faulty := next((one for one in stored if one.fault), None)):
            self._db.execute("detach data")
            raise PysubaError(f"{path} is not opened, since {faulty.what} {faulty.fault}. {TRUST}")
        if writable:  # Each commit goes straight to the file, or fails. None lives only in the log beside it.
            self._db.execute("set checkpoint_threshold = '0B'; set auto_checkpoint_skip_wal_threshold = 0")
        self._writable = writable
        self._look_in(file)
        readers = [one for one in stored if one.reads_files]
        self._reading = [one.select for one in readers]
        return readers[0].what if readers and not (self._trust or path.resolve() in self.may_read) else None

    def _open(self, file: Path, path: Path, alias: str, options: str) -> None:
        try:
            self._db.execute(f"attach {literal(file.resolve())} as {alias} (type duckdb{options})")
        except duckdb.Error as error:
            if re.search(r"\block|already (open|attached)|file handle conflict|another process", str(error), re.I):
                raise PysubaError(
                    f"{path} is in use by another program, such as a DuckDB shell or a notebook. "
                    "Close it there, or work on a copy of the file."
                ) from error
            raise PysubaError(f"cannot open {path} as a DuckDB database: {error}") from error

    def _look_in(self, file: Path | None) -> None:
        self.file = file
        kept = "select 1 from duckdb_schemas() where database_name = 'data' and schema_name = 'pysuba'"
        schemas = [f"{self.name}.main", "memory.pysuba", *(["data.pysuba"] if file and self._db.rows(kept) else [])]
        self.search_path = ",".join(schemas)
        self._db.execute(f"set search_path = {literal(self.search_path)}")


def _version(path: Path) -> tuple[int, int, int]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


def _failed_write(error: duckdb.Error, file: Path) -> str | None:
    """The system's reason, such as a full disk, if DuckDB could not write this file or its log."""
    found = re.search(rf'Could not \w+ file "{re.escape(str(file))}[.\w]*": ([^"\n]*)', str(error))
    return found[1] if found else None
