"""Opens a TARGET: a model file or a dictionary like one, a dump, a SUBA export, or a DuckDB file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from pysuba.engine.database import Database
from pysuba.errors import PysubaError
from pysuba.io import readers
from pysuba.io.loading import Loader
from pysuba.model import file as model_file
from pysuba.model.file import Model
from pysuba.support.files import checksums

Target = str | PathLike[str] | Mapping[str, Any]


@dataclass(frozen=True)
class Opened:
    model: Model
    model_path: Path | None
    has_model: bool  # false for a dump or database by itself
    names_data: bool = False  # whether the model itself names its database, and so answers for what that reads
    model_checksum: dict[str, str] = field(default_factory=dict)  # of the model file, as it was when it was read


def read_target(target: Target, model: Target | None) -> Opened:
    """The model, whose `data` names the dump or database. Nothing is loaded yet."""
    is_model = isinstance(target, Mapping) or Path(target).suffix.lower() == ".toml"
    if is_model and model is not None:
        raise PysubaError("the target is a model already. --model goes with a dump or a database.")
    given = target if is_model else model
    for path in (target, given):
        if not (path is None or isinstance(path, Mapping) or Path(path).is_file()):
            fault = "is a folder" if Path(path).is_dir() else "does not exist"
            raise PysubaError(f"{path} {fault}. Give a model file, a dump or a DuckDB file.")
    if given is None:
        opened = Opened(Model(task_name="location"), None, has_model=False)
    elif isinstance(given, Mapping):
        opened = Opened(model_file.parse(given, Path.cwd()), None, has_model=True, names_data=is_model)
    else:
        file = Path(given).absolute()
        opened = Opened(
            model_file.read(Path(given)), file, has_model=True, names_data=is_model, model_checksum=checksums([file])
        )
    if not isinstance(target, Mapping) and not is_model:
        opened.model.data = Path(target).absolute()
    return opened


def load_data(db: Database, path: Path, *, write: bool, may_read: bool = False) -> list[str]:
    """Attaches a database, or loads a dump or an export into memory. Returns what a user should know of that."""
    if not path.exists():
        raise PysubaError(f"data names {path}, which does not exist. Paths start at the model file's folder.")
    format = readers.recognise(path)
    if format == "duckdb":
        if may_read:
            db.home.may_read.add(path.resolve())
        return db.home.attach(path, writable=write)
    if write:
        raise PysubaError(f"{path} is not a DuckDB file, so changes would be lost. Make one with `pysuba load`.")
    if format not in ("mysql", "suba"):
        raise PysubaError(
            f"{path} is not a model file (.toml), a MySQL dump, a SUBA export or a DuckDB file.\n"
            f"To use it as evidence, draft a model with `pysuba init {path.name}`."
        )
    return Loader(db, [path]).store().notices
