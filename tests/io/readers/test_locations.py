"""The SUBA site's export, and GO annotations."""

import gzip

import pytest

from pysuba.errors import PysubaError
from pysuba.io.readers import workbooks
from pysuba.model.categories import PRESETS, Categories

EXPORT = """Protein Properties,Location Consensus,Location Predictors,,Annotators,Experiments,,
Gene,Location SUBAcon,Location TargetP 1.1 ,Location WoLF PSORT,Location TAIR10,Location GFP,Location Mass Spec,PPI
AT1G01010.1,plastid,plastid,"nucleus,cytosol",plastid:9,plastid:11;nucleus:in house,,AT1G01020.1::12;oops
AT1G01020.1,nucleus,,nucleus,,13,golgi:ISI:001,"AT1G01010.1:g,o,l,g,i:12;AT1G01030.1:golgi:14"
"""
TERMS = {  # number: name, and its other tags
    5737: ("cytoplasm", ""),
    5829: ("cytosol", "relationship: part_of GO:0005737 ! cytoplasm"),
    5739: ("mitochondrion", "relationship: part_of GO:0005737"),
    9536: ("plastid", "relationship: part_of GO:0005737"),
    9507: ("chloroplast", 'is_a: GO:0009536 {source="x"} ! plastid'),
    9570: ("chloroplast stroma", "alt_id: GO:0000001\nrelationship: part_of GO:0009507"),
    5840: ("ribosome", "relationship: part_of GO:0005737\nrelationship: has_part GO:0005829"),
    16528: ("sarcoplasm", "is_a: GO:0005737"),
    2: ("contact site", "relationship: part_of GO:0005739\nrelationship: part_of GO:0009570"),
    3: ("obsolete matrix", "is_obsolete: true\nreplaced_by: GO:0005739"),
    4: ("loop", "is_a: GO:0000004"),
}
OBO = "format-version: 1.2\n" + "".join(
    f"\n[Term]\nid: GO:{number:07}\nname: {name}\nnamespace: cellular_component\n{tags}\n"
    for number, (name, tags) in TERMS.items()
)
LOCATIONS = (("cytosol", "cytosol"), ("GO:0005737", "cytosol"), ("plastid", "plastid"), ("GO:0005739", "mitochondrion"))


def gaf(term, qualifier="located_in", evidence="IDA", aspect="C", id=None, type="protein"):
    cells = [
        "DB",
        id or f"P{term}",
        "ABC1",
        qualifier,
        f"GO:{term:07}",
        "DB:7|PMID:11",
        evidence,
        "",
        aspect,
        '"Big protein',
    ]
    return "\t".join([*cells, "YAL001C|abc", type, "taxon:1", "20200101", "DB", "", ""]) + "\n"


def test_a_suba_export_is_many_tables(read):
    export = read(EXPORT)
    kinds = {"gfp": "publications", "msms": "publications", "ppi": "interactions"}
    assert export.table.parts == {"targetp": "predictor", "wolf_psort": "predictor", **kinds}
    assert export.rows("id") == [("AT1G01010.1",), ("AT1G01020.1",)]
    assert read(EXPORT, part="TargetP").rows() == [("AT1G01010.1", "plastid"), ("AT1G01020.1", None)]
    assert read(EXPORT, part="msms").rows() == [("AT1G01020.1", "golgi", "ISI:001")]

    gfp, ppi = read(EXPORT, part="gfp"), read(EXPORT, part="ppi")
    assert gfp.rows("location", "paper") == [("plastid", "11"), ("nucleus", "in house")]
    assert ppi.rows() == [("AT1G01010.1", "AT1G01020.1", "12"), ("AT1G01020.1", "AT1G01030.1", "14")]
    assert (gfp.left_out, ppi.left_out) == ({"malformed cell": 1}, {"malformed cell": 2})
    assert 'AT1G01020.1 "13"' in gfp.table.notices[0]
    with pytest.raises(PysubaError, match='Did you mean "wolf_psort"'):
        read(EXPORT, part="wolfpsort")


def test_an_export_that_changed_is_read_afresh(read):
    read(EXPORT, part="targetp")
    assert read(EXPORT.replace("AT1G01010.1", "AT5G1"), part="targetp").rows("id")[0] == ("AT5G1",)


def test_the_published_export_is_parsed_once(read, shared, monkeypatch):
    path = shared / "arabidopsis/suba4-export.xlsx"
    export = read(path)
    monkeypatch.delattr(workbooks, "as_text")
    predictors = [part for part, kind in export.table.parts.items() if kind == "predictor"]
    assert len(predictors) == 22
    assert {len(read(path, part=part).rows()) for part in predictors} == {3060}
    assert [read(path, part=part).left_out for part in ("gfp", "msms", "ppi")] == [{}, {}, {"malformed cell": 8}]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_terms_map_to_their_nearest_located_ancestors(read, tmp_path, pack):
    (tmp_path / "go.obo").write_bytes(pack(OBO.encode()))
    text = "!gaf-version: 2.2\n" + "".join(map(gaf, [*TERMS, 1, 5840]))
    reading = read(text, ontology=tmp_path / "go.obo", locations=LOCATIONS)
    assert dict(reading.rows("id", "location")) == {
        **dict.fromkeys(["P5737", "P5829", "P16528"], "cytosol"),
        **dict.fromkeys(["P9536", "P9507", "P9570", "P1"], "plastid"),
        **dict.fromkeys(["P5739", "P3"], "mitochondrion"),
        "P2": "mitochondrion,plastid",
    }
    assert reading.left_out == {"unmapped GO term": 3}
    assert "GO:0005840 ribosome (2), GO:0000004 loop (1)" in reading.table.notices[0]


def test_a_nearer_location_hides_the_one_around_it(read, tmp_path):
    (tmp_path / "go.obo").write_text(OBO)
    reading = read(gaf(9570), ontology=tmp_path / "go.obo", locations=(*LOCATIONS, ("chloroplast", "chloroplast")))
    assert reading.rows("location") == [("chloroplast",)]


def test_annotations_that_say_nothing_are_counted(read):
    doubtful = [
        {"qualifier": "NOT|located_in"},
        {"qualifier": "colocalizes_with"},
        {"evidence": "IEA"},
        {"aspect": "P"},
    ]
    text = gaf(5739) + "!a comment\n" + gaf(9570) + "".join(gaf(5739, **cells) for cells in doubtful)
    reading = read(text, locations=LOCATIONS, namespace="synonym")
    assert reading.rows("id", "location", "paper") == [("YAL001C", "mitochondrion", "11")]
    reasons = ["NOT annotation", "colocalizes_with annotation", "evidence code IEA", "not a cellular component"]
    assert reading.left_out == dict.fromkeys([*reasons, "unmapped GO term"], 1)
    assert "set ontology" in reading.table.notices[0]
    assert len(read(text, locations=LOCATIONS, evidence=("iea", "IDA"), include=("colocalizes",)).rows()) == 3
    with pytest.raises(PysubaError, match='evidence = "IDAA"'):
        read(text, evidence=("IDAA",))


def located(members):
    return tuple(Categories(members).meanings.items())


def test_only_proteins_count(read):
    types = ["protein", "gene", "protein_coding_gene", "", "tRNA", "protein_complex", "snoRNA_gene"]
    reading = read("".join(gaf(5739, id=f"P{n}", type=type) for n, type in enumerate(types)), locations=LOCATIONS)
    assert (len(reading.rows()), reading.left_out) == (4, {"not a protein": 3})


def test_the_cytoplasm_gives_way_to_an_organelle_in_it(read):
    others = {"mito": gaf(5759, id="mito"), "nuclear": gaf(5634, id="nuclear"), "not": gaf(5739, "NOT", id="not")}
    text = "".join(gaf(5737, id=id) + row for id, row in others.items())
    rows = read(text, locations=located(PRESETS["animal"])).rows("id", "location")
    assert sorted(rows) == [
        ("mito", "mitochondrion"),
        ("not", "cytosol"),
        ("nuclear", "cytosol"),
        ("nuclear", "nucleus"),
    ]


def test_a_terms_id_follows_the_categories(read):
    assert read(gaf(9505), locations=located({"surface": ["cell wall"]})).rows("location") == [("cell wall",)]
    assert read(gaf(9505), locations=located(PRESETS["suba6"])).rows("location") == [("extracellular",)]


def test_a_name_that_is_broader_in_go_locates_nothing(read, tmp_path):
    (tmp_path / "go.obo").write_text(OBO)
    reading = read(gaf(5840), ontology=tmp_path / "go.obo", locations=located(PRESETS["suba6"]))
    assert reading.left_out == {"unmapped GO term": 1}


@pytest.mark.parametrize("channel", ["{}", "UniProtKB\tCURATED\t{}", "6.1\t{}\thttps://example.org/"])
def test_compartments(read, channel):
    terms = [
        ("0005739\tMitochondrion", 5),
        ("0005634\tNucleus", 2.5),
        ("0005737\tCytoplasm", 5),
        ("0016020\tMembrane", 4),
    ]
    text = "".join(f"ENSP01\tABC1\tGO:{term}\t{channel.format(stars)}\n" for term, stars in terms)
    reading = read(text, locations=located(PRESETS["animal"]))
    assert sorted(reading.rows("id", "location", "score")) == [
        ("ENSP01", "mitochondrion", 1),
        ("ENSP01", "nucleus", 0.5),
    ]
    assert reading.left_out == {"cytoplasm, which holds the organelles": 1, "unmapped GO term": 1}
    assert read(text, locations=located(PRESETS["animal"]), gold=True).rows("location") == [("mitochondrion",)]


def test_published_annotations(read, shared):
    path, ontology = shared / "formats/goa_yeast.gaf", shared / "formats/goslim_generic.obo"
    rows = [line.split("\t") for line in path.read_text().splitlines() if line[0] != "!"]
    reading = read(path, ontology=ontology, locations=(("nucleus", "nucleus"),))
    nuclear = ("GO:0005634", "GO:0005730")  # the slim has the nucleolus, but no other part of the nucleus used here
    expected = [(row[1],) for row in rows if row[4] in nuclear and row[6] == "IDA"]
    assert sorted(reading.rows("id")) == sorted(expected) != []
    assert sum(reading.left_out.values()) + len(expected) == len(rows)
    with pytest.raises(PysubaError, match="not an OBO file"):
        read(path, ontology=path)
