"""BioGRID's TAB2 and TAB3."""

from pysuba.readers.header import column_names
from pysuba.readers.sample import Sample
from pysuba.readers.table import LEFT_OUT, Table
from pysuba.readers.text import TextFile, text_columns
from pysuba.templates import identifier

_HEADER = ("experimental system type", "experimental system", "official symbol interactor a")
_ADDED = ("a", "b", "paper")
_NAMESPACES = {
    "systematic": "systematic name",
    "symbol": "official symbol",
    "entrez": "entrez gene",
    "biogrid": "biogrid id",
    "uniprotkb": "swiss-prot accessions",
    "refseq": "refseq accessions",
}


def recognises(sample: Sample) -> bool:
    return sample.row_naming(*_HEADER) is not None


def read(file: TextFile) -> Table:
    file = file.unquoted()
    header = file.header_naming(*_HEADER)
    names = column_names(header.cells, taken=_ADDED)
    columns = {name.lower(): identifier(name) for name in names}
    pairs = {key: (f"{name} interactor a", f"{name} interactor b") for key, name in _NAMESPACES.items()}
    pairs = {key: pair for key, pair in pairs.items() if set(pair) <= columns.keys()}

    # Yeast and plants go by systematic names, which most human genes lack.
    rows = [dict(zip(columns, row.cells, strict=False)) for row in file.sample.body if row.above > header.above]
    named = sum(row.get(column, "-") != "-" for row in rows for column in pairs.get("systematic", ()))
    namespace = file.namespace(pairs, default="systematic" if named > 0.8 * 2 * len(rows) else "symbol")
    sql = file.store(
        file.layout(header.above + 1, names),
        "readers/biogrid",
        field=columns,
        pair=pairs[namespace],
        namespace=namespace,
        include=file.included(("genetic", "nonprotein")),
    )
    notice = f"took the ids from {_NAMESPACES[namespace]}s. Set namespace to choose among: {', '.join(pairs)}"
    return Table(
        sql,
        text_columns(*_ADDED, *names),
        "biogrid",
        roles={role: role for role in _ADDED},
        decimal_comma=file.sample.separator == ";",
        left_out=LEFT_OUT,
        notices=[] if file.options.namespace else [notice],
    )
