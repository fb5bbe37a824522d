"""STRING's downloads: links (plain, detailed or full), aliases, and the web site's export."""

import re

from pysuba.engine.templates import render
from pysuba.io.readers.header import NUMBER, column_names
from pysuba.io.readers.sample import Row, Sample
from pysuba.io.readers.table import LEFT_OUT, Table
from pysuba.io.readers.text import TextFile, text_columns
from pysuba.model.roles import by_spelling

_LINKS = ("combined_score", "protein1", "protein2")
_WEB_EXPORT = ("combined_score", "node1", "node2")
_ALIASES = ("string_protein_id", "alias")
_OLD_ALIASES = "## string_protein_id ## alias ## source ##"


def is_links(sample: Sample) -> bool:
    return sample.row_naming(*_LINKS) is not None


def is_web_export(sample: Sample) -> bool:
    return sample.row_naming(*_WEB_EXPORT) is not None


def is_aliases(sample: Sample) -> bool:
    return sample.text.startswith(_OLD_ALIASES) or sample.row_naming(*_ALIASES) is not None


def read_links(file: TextFile) -> Table:
    return _read_pairs(file, file.header_naming(*_LINKS), "string", "protein1", "protein2")


def read_web_export(file: TextFile) -> Table:
    header = file.header_naming(*_WEB_EXPORT)
    suffixes = {"name": ""}
    for suffix in ("_external_id", "_string_id"):  # in older exports, and in newer
        if file.sample.row_naming(f"node1{suffix}", f"node2{suffix}"):
            suffixes["string"] = suffix
    suffix = suffixes[file.namespace(suffixes, default="name")]
    return _read_pairs(file, header, "string-web", f"node1{suffix}", f"node2{suffix}")


def read_aliases(file: TextFile) -> Table:
    file = file.unquoted()
    if file.sample.text.startswith(_OLD_ALIASES):
        header = file.sample.rows[0]._replace(cells=[*_ALIASES, "source"])
    else:
        header = file.header_naming(*_ALIASES)
    table = _read(file, header, "string-aliases", dict(zip(("id", "alias"), _ALIASES, strict=True)))
    if source := by_spelling(table.columns).get("source"):
        values = {"aliases": table.sql, "alias": table.roles["alias"], "source": source, "left_out": LEFT_OUT}
        table.sql, table.left_out = file.db.create(file.name, render("io/readers/string_aliases", **values)), LEFT_OUT
    return table


def _read_pairs(file: TextFile, header: Row, format: str, a: str, b: str) -> Table:
    table = _read(file, header, format, {"a": a, "b": b, "score": "combined_score"})
    scores = file.sample.values(header, "combined_score")
    in_thousandths = any(NUMBER.fullmatch(score) and float(score.replace(",", ".")) > 1 for score in scores)
    table.score_range = (0, 1000) if in_thousandths or (format == "string" and not scores) else (0, 1)
    table.decimal_comma = file.sample.decimal_comma
    return table


def _read(file: TextFile, header: Row, format: str, roles: dict[str, str]) -> Table:
    names = column_names(header.cells)
    named = by_spelling(names)
    ids = [column for role, column in roles.items() if role in ("id", "a", "b")]
    prefixed = [named[column] for column in ids if _have_taxon(file.sample.values(header, column))]
    sql = file.store(file.layout(header.above + 1, names), "io/readers/string", names=names, prefixed=prefixed)
    roles = {role: named[column] for role, column in roles.items()}
    return Table(sql, text_columns(*names), format, roles=roles, kind="aliases" if "alias" in roles else "score")


def _have_taxon(ids: list[str]) -> bool:
    """Whether ids are like 3702.AT1G01010.1. To strip any others would cut them."""
    return 2 * sum(bool(re.match(r"\d+\.", id)) for id in ids) > len(ids)
