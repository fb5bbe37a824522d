"""Cytoscape's simple interaction format: a node, an edge type, and any number of other nodes."""

import re

from pysuba.io.readers.sample import Sample
from pysuba.io.readers.table import LEFT_OUT, Table
from pysuba.io.readers.text import TextFile, text_columns

PHYSICAL = ("pp", "ppi", "binds", "binding", "physical", "interacts", "interacts-with", "in-complex-with")
_OTHER = re.compile(r"pd|pr|rc|cr|gl|pm|mp|activates|inhibits|(controls|catalysis|chemical|neighbor|reacts)-[a-z-]+")
_HEADER = re.compile(r"(?i)(a|source|from|participant|node|gene|protein)[^\t]*\t(interaction|relation\w*|[^\t]*type)\t")


def recognises(sample: Sample) -> bool:
    """By its edge types, or else by its name."""
    if _has_header(sample) and len(sample.body[0].cells) > 3:  # further columns hold attributes, not nodes
        return False
    types = [_spelled(row.cells[1]) for row in sample.body[_has_header(sample) :] if len(row.cells) > 2]
    known = sum(type in PHYSICAL or bool(_OTHER.fullmatch(type)) for type in types)
    is_named = ".sif" in map(str.lower, sample.file.suffixes) and not any(re.search(r"\d\d", type) for type in types)
    return bool(types) and (2 * known > len(types) or is_named)


def read(file: TextFile) -> Table:
    sample = file.sample
    has_header = _has_header(sample) if file.options.header is None else file.options.header
    skip = sample.body[0].above + has_header if sample.body else 0
    include = [_spelled(kind) for kind in file.options.include]
    sql = file.store(
        file.lines(skip),
        "io/readers/sif",
        separator=sample.separator,
        physical=[*PHYSICAL, *include, *["gl"] * ("genetic" in include)],
        every_type="nonphysical" in include,
    )
    return Table(
        sql, text_columns("a", "type", "b"), "sif", roles={"a": "a", "b": "b"}, left_out=LEFT_OUT, kind="membership"
    )


def _has_header(sample: Sample) -> bool:
    """SIF has none, but people add one."""
    return bool(sample.body and _HEADER.match("\t".join(sample.body[0].cells)))


def _spelled(type: str) -> str:
    return re.sub("[ _]", "-", type.lower())
