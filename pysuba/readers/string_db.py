"""STRING's downloads: links (plain, detailed or full), aliases, and the web site's export."""

import re

from pysuba.readers.header import column_names
from pysuba.readers.sample import Row, Sample
from pysuba.readers.table import Table
from pysuba.readers.text import TextFile, text_columns

_LINKS = ("combined_score", "protein1", "protein2")
_WEB_EXPORT = ("combined_score", "node1", "node2")
_ALIASES = re.compile(r'(?im)^[#" ]*string_protein_id\W+alias\b')


def is_links(sample: Sample) -> bool:
    return sample.row_naming(*_LINKS) is not None


def is_web_export(sample: Sample) -> bool:
    return sample.row_naming(*_WEB_EXPORT) is not None


def is_aliases(sample: Sample) -> bool:
    return bool(_ALIASES.search(sample.text[:1000]))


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
    headers = [row for row in file.sample.rows if _ALIASES.match(" ".join(row.cells))]
    names = ("string_protein_id", "alias", "source")
    skip = headers[0].above + 1 if headers else 0
    layout = file.layout(skip, names)
    sql = file.store(layout, "readers/string", names=names, prefixed=_with_taxon(file.sample, skip, names, names[:1]))
    return Table(sql, text_columns(*names), "string-aliases", roles={"id": names[0], "alias": names[1]})


def _read_pairs(file: TextFile, header: Row, format: str, a: str, b: str) -> Table:
    names, skip = column_names(header.cells), header.above + 1
    spelled = {name.lower(): name for name in names}
    roles = {"a": spelled[a], "b": spelled[b], "score": spelled["combined_score"]}
    prefixed = _with_taxon(file.sample, skip, names, (roles["a"], roles["b"]))
    scores = _column(file.sample, skip, names.index(roles["score"]))
    in_thousandths = any(re.fullmatch(r"\d{2,}([.,]\d*)?|\d[.,]\d+[eE]\+?0?[23]", score) for score in scores)
    return Table(
        file.store(file.layout(skip, names), "readers/string", names=names, prefixed=prefixed),
        text_columns(*names),
        format,
        roles=roles,
        score_range=(0, 1000) if in_thousandths or (format == "string" and not scores) else (0, 1),
        decimal_comma=file.sample.decimal_comma,
    )


def _with_taxon(sample: Sample, skip: int, names: tuple[str, ...], ids: tuple[str, ...]) -> list[str]:
    """The columns whose ids start with a taxon, as in 3702.AT1G01010.1. Stripping any other would cut an id."""
    values = {name: _column(sample, skip, names.index(name)) for name in ids}
    return [name for name in ids if 2 * sum(bool(re.match(r"\d+\.", id)) for id in values[name]) > len(values[name])]


def _column(sample: Sample, skip: int, position: int) -> list[str]:
    return [row.cells[position] for row in sample.body if row.above >= skip and position < len(row.cells)]
