"""Opens the inputs of `init`. Where a reader is in doubt, it takes the likelier reading and says so."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pysuba.engine.database import Database
from pysuba.engine.templates import identifier, literal
from pysuba.errors import Doubt, PysubaError
from pysuba.evidence.binding.contents import Contents
from pysuba.evidence.binding.opening import Opener
from pysuba.explore.drafting.given import Given, words
from pysuba.io import readers
from pysuba.io.loading import table_name
from pysuba.io.target import load_data
from pysuba.model import layout
from pysuba.model.categories import PRESETS, Categories
from pysuba.model.file import input_of
from pysuba.model.roles import by_spelling

_NAMESPACES = {  # the usual ones, after each format's default
    "gaf": ("symbol", "synonym"),
    "biogrid": ("systematic", "symbol", "uniprotkb", "entrez"),
    "mitab": ("uniprotkb", "gene name", "locus name", "entrez"),
    "string-web": ("string",),
}
MOST_SPECIES = 5


class Reader:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._opener = Opener(db, Categories(PRESETS["suba6"]), "drafted", None)
        self.data: Path | None = None  # the dump, database or export among the inputs

    def read(self, paths: list[Path], gold: str | None) -> list[Given]:
        """`gold` is a file, which need not be among the paths, or a table of the database."""
        gold_file = _in_full(Path(gold)) if gold and Path(gold).exists() else None
        paths = list(dict.fromkeys([*map(_in_full, paths), *filter(None, [gold_file])]))
        for path in paths:
            if not path.exists():
                raise PysubaError(f"{path} does not exist.")
        ontologies = [path for path in paths if ".obo" in path.name.lower()]
        formats = {path: readers.recognise(path) for path in paths if path not in ontologies}
        inputs = self._tables([path for path, format in formats.items() if format in ("mysql", "duckdb", "suba")])
        for path, format in formats.items():
            if path != self.data:
                ontology = {"ontology": str(ontologies[0])} if ontologies and format == "gaf" else {}
                inputs += self._readings(table_name(path), {"file": str(path), **ontology})
        for given in inputs:
            origin = given.keys.get("file") if gold_file else given.keys.get("table", "").lower()
            given.is_gold = bool(gold) and origin == (str(gold_file) if gold_file else str(gold).lower())
        if gold and not any(given.is_gold for given in inputs):
            raise PysubaError(f"the gold standard {gold} is neither a file of labels nor a table of the database.")
        if not inputs:
            raise PysubaError("the inputs hold no table.")
        return inputs

    def variants(self, given: Given, *, meets_others: bool) -> Iterator[Given]:
        """Other ways to read an input, among which its ids can decide."""
        if given.keys.get("header") is False:
            yield self._open(given.name, given.keys | {"header": True}, given)
        for namespace in () if meets_others or "file" not in given.keys else _NAMESPACES.get(given.table.format, ()):
            with suppress(PysubaError):  # not every file has every namespace
                yield self._open(given.name, given.keys | {"namespace": namespace}, given)

    def _tables(self, wholes: list[Path]) -> list[Given]:
        if len(wholes) > 1:
            raise PysubaError("a model reads one dump or database. Join these first with `pysuba load DB FILE...`.")
        if not wholes:
            return []
        self.data = wholes[0]
        load_data(self._db, self.data, write=False)
        tables = [table for table in self._db.tables() if not table.endswith(layout.SET_ASIDE)]
        return [self._open(table, {"table": table}) for table in tables]

    def _readings(self, name: str, keys: dict[str, Any]) -> list[Given]:
        """Each sheet of a workbook is an input."""
        try:
            return [self._open(name, keys)]
        except Doubt as doubt:
            if doubt.key != "sheet":
                [given] = self._readings(name, keys | {doubt.key: doubt.choices[0]})
                message = str(doubt).replace(keys["file"], Path(keys["file"]).name)
                return [replace(given, doubt=given.doubt or f"{doubt.key} is a guess. {message}")]
            sheets = []
            for sheet in map(str, doubt.choices):
                with suppress(PysubaError):  # an empty sheet, or one of notes
                    sheets += self._readings(words(sheet).replace(" ", "_") or name, keys | {"sheet": sheet})
            return sheets

    def _open(self, name: str, keys: dict[str, Any], like: Given | None = None) -> Given:
        contents = Contents(self._db, self._opener.open(name, input_of(keys, name)))
        return Given(name, keys, contents, *((like.is_gold, like.doubt) if like else ()))


def _in_full(path: Path) -> Path:
    """A draft is printed, and may be saved in any folder."""
    return path.parent.resolve() / path.name


def by_species(given: Given) -> list[Given]:
    """A catalogue of several organisms' complexes, as one input for each, the largest first."""
    columns = by_spelling(given.table.columns)
    column = columns.get("organism") or columns.get("species")
    species = list(given.contents.tally(column).commonest) if column and given.shape == "complexes" else []
    if not column or len(species) < 2:
        return [given]
    in_sql = column if column.isalpha() else identifier(column)
    conditions = [f"{in_sql} = {literal(name)}" for name in species[:MOST_SPECIES]]
    return [replace(given, keys=given.keys | {"where": condition}) for condition in conditions]
