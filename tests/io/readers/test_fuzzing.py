"""Whatever the bytes, a reader gives a table that can be selected from, or a clear refusal."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pysuba.errors import PysubaError
from pysuba.io.readers import FORMATS
from tests.io.readers.test_databases import PORTAL, UNIPROT
from tests.io.readers.test_delimited import CLEAN
from tests.io.readers.test_locations import EXPORT, LOCATIONS, OBO, gaf
from tests.io.readers.test_networks import BIOGRID, LINKS, WEB, mitab
from tests.io.readers.test_predictors import SCORED, TOPOLOGIES

SEEDS = {
    "table": CLEAN,
    "string": LINKS,
    "string-web": WEB,
    "string-aliases": "#string_protein_id\talias\tsource\n1.A\tB\tC\n",
    "biogrid": BIOGRID.format("Pubmed ID", ""),
    "mitab": mitab() * 2,
    "gaf": gaf(5739) * 2,
    "suba": EXPORT,
    "sif": "P1 pp P2 P3\nP4 pd P5\n",
    "complexes": "P1 P2 P3\nP4 P5\nP6 P7 P8 P9\n",
    **{name: SCORED[name][0] for name in ("targetp", "localizer", "wolfpsort", "mulocdeep")},
    "phobius": TOPOLOGIES["phobius"],
    "uniprot": UNIPROT,
    "complex-portal": PORTAL,
    "compartments": "P1\tA\tGO:0005739\tMitochondrion\t5\n" * 2,
}
PIECES = st.sampled_from([*"\t\n\r\"',; #!|:(-.0a\\\0\x1f\x0c\x85\u2028\ufeff", "", "id", "\r\n", "```"]).map(
    str.encode
)
EDITS = st.lists(
    st.tuples(st.integers(0, 500), st.sampled_from([0, 0, 1, 9, 999]), PIECES | st.binary(max_size=2)), max_size=6
)


def damaged(text, edits):
    content = bytearray(text.encode())
    for position, removed, inserted in edits:
        position %= len(content) + 1
        content[position : position + removed] = inserted
    return bytes(content)


@pytest.mark.parametrize("format", SEEDS)
@settings(max_examples=40)
@given(edits=EDITS, forced=st.booleans(), other=st.none() | st.sampled_from(FORMATS), header=st.none() | st.booleans())
def test_damaged_files(read, format, edits, forced, other, header):
    chosen = format if forced else other
    with suppress(PysubaError):
        part = "ppi" if chosen == "suba" else None
        read(damaged(SEEDS[format], edits), format=chosen, header=header, part=part).rows()


@settings(max_examples=25)
@given(edits=EDITS)
def test_damaged_ontologies(read, tmp_path_factory, edits):
    ontology = tmp_path_factory.getbasetemp() / "damaged.obo"
    ontology.write_bytes(damaged(OBO, edits))
    with suppress(PysubaError):
        assert read(gaf(5739), ontology=ontology, locations=LOCATIONS).rows("id") == [("P5739",)]
