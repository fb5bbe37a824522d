"""STRING, PSI-MITAB, BioGRID, SIF and complexes."""

import csv
import gzip
import io
import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pysuba.errors import PysubaError

LINKS = "protein1 protein2 experimental combined_score\n3702.AT1G01010.1 3702.AT1G01020.2 0 900\n"
WEB = "#node1\tnode2\tnode1_string_id\tnode2_string_id\tcombined_score\nABC1\tXYZ2\t4932.YAL001C\t4932.YBR002W\t0.9\n"
BIOGRID = (
    "#BioGRID Interaction ID\tSystematic Name Interactor A\tSystematic Name Interactor B\t"
    "Official Symbol Interactor A\tOfficial Symbol Interactor B\tExperimental System\tExperimental System Type\t{}\n"
    "1\tYAL001C\tYBR002W\tABC1\tXYZ2\tTwo-hybrid\tphysical\t{}11\n"
    "2\tYAL001C\tYBR003W\tABC1\tXYZ3\tSynthetic Lethality\tgenetic\t-\n"
    "3\tYAL001C\tYBR004W\tABC1\tXYZ4\tProtein-RNA\tphysical\t-\n"
    "4\tYAL001C\t-\tABC1\tXYZ5\tPCA\tphysical\t-\n"
)


def mitab(width=42, **cells):
    """A line of MITAB. Cells are given by their number in the specification, as c12="..."."""
    usual = {
        "c1": "uniprotkb:P11111",
        "c2": "uniprotkb:P22222-2",
        "c3": "intact:EBI-1|entrez gene/locuslink:101",
        "c4": "entrezgene/locuslink:202",
        "c5": 'uniprotkb:ABC(gene name synonym)|uniprotkb:"ABC(1)"(gene name)',
        "c6": "uniprotkb:XYZ2(gene name)",
        "c8": '"Author (2001)"',
        "c9": "imex:IM-1|pubmed:11",
        "c12": 'psi-mi:"MI:0915"(physical association)',
        "c15": "author score:high|intact-miscore:0.56",
        "c36": "false",
    }
    return "\t".join((usual | cells).get(f"c{n}", "-") for n in range(1, width + 1)) + "\n"


def test_string_links(read):
    reading = read(LINKS)
    assert reading.rows("a", "b", "score", "experimental") == [("AT1G01010.1", "AT1G01020.2", "900", "0")]
    assert reading.table.score_range == (0, 1000)


def test_string_links_that_were_stripped_and_scaled_already(read):
    reading = read("protein1,protein2,combined_score\nAT1G01010.1,2A5D.1,0.9\nAT1G01010.1,AT1G01020.1,1\n")
    assert reading.rows("a", "b")[0] == ("AT1G01010.1", "2A5D.1")
    assert reading.table.score_range == (0, 1)


@pytest.mark.parametrize("header", ["#string_protein_id\talias\tsource", "## string_protein_id ## alias ## source ##"])
def test_string_aliases(read, header):
    reading = read(f'{header}\n4932.YAL001C\t"tau, 138 kDa\tSGD\n4932.YAL001C\t1.2.3\tEC\n')
    assert reading.rows("id", "alias") == [("YAL001C", '"tau, 138 kDa'), ("YAL001C", "1.2.3")]


def test_string_columns_may_be_rearranged(read):
    reading = read("Source,Alias,#String protein id,note\nSGD,TFC3,4932.YAL001C,x\n")
    assert reading.rows("id", "alias") == [("YAL001C", "TFC3")]


def test_string_web_export(read):
    assert read(WEB).rows("a", "b", "score") == [("ABC1", "XYZ2", "0.9")]
    assert read(WEB).table.score_range == (0, 1)
    assert read(WEB, namespace="STRING").rows("a", "b") == [("YAL001C", "YBR002W")]


@pytest.mark.parametrize("width", [15, 36, 42, 46, 54])
@pytest.mark.parametrize("has_header", [False, True])
def test_every_version_of_mitab(read, width, has_header):
    header = "#" + "\t".join(f"field {n}" for n in range(width)) + "\n"
    reading = read(header * has_header + mitab(width))
    assert reading.rows("a", "b", "paper", "score") == [("P11111", "P22222-2", "11", "0.56")]
    assert len(reading.table.columns) == width + 4


@pytest.mark.parametrize(
    ("namespace", "pair"),
    [("Entrez", ("101", "202")), ("gene name", ("ABC(1)", "XYZ2")), ("uniprot", ("P11111", "P22222-2"))],
)
def test_mitab_namespaces(read, namespace, pair):
    assert read(mitab(), namespace=namespace).rows("a", "b") == [pair]


def test_a_gene_name_is_not_an_accession(read):
    assert read(mitab(c1="intact:EBI-1"), namespace="uniprotkb").left_out == {"no uniprotkb identifier": 1}
    with pytest.raises(PysubaError, match=r'no identifier in "intakt"\. Did you mean "intact"'):
        read(mitab(), namespace="intakt")


@pytest.mark.parametrize(
    ("cells", "reason", "kind"),
    [
        ({"c36": "TRUE"}, "negative result", "negative"),
        ({"c12": 'psi-mi:"MI:0794"(synthetic)', "c21": 'psi-mi:"MI:0250"(gene)'}, "genetic interaction", "genetic"),
        ({"c12": 'psi-mi:"MI:2376"("dosage rescue (sensu biogrid)")'}, "genetic interaction", "genetic"),
        ({"c7": 'psi-mi:"MI:0254"(genetic interference)', "c12": "-"}, "genetic interaction", "genetic"),
        ({"c7": 'psi-mi:"MI:0441"(sga)', "c12": "-"}, "genetic interaction", "genetic"),
        ({"c12": 'psi-mi:"MI:2399"'}, "genetic interaction", "genetic"),
        (
            {"c7": 'psi-mi:"MI:0064"(interologs mapping)|MI:0087(text mining)'},
            "non-physical interaction",
            "nonphysical",
        ),
        ({"c2": "complex:abc"}, "complex node", "complex"),
        ({"c22": 'psi-mi:"MI:0328"(small molecule)'}, "not a protein", "nonprotein"),
        ({"c12": 'psi-mi:"MI:2286"(functional association)'}, "non-physical interaction", "nonphysical"),
    ],
)
def test_mitab_rows_that_are_not_physical_pairs(read, cells, reason, kind):
    text = mitab() + mitab(c9="pubmed:1|pubmed:2", **cells)
    assert read(text).left_out == {reason: 1}
    assert read(text, include=(kind,)).rows("paper") == [("11",), ("1",), ("2",)]


def test_one_experiment_among_predictions_keeps_a_row(read):
    assert read(mitab(c7='psi-mi:"MI:0064"(interologs mapping)|psi-mi:"MI:0018"(two hybrid)')).left_out == {}


@pytest.mark.parametrize(
    ("cell", "papers"),
    [("pubmed:12|pubmed:DIP-1S", ["12"]), ("pubmed:DIP-1S", [None]), ("pubmed:DIP-1S|doi:10.1/x", ["doi:10.1/x"])],
)
def test_dips_own_ids_are_no_papers(read, cell, papers):
    assert [paper for (paper,) in read(mitab(c9=cell)).rows("paper")] == papers


def test_quoted_names_and_escaped_quotes(read):
    names = {"c5": r'uniprotkb:"5\"-end|x"(gene name)', "c6": r'"uniprotkb":"B\""("gene name")', "c8": r'"A \"B\""'}
    assert read(mitab(**names), namespace="gene name").rows("a", "b") == [('5"-end|x', 'B"')]
    assert read(mitab(c1='"uniprot/swiss-prot":"P11111"')).rows("a") == [("P11111",)]


def test_an_alias_is_no_entrez_id(read):
    named = "entrez gene/locuslink:14-3-3|entrez gene/locuslink:ABC1"
    text = mitab(c3=f"{named}|entrez gene/locuslink:101") + mitab(c3=named, c5="entrez gene/locuslink:42")
    reading = read(text, namespace="entrez")
    assert (reading.rows("a"), reading.left_out) == ([("101",)], {"no entrez identifier": 1})


def of_taxa(*pairs):
    """MITAB rows whose first interactors are numbered from 0."""
    return "".join(mitab(c1=f"db:{n}", c10=a, c11=b) for n, (a, b) in enumerate(pairs))


def test_other_species_are_left_out(read):
    yeast, strain, human = "taxid:4932(yeast)", "taxid:559292", "taxid:9606(human)|taxid:9606(Homo sapiens)"
    text = of_taxa((yeast, strain), (strain, "-"), ("-", "taxid:-1(in vitro)"), (yeast, human), (human, human))
    assert read(text).rows("a") == read(text, organism=559292).rows("a") == [("0",), ("1",), ("2",)]
    assert read(text).left_out == {"another organism": 2}
    assert read(text, organism=9606).rows("a") == [("2",), ("4",)]
    assert read(text, include=("interspecies",)).left_out == {}
    with pytest.raises(PysubaError, match=r"no row of organism = 10090\. Its taxa are 4932 \(3 rows\), 9606"):
        read(text, organism=10090)


def test_strains_are_known_by_their_names(read):
    species, strain = "taxid:5811(Toxoplasma gondii)", 'taxid:508771("Toxoplasma gondii (strain ME49)")'
    assert read(of_taxa((species, strain), (strain, strain)), organism=508771).left_out == {}


def test_a_tie_between_species_is_not_guessed(read):
    with pytest.raises(PysubaError, match="no main species"):
        read(of_taxa(("taxid:9606", "taxid:9606"), ("taxid:10090", "taxid:10090")))


@pytest.mark.parametrize("taxon", ["Organism ID Interactor", "Organism Interactor"], ids=["tab3", "tab2"])
def test_other_species_in_biogrid(read, taxon):
    taxa = ["9606\t9606", "9606\t-", "10090\t10090", "9606\t559292"]
    text = BIOGRID.splitlines()[0].format(f"{taxon} A\t{taxon} B\n")
    text += "".join(f"1\t-\t-\tA{n}\tB\tPCA\tphysical\t{pair}\n" for n, pair in enumerate(taxa))
    assert (read(text).rows("a"), read(text).left_out) == ([("A0",), ("A1",)], {"another organism": 2})


def test_mitab_saved_by_a_spreadsheet(read):
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerow(mitab().strip().split("\t"))
    assert read(text.getvalue(), namespace="gene name").rows("a", "b") == [("ABC(1)", "XYZ2")]


@pytest.mark.parametrize("paper", [("Pubmed ID", ""), ("Publication Source", "PUBMED:")], ids=["tab2", "tab3"])
def test_biogrid(read, paper):
    reading = read(BIOGRID.format(*paper))
    assert reading.rows("a", "b", "paper") == [("YAL001C", "YBR002W", "11")]
    assert reading.left_out == {"genetic interaction": 1, "not a protein": 1, "no systematic identifier": 1}
    chosen = read(BIOGRID.format(*paper), namespace="symbol", include=("genetic",))
    assert chosen.rows("b") == [("XYZ2",), ("XYZ3",), ("XYZ5",)]


def test_sif(read):
    text = "P1 pp P2  P3\nP1 pd P4\nP5\nP2 pp P3\nP2 gl P4\n"
    assert read(text).rows("a", "b") == [("P1", "P2"), ("P1", "P3"), ("P2", "P3")]
    assert read(text).left_out == {"edge type pd": 1, "no partner": 1, "genetic interaction": 1}
    assert read(text, include=("pd", "genetic")).left_out == {"no partner": 1}
    assert read("source\tinteraction\ttarget\nbig P1\tinteracts with\tP2\n").rows("a", "b") == [("big P1", "P2")]
    assert read("P1 xx P2\n", name="net.sif").left_out == {"edge type xx": 1}


IDS = st.from_regex(r"Y[A-P][LR][0-9]{3}[WC](-A)?", fullmatch=True)


@settings(max_examples=40)
@given(st.lists(st.lists(IDS, min_size=1, max_size=9), min_size=1, max_size=6), st.sampled_from(["\t", " ", ",", ", "]))
def test_complexes_one_a_line(read, complexes, separator):
    complexes = [["YAL001C", "YAL002C", "YAL003C"], ["YBL001C", "YBL002C"], ["YCL001C"] * 4, *complexes]
    expected = [(id, str(number)) for number, members in enumerate(complexes, 1) for id in members]
    text = "".join(separator.join(members) + "\n" for members in complexes)
    assert read(text).rows("id", "complex") == expected


@pytest.mark.parametrize(
    ("name", "label"),
    [("named.txt", "{}\t"), ("named.csv", '"{}, core",'), ("sets.gmt", "{}\tna\t"), ("SETS.GMT", "{}\t\t")],
)
@pytest.mark.parametrize("names", [["Arp2/3 protein complex", "CCT", "exosome"], ["CPX-1", "CCT ring", "TRAPP II"]])
def test_a_complexs_name_is_no_title_and_no_member(read, name, label, names):
    complexes = [["ARP2", "ARP3", "ARC40"], ["CCT2", "TCP1"], ["RRP4", "RRP6", "DIS3", "CSL4", "SKI6"]]
    lines = [label.format(title) + label[-1].join(members) for title, members in zip(names, complexes, strict=True)]
    expected = [(id, str(number)) for number, members in enumerate(complexes, 1) for id in members]
    assert read("\n".join(lines), name=name).rows("id", "complex") == expected


@pytest.mark.parametrize(
    "text",
    [
        "P1 P2 P3\nP4 P5 P6\nP7 P8 P9\n",
        "CDK1,CCNB1,CKS2,WEE1\nTP53,MDM2,EP300,ATM\n",
        "Q9BZK7\tP12345\tO00001\n" * 9 + "P11111\tP22222\n",
        "CPX-1 YAL001C YAL002C YBR003W\nCPX-2 YAL004C YAL005C YBR006W\n",
    ],
)
def test_complexes_of_one_length_are_not_taken_for_pairs(read, text):
    with pytest.raises(PysubaError, match='format = "complexes"'):
        read(text)
    assert read(text, format="complexes").rows("complex")[:3] == [("1",)] * 3
    assert read(text, format="table").table.headerless


@pytest.mark.parametrize(
    "text",
    [
        "CDK1 CCNB1 Y2H\nTP53 MDM2 Y2H\nEGFR GRB2 Y2H\n",
        "YAL001C YBR002W TFC3 ABC1\nYAL002C YBR003W VPS8 COQ1\n",
        "1017 7157 16429126\n1956 2885 10688190\n",
    ],
)
def test_pairs_may_have_further_columns(read, text):
    assert read(text).table.format == "spaces"


@pytest.mark.parametrize("text", ["P1 P2 0.5\nP2 P3\n", "P1\tnucleus\tplastid\nP2\tnucleus\n", "11 12 1\n12 13\n"])
def test_short_rows_do_not_make_complexes(read, text):
    assert read(text).table.format != "complexes"


@pytest.mark.parametrize(
    ("name", "format", "usable", "left_out"),
    [
        ("formats/19696444_27.txt", "mitab", 13, {"not a protein": 2}),
        ("formats/BIOGRID-ORGANISM-Bos_taurus-3.1.74.mitab", "mitab", 94, {}),
        ("formats/intact_negative.mitab27.txt", "mitab", 0, {"negative result": 299}),
        ("formats/biogrid.tab3.txt", "biogrid", 22, {"genetic interaction": 26, "not a protein": 2}),
        ("formats/galFiltered.sif", "sif", 251, {"edge type pd": 108}),
    ],
)
def test_published_interactions(read, shared, name, format, usable, left_out):
    reading = read(shared / name, include=() if format == "sif" else ("interspecies",))
    assert (reading.table.format, len(reading.rows("a")), reading.left_out) == (format, usable, left_out)


def test_published_irefindex(read, shared):
    path = shared / "formats/4932.mitab.08-28-2023.txt.zip"
    with zipfile.ZipFile(path) as archive:
        rows = [line.split("\t") for line in archive.read(archive.namelist()[0]).decode().splitlines()[1:]]
    physical = [row for row in rows if "complex:" not in row[0] + row[1] and "genetic" not in row[6]]
    foreign = re.compile(r"taxid:(9606|10090|562|83333)\b")
    physical = [row for row in physical if not foreign.search(row[9] + row[10])]
    assert any(len({"4932", "559292"} & set(re.findall(r"\d+", " ".join(row[9:11])))) == 2 for row in physical)
    reading = read(path)
    assert reading.left_out["complex node"] == 3553
    assert set(reading.rows("a", "b")) == {(row[0].split(":")[1], row[1].split(":")[1]) for row in physical}


def test_published_string(read, shared):
    path = shared / "yeast/4932.protein.physical.links.v12.0.txt.gz"
    lines = gzip.decompress(path.read_bytes()).decode().replace("4932.", "").splitlines()[1:]
    assert read(path).rows() == [tuple(line.split()) for line in lines]
    assert read(shared / "formats/web_13col.tsv").table.score_range == (0, 1)
    assert read(shared / "formats/9606.protein.links.full.v11.0.txt.gz").table.score_range == (0, 1000)


def test_published_complexes(read, shared):
    assert len(set(read(shared / "yeast/CYC2008_complex.tab.txt").rows("Complex"))) == 408
    path = shared / "yeast/mips_complexes.txt"
    assert [id for (id,) in read(path).rows("id")] == path.read_text().split()
