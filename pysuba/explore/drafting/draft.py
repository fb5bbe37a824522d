"""Reads the inputs, drafts a model, and tries it."""

from contextlib import closing
from os import PathLike
from pathlib import Path

from pysuba.engine.database import Database
from pysuba.errors import PysubaError, explained
from pysuba.evidence.binding import Binder
from pysuba.evidence.staging import stage
from pysuba.explore.drafting.guesses import assign
from pysuba.explore.drafting.survey import Surveyed, survey
from pysuba.explore.drafting.text import Draft
from pysuba.inference.learning import choose_method
from pysuba.io import readers
from pysuba.io.loading import table_name
from pysuba.io.target import load_data
from pysuba.model import file as model_file
from pysuba.model import layout
from pysuba.model.categories import PRESETS, Categories
from pysuba.support.progress import progress


@explained()
@progress("Looking at the inputs")
def init(*inputs: str | PathLike[str]) -> str:
    """The text of a commented model file that fits a dump, a database, a SUBA export or a set of files."""
    with closing(Database()) as db:
        entries, data = _read(db, [Path(path).absolute() for path in inputs if Path(path).suffix != ".toml"])
        survey(db, entries)
        draft = Draft("location" if any("location" in entry.roles for entry in entries) else "interaction")
        if data:
            draft.keys["data"] = str(data), ""
        ids = [
            profile
            for entry in entries
            for role in ("id", "a")
            if (profile := entry.profile(role)) and not profile.is_number
        ]
        if len({profile.has_isoforms for profile in ids}) > 1:
            draft.keys["isoforms"] = "merge", "some inputs name isoforms, such as AT1G01010.1, and others genes"
        assign(draft, entries)
        failure = _try(db, draft)
    return draft.text() + "".join(f"\n# To run: {line}" for line in failure.splitlines()) + "\n" * bool(failure)


def _read(db: Database, paths: list[Path]) -> tuple[list[Surveyed], Path | None]:
    for path in paths:
        if not path.exists():
            raise PysubaError(f"{path} does not exist.")
    ontologies = [path for path in paths if ".obo" in path.name.lower()]
    formats = {path: readers.recognise(path) for path in paths if path not in ontologies}
    wholes = [path for path, format in formats.items() if format in ("mysql", "duckdb", "suba")]
    if len(wholes) > 1:
        raise PysubaError("a model reads one dump or database. Join these first with `pysuba load DB FILE...`.")
    named = [
        (
            table_name(path),
            {"file": str(path)} | ({"ontology": str(ontologies[0])} if ontologies and format == "gaf" else {}),
        )
        for path, format in formats.items()
        if path not in wholes
    ]
    if wholes:
        load_data(db, wholes[0], write=False)
        named[:0] = [(table, {"table": table}) for table in db.tables() if not table.endswith(layout.SET_ASIDE)]
    if not named:
        raise PysubaError("the inputs hold no table.")
    binder = Binder(db, Categories(PRESETS["suba6"]), "drafted")
    entries = [Surveyed(name, keys, binder.table(name, model_file.input_of(keys, name))) for name, keys in named]
    return entries, wholes[0] if wholes else None


def _try(db: Database, draft: Draft) -> str:
    """Comments out each source that fails. Gives the message of any other failure."""
    while True:
        try:
            with explained():
                model = model_file.parse(draft.fields(), Path())
                if not model.sources:
                    raise PysubaError("add a source of evidence.")
                choose_method(stage(db, model).model, None)
            return ""
        except PysubaError as error:
            failed = [
                section
                for section in draft.sections
                if str(error).startswith(f'source "{section.path[-1]}"') and not section.problem
            ]
            if not failed:
                return str(error)
            failed[0].problem = str(error)
