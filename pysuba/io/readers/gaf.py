"""GO terms as the locations of proteins: GO's annotation files, versions 1.0 to 2.2, and those of COMPARTMENTS."""

import re
from dataclasses import replace
from pathlib import Path

from pysuba.engine.templates import Sql, identifier, render
from pysuba.errors import PysubaError, listing
from pysuba.io.readers import containers
from pysuba.io.readers.sample import Row, Sample
from pysuba.io.readers.table import LEFT_OUT, Table, choice
from pysuba.io.readers.text import TextFile, text_columns
from pysuba.model.categories import NO_LOCATION
from pysuba.model.location_terms import ORGANELLE_NAMES
from pysuba.support.files import scratch

_EXPERIMENTAL = "EXP IDA IPI IMP IGI IEP"
_CODES = f"{_EXPERIMENTAL} HTP HDA HMP HGI HEP IBA IBD IKR IRD ISS ISO ISA ISM IGC RCA TAS NAS IC ND IEA".split()
_ADDED = ("id", "location", "paper", "term")
_FIELDS = (
    *("db", "object_id", "symbol", "qualifier", "go_id", "reference", "evidence", "with_from", "aspect", "name"),
    *("synonyms", "object_type", "taxon", "date", "assigned_by", "extension", "product_form"),
)
_ANNOTATION = re.compile(r"([^\t]*\t){4}GO:\d{7}\t([^\t]*\t){3}[CFP]\t")
_SCORED_TERM = re.compile(r"[^\t]+\t[^\t]*\tGO:\d{7}\t[^\t]+\t(([^\t]*\t){2})?(\d[\d.,eE+-]*|http\S+)$")
_NAMESPACES = {"id": "object_id", "symbol": "symbol", "name": "name", "synonym": "synonyms"}


def recognises(sample: Sample) -> bool:
    return bool(_rows_like(_ANNOTATION, sample)) or "!gaf-version" in sample.lower_text[:1000]


def read(file: TextFile) -> Table:
    file, options = file.unquoted(), file.options
    rows = _rows_like(_ANNOTATION, file.sample) or file.sample.body
    if rows and len(rows[0].cells) < 9:
        raise PysubaError(f"{file.sample.file}, line {rows[0].above + 1}: a GAF row has 15 or 17 cells.")
    first = next((row for row in file.sample.body if len(row.cells) >= 9), None)  # titles may stand above it
    codes = _EXPERIMENTAL.split() if options.evidence is None else options.evidence
    sql = file.store(
        file.layout(first.above + bool(options.header) if first else 0, _FIELDS),
        "io/readers/gaf",
        terms=file.db.create(f"{file.name}_terms", _located_terms(file)),
        id=identifier(_NAMESPACES[file.namespace(_NAMESPACES, default="id")]),
        codes=[choice("evidence", code, _CODES, file.sample.file) for code in codes],
        include=file.included(("colocalizes",)),
        organelles=sorted({location for name, location in options.locations if name in ORGANELLE_NAMES}),
        needs_location=bool(options.locations),
    )
    roles = {role: role for role in _ADDED[:3]}
    table = Table(
        sql,
        text_columns(*_ADDED, *_FIELDS),
        "gaf",
        roles=roles,
        left_out=LEFT_OUT,
        kind="publications",
        may_be_gold=True,
    )
    if unmapped := file.db.rows(render("io/readers/gaf_unmapped", table=sql)):
        terms = listing((f"{term} ({count:,})" for term, count in unmapped), most=10)
        advice = "" if options.ontology else ". To map child terms, set ontology to an OBO file such as go-basic.obo"
        table.notices.append(
            f"GO terms that lie in no location, with their rows ({len(unmapped):,} terms): {terms}{advice}"
        )
    return table


def is_compartments(sample: Sample) -> bool:
    return 2 * len(_rows_like(_SCORED_TERM, sample)) > len(sample.body)


def read_compartments(file: TextFile) -> Table:
    """Its files have no header. Each channel of evidence has columns of its own, and the integrated one has none."""
    if not (rows := _rows_like(_SCORED_TERM, file.sample)):
        raise file.mismatch("its rows do not have an id, a name, a GO id and its name, and then a confidence")
    first, cells = rows[0], rows[0].cells
    channel = ("z_score", "confidence", "url") if "://" in cells[-1] else ("origin", "evidence", "confidence")
    names = ("id", "name", "go_id", "term", *channel[4 - len(cells) :])
    sql = file.store(
        file.layout(first.above, names),
        "io/readers/compartments",
        terms=file.db.create(f"{file.name}_terms", _located_terms(file)),
        decimal_comma=file.sample.decimal_comma,
        gold=file.options.gold,
    )
    return Table(
        sql,
        text_columns(*names, "location") | {"score": "DOUBLE"},
        "compartments",
        roles={role: role for role in ("id", "location", "score")},
        score_range=(0, 1),
        left_out=LEFT_OUT,
        kind="probabilities",
        absent="ignore",
    )


def _rows_like(pattern: re.Pattern[str], sample: Sample) -> list[Row]:
    return [row for row in sample.body if pattern.match("\t".join(row.cells))] if "GO:" in sample.text else []


def _located_terms(file: TextFile) -> Sql:
    """A term is known by its id or by a location's own name. A part's name may mean more in GO, as "ribosome" does."""
    locations = [
        (key.lower(), location)
        for key, location in file.options.locations
        if (key.lower().startswith("go:") or key == location) and location != NO_LOCATION
    ]
    stanzas = _read_ontology(file, file.options.ontology) if file.options.ontology else None
    return render("io/readers/go_locations", stanzas=stanzas, locations=locations)


def _read_ontology(annotations: TextFile, ontology: Path) -> Sql:
    head, compressed = containers.first_block(ontology)
    if not re.search(rb"format-version:|\[Term\]", head):
        raise PysubaError(f"{ontology} is not an OBO file. Give GO's go-basic.obo, not the OWL or JSON.")
    with scratch() as folder:
        path = containers.unpack(ontology, folder / "unpacked") if compressed else ontology
        file = replace(annotations, name=f"{annotations.name}_obo", path=path, sample=Sample(ontology, ""))
        return file.store(file.lines(0), "io/readers/obo")
