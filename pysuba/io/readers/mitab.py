"""PSI-MITAB 2.5 to 2.8, as IntAct, iRefIndex and BioGRID publish it. Columns are known by their position."""

import re

from pysuba.engine.templates import Sql, identifier, render
from pysuba.errors import PysubaError, suggest
from pysuba.io.readers.header import column_names
from pysuba.io.readers.organisms import EVERY_SPECIES, of_one_species
from pysuba.io.readers.sample import Row, Sample
from pysuba.io.readers.table import LEFT_OUT, Table
from pysuba.io.readers.text import TextFile, text_columns

KINDS_OF_ROW = ("negative", "genetic", "complex", "nonphysical", "nonprotein", EVERY_SPECIES)
_ADDED = ("a", "b", "paper", "score")
_FIELDS_BY_VERSION = {
    2.5: "id_a id_b alt_ids_a alt_ids_b aliases_a aliases_b method author publications taxon_a taxon_b "
    "interaction_type source_database interaction_ids confidence",
    2.6: "expansion biological_role_a biological_role_b experimental_role_a experimental_role_b type_a type_b "
    "xrefs_a xrefs_b xrefs annotations_a annotations_b annotations host parameters created updated "
    "checksum_a checksum_b checksum negative",
    2.7: "features_a features_b stoichiometry_a stoichiometry_b identification_a identification_b",
    2.8: "biological_effect_a biological_effect_b causal_mechanism causal_statement",
}
_FIELDS = " ".join(_FIELDS_BY_VERSION.values()).split()
_FEWEST_FIELDS = 15
_SPELLINGS = {  # providers name the same database differently
    "uniprotkb": "uniprotkb|uniprot|uniprot/swiss-prot",
    "entrez": "entrez|entrez ?gene/locuslink",
    "biogrid": "biogrid|grid",
}


def recognises(sample: Sample) -> bool:
    rows = _full_rows(sample)[:2]
    return any(re.match(r"(?i)#?(ID(\(s\))? interactor A|uidA)$", row.cells[0]) or _is_data(row) for row in rows)


def read(file: TextFile) -> Table:
    file = file.unquoted()
    if not (rows := _full_rows(file.sample)):
        raise file.mismatch(f"it has no row of {_FEWEST_FIELDS} cells")
    has_header = not re.search(":|^-$", rows[0].cells[0]) if file.options.header is None else file.options.header
    width = max(len(row.cells) for row in rows)
    names = column_names(rows[0].cells if has_header else (_FIELDS + [""] * width)[:width], taken=_ADDED)
    fields = dict.fromkeys(_FIELDS, Sql("'-'")) | dict(zip(_FIELDS, map(identifier, names), strict=False))
    namespace = (file.options.namespace or "").strip().lower()
    spellings = (pattern for pattern in _SPELLINGS.values() if re.fullmatch(pattern, namespace))
    sql = file.store(
        file.layout(rows[0].above + has_header, names),
        "io/readers/mitab",
        spare=names,
        field=fields,
        namespace=namespace,
        spelling=next(spellings, re.sub(r"[^\w /-]", r"\\\g<0>", namespace)),
        is_entrez=bool(re.fullmatch(_SPELLINGS["entrez"], namespace)),
        include=file.included(KINDS_OF_ROW),
    )
    if namespace and file.db.rows(render("io/readers/mitab_unnamed", table=sql))[0][0]:
        found = re.findall(r"(?:^|\|)([^:|]+):|\(([^()|]+)\)", "|".join(c for row in rows for c in row.cells[:6]))
        known = dict.fromkeys(database or kind for database, kind in found if kind != "s")
        raise PysubaError(f'{file.sample.file} has no identifier in "{namespace}". {suggest(namespace, known)}')
    roles = {role: role for role in _ADDED}
    table = Table(sql, text_columns(*_ADDED, *names), "mitab", roles=roles, left_out=LEFT_OUT, kind="membership")
    return of_one_species(file, table)


def _full_rows(sample: Sample) -> list[Row]:
    return [row for row in sample.rows if len(row.cells) >= _FEWEST_FIELDS]


def _is_data(row: Row) -> bool:
    has_ids = all(":" in id or id == "-" for id in row.cells[:2])
    has_taxa = all("taxid:" in taxon.lower() or taxon in ("-", "") for taxon in row.cells[9:11])
    return has_ids and has_taxa and bool(re.search(r"MI:\d{4}|taxid:", " ".join(row.cells[6:13])))
