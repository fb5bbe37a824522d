"""BioGRID's TAB2 and TAB3."""

from pysuba.engine.templates import identifier
from pysuba.io.readers.header import column_names
from pysuba.io.readers.organisms import EVERY_SPECIES, of_one_species
from pysuba.io.readers.sample import Sample
from pysuba.io.readers.table import LEFT_OUT, Table
from pysuba.io.readers.text import TextFile, text_columns
from pysuba.model.roles import by_spelling

_HEADER = ("experimental_system_type", "experimental_system", "official_symbol_interactor_a")
_ADDED = ("a", "b", "paper")
_NAMESPACES = {
    "systematic": "systematic_name",
    "symbol": "official_symbol",
    "entrez": "entrez_gene",
    "biogrid": "biogrid_id",
    "uniprotkb": "swiss-prot_accessions",
    "refseq": "refseq_accessions",
}


def recognises(sample: Sample) -> bool:
    return sample.row_naming(*_HEADER) is not None


def read(file: TextFile) -> Table:
    file = file.unquoted()
    header = file.header_naming(*_HEADER)
    names = column_names(header.cells, taken=_ADDED)
    columns = {spelling: identifier(name) for spelling, name in by_spelling(names).items()}
    pairs = {key: (f"{name}_interactor_a", f"{name}_interactor_b") for key, name in _NAMESPACES.items()}
    pairs = {key: pair for key, pair in pairs.items() if file.sample.row_naming(*pair, *_HEADER) is header}

    # Yeast and plants go by systematic names, which most human genes lack.
    systematic = [id for column in pairs.get("systematic", ()) for id in file.sample.values(header, column)]
    namespace = file.namespace(pairs, default="systematic" if 5 * systematic.count("-") < len(systematic) else "symbol")
    sql = file.store(
        file.layout(header.above + 1, names),
        "io/readers/biogrid",
        spare=names,
        field=columns,
        pair=pairs[namespace],
        namespace=namespace,
        include=file.included(("genetic", "nonprotein", EVERY_SPECIES)),
    )
    notice = f'read its ids with namespace = "{namespace}". It has: {", ".join(pairs)}'
    table = Table(
        sql,
        text_columns(*_ADDED, *names),
        "biogrid",
        roles={role: role for role in _ADDED},
        decimal_comma=file.sample.decimal_comma,
        left_out=LEFT_OUT,
        kind="membership",
        notices=[] if file.options.namespace else [notice],
    )
    return of_one_species(file, table)
