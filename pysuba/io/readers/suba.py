"""The SUBA site's export: one row per protein, with a column for each predictor and packed cells for experiments."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pysuba.engine.base import Engine
from pysuba.engine.templates import identifier, render
from pysuba.errors import listing
from pysuba.io.readers.header import column_names
from pysuba.io.readers.sample import Row, Sample
from pysuba.io.readers.table import LEFT_OUT, Table, choice
from pysuba.io.readers.text import TextFile, text_columns
from pysuba.model.inputs import ReadOptions
from pysuba.model.roles import find_column

_MARK = re.compile(r"location[ _](subacon|consensus|all[ _]predictors|mass[ _]spec)")
_NOT_EVIDENCE = re.compile(r"subacon|consensus|all_.*|amigo|swiss_?prot|tair\d*")
_EXPERIMENTS = {"gfp": "gfp", "fp": "gfp", "mass_spec": "msms", "ms": "msms", "ms_ms": "msms", "msms": "msms"}
_KINDS = {"gfp": "publications", "msms": "publications", "ppi": "interactions"}
_ROLES = {
    "predictor": ("id", "location"),
    "publications": ("id", "location", "paper"),
    "interactions": ("a", "b", "paper"),
}


class _Version(NamedTuple):
    file: Path
    sheet: str | None
    changed: int
    size: int


_exports: WeakKeyDictionary[Engine, dict[_Version, Table]] = WeakKeyDictionary()  # one file serves 25 sources


def is_mentioned(text: str) -> bool:
    return bool(_MARK.search(text.lower()))


def recognises(sample: Sample) -> bool:
    return any(is_mentioned(" ".join(row.cells)) for row in _headers(sample))


def read(file: TextFile) -> Table:
    if not (headers := _headers(file.sample)):
        raise file.mismatch('it has no header with "Gene" and columns such as "Location GFP"')
    names = column_names(headers[0].cells)
    sql = replace(file, name=f"{file.name}_export").store(file.layout(headers[0].above + 1, names))
    parts = {part: _KINDS.get(part, "predictor") for part in _columns_by_part(names)}
    export = Table(sql, text_columns(*names), "suba", roles={"id": find_column("id", names) or ""}, parts=parts)
    _exports.setdefault(file.db, {})[_version(file.sample.file, file.options)] = export
    return _part(file.db, file.name, export, file.sample.file, file.options.part)


def read_again(db: Engine, name: str, file: Path, options: ReadOptions) -> Table | None:
    """A part of an export that is stored already, if it is."""
    export = _exports.get(db, {}).get(_version(file, options))
    if export and options.part and db.rows(render("io/readers/is_stored", table=str(export.sql)))[0][0]:
        return _part(db, name, export, file, options.part)
    return None


def _part(db: Engine, name: str, export: Table, file: Path, part: str | None) -> Table:
    if part is None:
        return replace(export, notices=[])
    part = choice("part", part, export.parts, file)
    kind, column = export.parts[part], _columns_by_part(export.columns)[part]
    select = render(
        "io/readers/suba", export=export.sql, id=identifier(export.roles["id"]), cell=identifier(column), kind=kind
    )
    roles = {role: role for role in _ROLES[kind]}
    table = Table(
        db.create(name, select, view=kind == "predictor"), text_columns(*roles), "suba", roles=roles, kind=kind
    )
    if kind != "predictor":
        table.left_out = LEFT_OUT
        if malformed := db.rows(render("io/readers/suba_malformed", table=table.sql, id=identifier(_ROLES[kind][0]))):
            examples = listing(f'{id} "{entry}"' for id, entry in malformed)
            table.notices.append(
                f'malformed entries in the column "{column}" are left out ({len(malformed):,}): {examples}'
            )
    return table


def _headers(sample: Sample) -> list[Row]:
    return [row for row in sample.rows[:10] if _columns_by_part(row.cells) and find_column("id", row.cells)]


def _columns_by_part(names: Iterable[str]) -> dict[str, str]:
    """A predictor is named without its version: "Location TargetP 1.1" is targetp."""
    columns = {}
    for name in names:
        if name.lower() == "ppi":
            columns["ppi"] = name
        elif found := re.fullmatch(r"location[ _](.+?)( v?[\d.]+)?", name.lower()):
            part = re.sub(r"\W+", "_", found[1])
            if not _NOT_EVIDENCE.fullmatch(part):
                columns[_EXPERIMENTS.get(part, part)] = name
    return columns


def _version(file: Path, options: ReadOptions) -> _Version:
    status = file.stat()
    return _Version(file.resolve(), options.sheet, status.st_mtime_ns, status.st_size)
