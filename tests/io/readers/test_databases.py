"""UniProt, the Atlas, HGNC, catalogues of complexes, purifications' scores and orthologues. The texts are synthetic."""

import pytest

import pysuba
from pysuba.errors import PysubaError
from pysuba.model.categories import PRESETS, Categories
from tests.worlds import source

UNIPROT = (
    "Entry\tEntry Name\tGene Names\tSubcellular location [CC]\n"
    "P00001\tA_HUMAN\tABC1 ORF7\tSUBCELLULAR LOCATION: Cytoplasm, cytoskeleton {ECO:0000269|PubMed:11, "
    "ECO:0000269|PubMed:12}. Golgi apparatus membrane {ECO:0000250|UniProtKB:Q1.2}; "
    "Lipid-anchor {ECO:0000269|PubMed:13}. "
    "Note=Never in the nucleus. Mitochondrion, perhaps. {ECO:0000269|PubMed:14}.; "
    "SUBCELLULAR LOCATION: [Isoform 2.1]: Secreted.\n"
    "P00002\tB_HUMAN\t\tSUBCELLULAR LOCATION: Membrane {ECO:0000255}; Multi-pass membrane protein.\n"
    "P00003\tC_HUMAN\t\t\n"
)
ATLAS = (
    "Gene\tGene name\tReliability\tMain location\tAdditional location\tExtracellular location\n"
    "ENSG01\tABC1\tSupported\tNucleoplasm;Vesicles\tCytosol\tPredicted to be secreted\n"
    "ENSG02\tXYZ2\tUncertain\tMitochondria\t\t\n"
)
PORTAL = (
    "#Complex ac\tRecommended name\tIdentifiers (and stoichiometry) of molecules in complex\n"
    "CPX-1\tcore\tP1(2)|[P2,P3](1)|CHEBI:29105(0)\nCPX-2\twhole\tCPX-1(1)|P4-PRO_01(1)|CPX-9(1)\n"
)


def test_uniprot_comments(read):
    skeleton = [("P00001", "Cytoplasm > cytoskeleton", paper) for paper in ("11", "12")]
    inferred = [("P00001", "Golgi apparatus membrane", None), ("P00001", "Secreted", None)]
    nowhere = [("P00002", None, None), ("P00003", None, None)]
    assert read(UNIPROT).rows("id", "location", "paper") == skeleton + inferred + nowhere
    assert read(UNIPROT).rows("alias")[0] == ("ABC1|A_HUMAN|ORF7|P00001",)
    assert read(UNIPROT, gold=True).rows("id", "location", "paper") == skeleton
    assert read(UNIPROT, gold=True, include=("inferred",)).left_out == {}
    assert read(UNIPROT, evidence=("eco:0000250",)).rows("id", "location", "paper") == inferred[:1]
    with pytest.raises(PysubaError, match="Give codes like ECO:0000269"):
        read(UNIPROT, evidence=("IDA",))


def test_one_uniprot_file_is_stricter_as_gold_than_as_the_universe(tmp_path):
    path = tmp_path / "uniprot.tsv"
    path.write_text(UNIPROT + "P00004\tD_HUMAN\t\tSUBCELLULAR LOCATION: Secreted {ECO:0000269|PubMed:15}.\n")
    model = {
        "task": "location",
        "categories": {"inside": ["cytoskeleton"], "outside": ["extracellular"]},
        "gold": {"file": path},
        "universe": {"file": path},
        "sources": {"tool": source("multilabel", "id location", ("P00001", "extracellular"))},
    }
    with pysuba.open(model) as study:
        result = study.run("naive")
        assert len(result.calls.df()) == 4
        assert "no evidence code ECO:0000269: 4" in result.summary.df().set_index("source").loc["[gold]"].tolist()


def test_the_atlas(read):
    seen = "Nucleoplasm;Vesicles;Cytosol"
    assert read(ATLAS).rows("id", "location") == [
        ("ENSG01", f"{seen};Predicted to be secreted"),
        ("ENSG02", "Mitochondria"),
    ]
    assert read(ATLAS, gold=True).rows("location") == [(seen,)]
    assert len(read(ATLAS, gold=True, include=("uncertain",)).rows()) == 2


@pytest.mark.parametrize(
    "text", [ATLAS.replace("Gene name", "location"), "Entry,Entry name,gene\nP00001,A_HUMAN,ABC1\n"]
)
def test_a_table_with_its_users_own_roles_is_a_plain_table(read, text):
    assert (read(text).table.kind, read(text).table.roles) == (None, {})


def test_complexes_within_complexes(read):
    reading = read(PORTAL)
    core = ["P1", "P2", "P3"]
    assert reading.rows("complex", "id") == [("CPX-1", id) for id in core] + [
        ("CPX-2", id) for id in [*core, "P4-PRO_01"]
    ]
    assert reading.left_out == {"not a protein": 2, "a complex that the file lacks": 1}


@pytest.mark.parametrize(("bait", "prey"), [("ABC1", "XYZ2"), ("P00001", "P00002")])
def test_saints_preys_go_by_the_same_names_as_its_baits(read, bait, prey):
    text = f"Bait\tPrey\tPreyGene\tAvgP\tSaintScore\n{bait}\tP00001\tABC1\t0.9\t1\n{bait}\tP00002\tXYZ2\t0.4\t0.5\n"
    assert read(text).rows("a", "b", "score") == [(bait, bait, "1"), (bait, prey, "0.5")]


@pytest.mark.parametrize(
    ("format", "text", "row"),
    [
        (
            "hgnc",
            'hgnc_id\tsymbol\tstatus\tlocation\tprev_symbol\tuniprot_ids\nHGNC:1\tABC1\tApproved\t1q\t"A|B"\tP00001\n'
            "HGNC:2\tOLD~withdrawn\tEntry Withdrawn\t\t\t\n",
            {"id": "ABC1", "alias": ("HGNC:1", "A|B", "P00001")},
        ),
        (
            "hgnc",
            "HGNC ID\tApproved symbol\tPrevious symbols\tUniProt ID(supplied by UniProt)\nHGNC:1\tABC1\tA, B\tP00001\n",
            {"id": "ABC1", "alias": ("HGNC:1", "A, B", "P00001")},
        ),
        ("from-to", "From\tTo\nABC1\tP00001\n", {"id": "ABC1", "alias": ("P00001",)}),
        ("uniprot-ids", "From\tEntry\tEntry Name\nABC1\tP00001\tA_HUMAN\n", {"id": "ABC1", "alias": "A_HUMAN|P00001"}),
        (
            "idmapping",
            "P00001\tUniProtKB-ID\tA_HUMAN\nP00001\tNCBI_TaxID\t9606\nP00001\tBioGRID\t101\n",
            {"id": "P00001", "alias": ("A_HUMAN",)},
        ),
        (
            "idmapping-selected",
            "P00001\tA_HUMAN\t7\tNP_1.1; NP_2.1\t8\t\tGO:1\tUniRef100_P00001" + "\t" * 11 + "ENSG1\tENST1\tENSP1\t9\n",
            {"id": "P00001", "alias": ("A_HUMAN", "7", "NP_1.1; NP_2.1", "ENSG1", "ENST1", "ENSP1")},
        ),
        (
            "corum",
            "ComplexID\tComplexName\tsubunits(UniProt IDs)\tPubMed ID\n1\tcore\tP1;P2\t11\n2\tlost\tNone\t12\n",
            {"id": "P1;P2", "complex": "1", "paper": "11"},
        ),
        (
            "corum",
            'complex_id\tpmid\tcomment\tsubunits_uniprot_id\n1\t11\t"two\nlines"\tP1;P2\n',
            {"id": "P1;P2", "complex": "1", "paper": "11"},
        ),
        ("corum", "ComplexID,subunits.UniProt.IDs.\n1,P1;P2\n", {"id": "P1;P2", "complex": "1"}),
        ("mist", "Bait\tPrey\tSpecificity\tMIST\nA\tP00001\t1\t0.5\n", {"a": "A", "b": "P00001", "score": "0.5"}),
        (
            "biomart",
            "Gene stable ID,Human paralogue gene stable ID,Mouse gene stable ID\nENSG1,ENSG2,ENSMUSG1\n",
            {"id": "ENSG1", "orthologue": "ENSMUSG1"},
        ),
        ("orthofinder", "Orthogroup\tRice\tCress\nOG01\tR1, R2\tC1\n", {"id": "R1, R2", "orthologue": "C1"}),
        (
            "orthofinder",
            "Orthogroup\tSpecies\tRice\tOrthologs\nOG01\tCress\tR1\tC1\n",
            {"id": "R1", "orthologue": "C1"},
        ),
        (
            "orthologues",
            "rice\tcress\nOs01g0100100\tAT1G01010|AT2G01010\n",
            {"id": "Os01g0100100", "orthologue": "AT1G01010|AT2G01010"},
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_roles(read, format, text, row):
    reading = read(text)
    assert reading.table.format == format
    assert reading.table.roles.keys() == row.keys()
    for role, columns in reading.table.roles.items():
        assert (
            reading.rows(*columns) == [row[role]] if isinstance(columns, list) else reading.rows(role) == [(row[role],)]
        )


@pytest.mark.parametrize(
    "text",
    [
        "Orthogroup\tRice\tCress\tMaize\nOG01\tR1\tC1\tM1\n",
        "Gene stable ID,Rat gene stable ID,Cat gene stable ID\n1,2,3\n",
    ],
)
def test_one_of_several_species_is_not_guessed(read, text):
    assert "orthologue" not in read(text).table.roles


@pytest.mark.parametrize("text", ["AT1G01010\tAT2G01010\nAT1G01020\tAT3G01010\n", "From\tTo\nP00001\tP00002\n"])
def test_an_edge_list_is_no_mapping(read, text):
    assert read(text).table.kind is None


@pytest.mark.parametrize("name", ["human/subcellular_location.tsv.gz", "formats/uniprot-locations.tsv.gz"])
def test_every_published_location_is_known(read, shared, name):
    places = Categories(PRESETS["animal"])
    cells = {cell for (cell,) in read(shared / name).rows("location") if cell}
    assert len(cells) > 50
    assert [cell for cell in cells if not places.masks(cell, {})] == []


@pytest.mark.parametrize(
    ("name", "format", "usable"),
    [
        ("human/hgnc_complete_set.txt.gz", "hgnc", 41562),
        ("human/allComplexes.txt.gz", "corum", 4263),
        ("formats/mist.txt", "mist", 299),
        ("formats/rice-to-arabidopsis.txt.gz", "orthologues", 21898),
        ("formats/orthofinder.tsv", "orthofinder", 365),
    ],
)
def test_published_tables(read, shared, name, format, usable):
    reading = read(shared / name, mentions="")
    assert (reading.table.format, len(reading.rows("a" if format == "mist" else "id"))) == (format, usable)
