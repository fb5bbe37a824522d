"""Plain tables: an untidy file reads like a clean one, and a doubtful one is refused with the line."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pysuba.errors import PysubaError
from pysuba.model.roles import find_column

CLEAN = "locus\tlocation\tscore\nAT1G01010\tplasma membrane\t0.5\n0012\tnucleus\t1\n1E5\t\t0.25\n"
ROWS = [("AT1G01010", "plasma membrane", "0.5"), ("0012", "nucleus", "1"), ("1E5", None, "0.25")]
EDGES = "".join(f"YAL{n:03}C\tYBR{n:03}W\t0.{n}\n" for n in range(1, 6001))  # longer than the first block

UNTIDY = {
    "clean": CLEAN,
    "commas": CLEAN.replace("\t", ","),
    "commas and spaces": CLEAN.replace("\t", ", "),
    "semicolons": CLEAN.replace("\t", ";"),
    "bom": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "stray spaces": CLEAN.replace("\t", " \t ").replace("\n", " \n"),
    "no-break spaces": CLEAN.replace("\t", "\xa0\t"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n  \n\t\t\n"),
    "trailing separators": CLEAN.replace("\n", "\t\n"),
    "title": "Table S1. Protein locations\n\n" + CLEAN,
    "title with other line ends": "Table S1\n\n" + CLEAN.replace("\n", "\r\n"),
    "padded title": "Protein,,\n,,\n" + CLEAN.replace("\t", ","),
    "export details": "Exported:\t2024-01-02\nRows:\t3\n" + CLEAN,
    "group names": "Protein\tPrediction\t\n" + CLEAN,
    "comments": "# made by hand\n#\n" + CLEAN + "# the end\n",
    "commented header": "# made by hand\n#" + CLEAN,
    "code fence": f"```tsv\n{CLEAN}```\n",
    "quoted": "".join('"' + line.replace("\t", '","') + '"\n' for line in CLEAN.splitlines()),
}


@pytest.mark.parametrize("text", UNTIDY.values(), ids=UNTIDY)
def test_untidy_files_read_like_a_clean_one(read, text):
    reading = read(text)
    assert reading.table.columns == dict.fromkeys(["locus", "location", "score"], "VARCHAR")
    assert reading.rows() == ROWS


def test_skipped_titles_are_named(read):
    assert read(UNTIDY["title"]).table.notices == ['skipped above the table: "Table S1. Protein locations"']


@pytest.mark.parametrize(
    "text",
    [
        "YAL001C YBR123C 0.5\nYAL002W YBR001C 1\n",
        "YAL001C,YBR123C\nYAL002W,YBR001C\n",
        "YAL001C\tYBR123C\tNA\nYAL002W\tYBR001C\t0.5\n",
        "YAL001C\tYBR123C\nYAL002W\tYBR001C\t0.5\nYAL003W\tYBR002C\t0.7\n",
        "A B 0.5\nC D 0.7\n",
        "A\tB\nB\tC\n",
        "gene1,gene2\ngene3,gene4\n",
        "protein1\tprotein2\t0.5\nprotein3\tprotein4\t0.1\n",
        "EGFR\tKRAS\nTP53\tMDM2\nBRCA1\tBARD1\n",
        "Actb\nTrp53\nGapdh\n",
        "852343\t856470\n856155\t854567\n",
        "at1g01010\nAT1G01020\n",
        "AT1G01010\tperoxisome\nAT1G01020\tnucleus\n",
        "AT1G01010\tplasma membrane\nAT1G01020\tnucleus,cytosol\n",
        "AT1G01010\tkinase\nAT1G01020\tprotein\nAT1G01030\tcomplex\n",
        "AT1G01010\nAT1G01020\tnucleus\nAT1G01030\tplastid\n",
        "P1 nucleus,cytosol\nP2 plastid\nP3 nucleus,plastid\n",
        "AT1G01010\n",
        "#YAL001C\tYBR123C\nYAL002C\tYBR124C\n",
        "# gene list\nAT1G01010\nAT1G01020\n",
    ],
)
def test_a_headerless_file_keeps_its_first_row(read, text):
    reading = read(text)
    assert reading.table.headerless
    assert len(reading.rows()) == len([line for line in text.splitlines() if line[0] != "#"])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("left\tright\tstrength\nYAL001C\tYBR123C\t0.5\n", ["left", "right", "strength"]),
        ("PROTEIN_U,PROTEIN_V\nTP53,MDM2\nEGFR,KRAS\n", ["PROTEIN_U", "PROTEIN_V"]),
        ("bait prey\nActb Gapdh\n", ["bait", "prey"]),
        ("ID1\tID2\nTP53\tMDM2\n", ["ID1", "ID2"]),
        ("thing\twhere\nAT1G01010\tnucleus\n", ["thing", "where"]),
        ("Gene ID\nAT1G01010\nAT1G01020\n", ["Gene ID"]),
        ("My favourite genes\n\nlocus\nAT1G01010\nAT1G01020\n", ["locus"]),
        ("A network\n\nleft,right,strength\nYAL001C,YBR123C,0.5\n", ["left", "right", "strength"]),
        ("Gene and location list\na b score\nP1 P2 0.5\n", ["a", "b", "score"]),
        ("#left\tright\nYAL001C\tYBR123C\n", ["left", "right"]),
        ('"left" "right"\n"1" "TP53" "MDM2"\n"2" "EGFR" "KRAS"\n', ["column1", "left", "right"]),
        ("a\tb\nA\tB\n", ["a", "b"]),
        (",gene,score,Score\n0,TP53,0.5,1\n", ["column1", "gene", "score", "Score_2"]),
        ("id,location\nP1,nucleus;cytosol;golgi\n", ["id", "location"]),
        ("id;location\nP1;nucleus,cytosol,golgi\n", ["id", "location"]),
        ("id\tlocation\tnote\nP1\nP2\nP3\n", ["id", "location", "note"]),
        ("id\tlocation\n", ["id", "location"]),
    ],
)
def test_a_header_is_never_taken_for_data(read, text, names):
    reading = read(text)
    assert list(reading.table.columns) == names
    assert not reading.table.headerless


@pytest.mark.parametrize("text", ["A\tB\nC\tD\n", "TAIR\nAT1G01010\nAT1G01020\n", "P1,P2\nP12345,Q67890\n"])
def test_a_doubtful_first_row_needs_the_header_option(read, text):
    with pytest.raises(PysubaError, match=r"line 1: .*header = true or header = false"):
        read(text)
    assert len(read(text, header=False).rows()) == len(read(text, header=True).rows()) + 1 == text.count("\n")


def test_columns_that_the_model_names_mark_the_header(read):
    assert list(read("TAIR\nAT1G01010\n", expected=("tair",)).table.columns) == ["TAIR"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("P1;P2;0,5\nP2;P3;0,25\n", True),
        ("P1\tP2\t0,5\n", True),
        ("P1 P2 0,5\nP2 P3 0,25\n", True),
        ('P1,P2,"0,5"\n', True),
        ("P1,0,5\n", False),
        ("P1\tP2\t1,234\n", False),
    ],
)
def test_decimal_commas(read, text, expected):
    table = read(text).table
    assert (table.decimal_comma, len(table.columns)) == (expected, 3)


@pytest.mark.parametrize("last", ["P1  P2   0.5", " P1 P2 0.5 ", "P1\tP2\t0.5", "P1 P2\t0.5"])
def test_uneven_spaces_shift_nothing(read, last):
    rows = read(EDGES.replace("\t", " ") + last + "\nP3  P4\n").rows()
    assert (len(rows), rows[-2:]) == (6002, [("P1", "P2", "0.5"), ("P3", "P4", None)])


def test_quotes_that_are_text_and_line_breaks_in_cells(read):
    text = 'id\tnote\nP1\t"Big" protein\nP2\t5" long\nP3\t"two\nlines"\n'
    assert read(text).rows("note") == [('"Big" protein',), ('5" long',), ("two\nlines",)]


@pytest.mark.parametrize("start", ["", EDGES], ids=["early", "late"])
@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"P1\tP2\t0.5\textra\n", "more cells"),
        (b'P1\t"P2\t0.5\nP3\tP4\t0.5\n', "quote"),
        (b'P1\t"P2\t0.5\nP3\tP4\t0.5\nP5\tP6"\t0.5\n', "quote"),
        (b"P1\tcaf\xe9\t0.5\n", "not UTF-8"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(read, start, line, message):
    start = "A title\n\na\tb\tscore\nP8\tP9\t0.1\n\n" + start
    number = start.count("\n") + 1
    with pytest.raises(PysubaError, match=f"input.txt, line {number}: .*{message}"):
        read(start.encode() + line + b"P7\tP8\t0.1\n")


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "no rows"),
        (CLEAN.encode("utf-16"), {}, "Save it as UTF-8"),
        (CLEAN + 'P1\t"x\t1\nP2\ty"\t1', {}, "line 5: a quote"),
        ("left,right\nYAL001C,YBR123C,0.5\nYAL002C,YBR124C,0.5\n", {}, "line 2: this row has more cells"),
        (CLEAN, {"format": "mitabs"}, 'Did you mean "mitab"'),
        (CLEAN, {"format": "string"}, "no header with"),
        (CLEAN, {"format": "parquet"}, "as Parquet"),
        (CLEAN, {"format": "xlsx"}, "as a workbook"),
        (CLEAN, {"namespace": "entrez"}, "no use for namespace"),
        ("P1 P2 0.5\nP2 P3 0.5\nP3 P 4 0.5\n", {}, "line 3: this row has more cells"),
    ],
)
def test_refusals(read, content, options, message):
    with pytest.raises(PysubaError, match=message):
        read(content, **options)


def test_a_roles_own_name_wins():
    assert find_column("id", ["Locus", " ID "]) == " ID "
    assert find_column("paper", ["gene", "PubMed ID"]) == "PubMed ID"
    assert find_column("score", ["gene"]) is None


CELLS = st.text("aZ09 .,;\t'\"\\é焦-", max_size=8).map(str.strip).filter(lambda cell: '"' not in cell[:1])


@settings(max_examples=120)
@given(
    notes=st.lists(st.tuples(CELLS, CELLS), max_size=6),
    separator=st.sampled_from("\t,;"),
    line_end=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    title=st.sampled_from(["", "\ufeff", "Table S2, as published\n\n"]),
)
def test_whatever_a_csv_writer_writes_is_read_back(read, notes, separator, line_end, quoting, title):
    rows = [(f"AT1G{n:05}", *cells) for n, cells in enumerate(notes)]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end, quoting=quoting).writerows(
        [("locus", "note", "other note"), *rows]
    )
    assert read(title + text.getvalue()).rows() == [tuple(cell or None for cell in row) for row in rows]


@pytest.mark.parametrize(
    ("top", "names"),
    [
        (
            "Accession,Entry name,Ratios,,Call,\n,,F1,F2,Marker,Location",
            "Accession,Entry name,Ratios F1,Ratios F2,Call Marker,Location",
        ),
        ("Table S1,,,,,\nGene,Name,Fraction,,Marker,Call\n,,1,2,,", "Gene,Name,Fraction 1,Fraction 2,Marker,Call"),
        (",,Light,,Dark,\nGene,Name,F1,F2,F1,F2", "Gene,Name,Light F1,Light F2,Dark F1,Dark F2"),
        ("Table S1,,from the paper,,,\nGene,Name,F1,F2,Marker,Call", "Gene,Name,F1,F2,Marker,Call"),
    ],
)
def test_a_two_row_header_keeps_both_rows_names(read, top, names):
    reading = read(top + "".join(f"\nQ0000{n},X{n}_MOUSE,0.1,0.2,0.3,0.4" for n in range(3)))
    assert list(reading.table.columns) == names.split(",")
    assert len(reading.rows()) == 3


def test_a_first_row_without_its_id_is_no_header(read):
    assert read("id,location,score\n,nucleus,0.5\nP1,golgi,0.2\nP2,nucleus,1\n").rows("score")[0] == ("0.5",)


@pytest.mark.parametrize(("first", "roles"), [("P0000", {"id": "column1"}), ("", {})])
def test_row_names_are_ids_unless_they_count_the_rows(read, first, roles):
    assert read(f'"","F1","F2"\n"{first}1",0.1,0.9\n"{first}2",0.2,0.8\n').table.roles == roles
