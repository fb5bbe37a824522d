"""Reads the files that biologists have, recognised from their content, into work tables."""

import tempfile
from dataclasses import replace
from pathlib import Path

from pysuba.engine.database import Database
from pysuba.errors import PysubaError
from pysuba.io.readers import (
    biogrid,
    columnar,
    complexes,
    containers,
    databases,
    delimited,
    gaf,
    mitab,
    orthologues,
    predictors,
    sif,
    string_db,
    suba,
    workbooks,
)
from pysuba.io.readers.described import Described
from pysuba.io.readers.sample import Sample, take_sample
from pysuba.io.readers.table import Table, choice
from pysuba.io.readers.text import TextFile, TextFormat
from pysuba.model.inputs import ReadOptions
from pysuba.support.files import scratch

__all__ = ["FORMATS", "PORTABLE_FORMATS", "STRICTER_AS_GOLD", "ReadOptions", "Table", "read", "recognise"]


# In the order in which they are tried: those with telltale words first, and those known only by their shape last.
_TEXT_FORMATS: dict[str, TextFormat | Described] = {
    "string": TextFormat(string_db.is_links, string_db.read_links),
    "string-aliases": TextFormat(string_db.is_aliases, string_db.read_aliases),
    "string-web": TextFormat(string_db.is_web_export, string_db.read_web_export, ("namespace",)),
    "biogrid": TextFormat(biogrid.recognises, biogrid.read, ("namespace", "include", "organism")),
    "mitab": TextFormat(mitab.recognises, mitab.read, ("namespace", "include", "organism")),
    "gaf": TextFormat(gaf.recognises, gaf.read, ("namespace", "include", "evidence", "ontology")),
    "suba": TextFormat(suba.recognises, suba.read, ("part",)),
    **{format.name: format for format in (*predictors.FORMATS, *databases.FORMATS, *orthologues.FORMATS)},
    "compartments": TextFormat(gaf.is_compartments, gaf.read_compartments),
    "sif": TextFormat(sif.recognises, sif.read, ("include",)),
    "complexes": TextFormat(complexes.recognises, complexes.read),
}
_SEPARATORS = {"table": "\t;, ", "tsv": "\t", "csv": ",;", "spaces": " ", "xlsx": "\t"}
FORMATS = (*_SEPARATORS, "parquet", *_TEXT_FORMATS)
STRICTER_AS_GOLD = ("uniprot", "atlas", "compartments")  # the only formats that heed ReadOptions.gold
PORTABLE_FORMATS = (  # those whose SQL Spark can run too
    *("table", "tsv", "csv", "spaces", "string"),
    *(name for name, format in _TEXT_FORMATS.items() if isinstance(format, Described) and format.is_portable),
)


def recognise(path: Path) -> str:
    """A file's format, from its first block: one of FORMATS, or "mysql" or "duckdb"."""
    if _is_parquet_folder(path):
        return "parquet"
    head, _ = containers.first_block(path)
    if signature := containers.signature(head):
        return "suba" if signature == "xlsx" and suba.is_mentioned(workbooks.first_words(path)) else signature
    sample = take_sample(path, head, _SEPARATORS["table"], ())
    return _text_format(sample) or delimited.FORMAT_OF_SEPARATOR[sample.separator]


def read(db: Database, name: str, source: object, options: ReadOptions) -> Table:
    """Reads a path, or a pandas, Polars or Arrow table, as the work table `name`."""
    if not isinstance(source, Path):
        return columnar.read_frame(db, name, source)
    format = options.format and choice("format", options.format, FORMATS, source)
    if _is_parquet_folder(source):
        return columnar.read_parquet(db, name, source, source)
    head, compressed = containers.first_block(source)
    signature = containers.signature(head)
    if signature == "duckdb" or (signature == "mysql" and not format):
        raise PysubaError(f"{source} holds a whole database. Give it as the model's data, and name a table in it.")
    if format in (None, "suba") and (part := suba.read_again(db, name, source, options)):
        return part
    if "parquet" in (signature, format):
        _refuse_unused(options, (), source, "Parquet")
        if not compressed:
            return columnar.read_parquet(db, name, source, source)
        folder = Path(tempfile.mkdtemp(dir=db.scratch))  # The view reads from it until the database closes.
        return columnar.read_parquet(db, name, containers.unpack(source, folder / "unpacked"), source)

    is_workbook = "xlsx" in (signature, format)
    with scratch(db.scratch) as folder:
        path = containers.unpack(source, folder / "unpacked") if compressed else source
        if is_workbook:
            path = workbooks.as_text(path, options.sheet, folder / "sheet", source)
            head, _ = containers.first_block(path)
        sample = sample_of(source, head, replace(options, format="xlsx") if is_workbook else options)
        return read_text(TextFile(db, name, path, sample, options), is_workbook=is_workbook)


def sample_of(file: Path, head: bytes, options: ReadOptions) -> Sample:
    separators = _SEPARATORS.get((options.format or "").strip().lower(), _SEPARATORS["table"])
    return take_sample(file, head, separators, options.expected)


def read_text(file: TextFile, *, is_workbook: bool = False) -> Table:
    stated = file.options.format
    format = choice("format", stated, FORMATS, file.sample.file) if stated else _text_format(file.sample)
    known = _TEXT_FORMATS.get(format or "")
    used = (*(known.options if known else ()), *(["sheet"] if is_workbook else []))
    _refuse_unused(file.options, used, file.sample.file, format or "a plain table")
    if known:
        return known.read(file)
    table = delimited.read(file)
    return replace(table, format="xlsx") if is_workbook else table


def _text_format(sample: Sample) -> str | None:
    return next((name for name, format in _TEXT_FORMATS.items() if format.recognises(sample)), None)


def _is_parquet_folder(path: Path) -> bool:
    return path.is_dir() and any(path.glob("*.parquet"))


def _refuse_unused(options: ReadOptions, used: tuple[str, ...], file: Path, format: str) -> None:
    for option in ("sheet", "namespace", "include", "evidence", "ontology", "part", "organism"):
        if getattr(options, option) and option not in used:
            raise PysubaError(f"{file} is read as {format}, which has no use for {option}. Remove it, or set format.")
