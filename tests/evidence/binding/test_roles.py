"""Which column plays which role, and what its cells say. All inputs are synthetic."""

import re

import pandas as pd
import pytest

import pysuba
from pysuba import PysubaError
from tests.worlds import cell, network, only, proteome, run, source, table

CALLS = [(row["id"], row["location"]) for row in cell()["sources"]["tool"]["file"].to_pylist()]
LABELLED = [("A", "B", 1), ("A", "C", 1), ("D", "E", 1), ("A", "D", 0), ("B", "E", 0), ("A", "F", 0)]


def written(path, *rows):
    path.write_text("".join("\t".join("" if cell is None else str(cell) for cell in row) + "\n" for row in rows))
    return path


def assert_same(one, other):
    pd.testing.assert_frame_equal(run(one), run(other))


@pytest.mark.parametrize("numbers", [range(1, 8), range(7), range(7, 0, -1), range(1000, 8000, 1000)])
@pytest.mark.parametrize("header", ["id locus", "ID Accession", "protein_id Symbol", "gene_id gene_name"])
def test_row_numbers_give_way_to_the_column_that_names_the_protein(tmp_path, header, numbers):
    rows = [(number, *call) for number, call in zip(numbers, CALLS, strict=True)]
    assert_same(only("tool", file=written(tmp_path / "a.tsv", (*header.split(), "location"), *rows)), only("tool"))


@pytest.mark.parametrize("header", [("id", "candidate", "location"), ("", "accession", "location"), None])
def test_row_numbers_give_way_whatever_the_columns_are_called(tmp_path, header):
    rows = [(number, *call) for number, call in enumerate(CALLS, 1)]
    assert_same(only("tool", file=written(tmp_path / "a.tsv", *[header] * bool(header), *rows)), only("tool"))


def test_an_auto_increment_key_is_no_id(tmp_path):
    rows = ", ".join(f"({number}000, '{id}', '{place or ''}')" for number, (id, place) in enumerate(CALLS, 1))
    (tmp_path / "a.sql").write_text(
        "CREATE TABLE calls (id int NOT NULL AUTO_INCREMENT, candidate text, location text, PRIMARY KEY (id));\n"
        f"INSERT INTO calls VALUES {rows};\n"
    )
    assert_same(only("tool", cell(data=tmp_path / "a.sql"), file=None, table="calls"), only("tool"))


def test_entrez_ids_stay_the_ids_where_other_inputs_use_them():
    def entrez(id):
        return 7150 + int(id[1])

    gold = table("id location", *[(entrez(row["id"]), row["location"]) for row in cell()["gold"].to_pylist()[:5]])
    calls = table("id gene location", *[(entrez(id), id, place) for id, place in CALLS])
    assert list(run(only("tool", cell(universe=None, gold=gold), file=calls)).index) == [
        str(entrez(id)) for id, _ in CALLS
    ]


def test_locations_may_stand_in_several_columns():
    rows = [(id, *[*(place or "").split(","), None][:2]) for id, place in CALLS]
    assert_same(only("tool", file=table("id main more", *rows), columns={"location": ["main", 3]}), only("tool"))


def labels(gold):
    with pysuba.open(network(gold=gold)) as study:
        return study.sql("from gold order by all").fetchall()


@pytest.mark.parametrize("header", ["a b class", "a b label", "a b outcome_2020", ""])
@pytest.mark.parametrize(
    "words",
    ["interacting non-interacting", "PRS RRS", "hsPRS-v2 hsRRS-v2", "TP TN", "+ -", "WAHR FALSCH", "Positive decoy"],
)
def test_labels_in_other_words(tmp_path, header, words):
    rows = [(a, b, words.split()[1 - label]) for a, b, label in LABELLED]
    path = written(tmp_path / "gold.tsv", *[header.split()] * bool(header), *rows)
    assert labels({"file": path, "header": bool(header)}) == labels(table("a b label", *LABELLED))


@pytest.mark.parametrize(("name", "words"), [("class", "kept dropped"), ("fate", "kept dropped"), ("set", "1 2")])
def test_unknown_words_for_labels_stop_until_they_are_given_a_class(name, words):
    positive, negative = words.split()
    rows = table(f"a b {name}", *[(a, b, positive if label else negative) for a, b, label in LABELLED])
    with pytest.raises(PysubaError, match=f"(?s)may have labels in its column {name}.*{negative}.*names = "):
        labels(rows)
    names = {positive: "positive", negative: "negative"}
    assert labels({"file": rows, "names": names}) == labels(table("a b label", *LABELLED))
    assert labels({"file": rows, "columns": {"label": ""}}) == labels(rows.select(["a", "b"]))


def test_a_column_of_methods_is_no_label():
    rows = table("a b method", *[(a, b, "Y2H" if label else "AP-MS") for a, b, label in LABELLED])
    assert labels(rows) == labels(rows.select(["a", "b"]))


def test_where_picks_positives_but_never_makes_them_of_negatives():
    rows = table("a b class", *[(a, b, ["no", "yes"][label]) for a, b, label in LABELLED], ("C", "C", "NA"))
    assert labels({"file": rows, "where": "class <> 'NA'"}) == labels(table("a b label", *LABELLED))
    assert labels({"file": rows, "where": "class = 'yes'"}) == labels(table("a b", *LABELLED[:3]))


def test_positives_and_negatives_in_separate_files(tmp_path):
    positives = written(tmp_path / "gold_positive.tsv", ("from", "to"), *[row[:2] for row in LABELLED[:3]])
    negatives = written(tmp_path / "gold_negative.tsv", ("a", "b"), *[row[:2] for row in LABELLED[3:5]])
    assert labels({"file": positives, "negatives": negatives}) == labels(table("a b label", *LABELLED[:5]))
    with pytest.raises(PysubaError, match="would overwrite the input"):
        run(network(gold={"file": positives, "negatives": negatives}), output=negatives)
    with pytest.raises(PysubaError, match="only a gold standard of pairs"):
        run(only("known", network(), negatives=negatives))


@pytest.mark.parametrize("name", ["gold_negative.tsv", "RRS.tsv", "negPairs.tsv", "non-interacting.tsv"])
def test_a_lone_file_of_negatives_is_never_taken_for_positives(tmp_path, name):
    path = written(tmp_path / name, ("a", "b"), ("A", "D"), ("B", "E"))
    with pytest.raises(PysubaError, match=f'(?s)it is named {name}.*negatives = "…"'):
        labels({"file": path})
    assert labels({"file": path, "columns": {"label": ""}}) == labels(table("a b", ("A", "D"), ("B", "E")))


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("names", [("TRAPP complex", "Set3C complex"), ("CPX-1", "CPX-2")])
def test_a_headerless_table_of_proteins_and_complexes(tmp_path, names, order):
    rows = [(id, names[id > "C"])[::order] for id in "ABCDE"]
    assert_same(network(gold={"file": written(tmp_path / "a.tsv", *rows), "header": False}), network())


@pytest.mark.parametrize("names", [("1", "2"), ("SAGA", "COPI")])
def test_complexes_with_names_like_ids_stop_until_the_columns_are_stated(tmp_path, names):
    known = {"file": written(tmp_path / "a.tsv", *[(id, names[id > "C"]) for id in "ABCDE"]), "header": False}
    with pytest.raises(PysubaError, match=re.escape("columns = { id = 1, complex = 2 }")):
        run(only("known", network(), **known))
    assert_same(network(gold=known | {"columns": {"id": 1, "complex": 2}}), network())


def scored_calls(spell, **keys):
    model, _ = proteome(size=150, labelled=120, predictors=1)
    calls = model["sources"]["tool0"]["file"]
    scores = [[spell(number * 37 % 100) for number in range(len(calls))]]
    return only("tool0", model, file=calls.append_column("score", scores), **keys)


@pytest.mark.parametrize(
    "spell", ["{}%".format, "{} %".format, lambda n: f"0.{n:02}".translate({d: d + 0xFEE0 for d in range(46, 58)})]
)
def test_percentages_and_full_width_digits_are_numbers(spell):
    plain = run(scored_calls(lambda number: number / 100), "calibrated")
    pd.testing.assert_frame_equal(run(scored_calls(spell), "calibrated"), plain)
    assert not plain.equals(run(scored_calls(lambda number: "NA"), "calibrated"))


def test_a_percentage_keeps_to_a_stated_range():
    rows = [(row["a"], row["b"], f"{100 * row['score']:.0f}%") for row in network()["universe"].to_pylist()]
    for keys in ({}, {"range": [0, 100]}):
        assert_same(only("screen", network(), file=table("a b score", *rows), **keys), only("screen", network()))


def test_other_text_in_a_predictor_s_score_is_an_error():
    with pytest.raises(PysubaError, match=r'"high" in its column score .* not a number'):
        run(scored_calls(lambda number: "high" if number == 37 else "0.5"), "calibrated")
    assert len(run(scored_calls(lambda number: "high", columns={"score": ""}), "calibrated")) == 150


def papers(cell_of_papers):
    gfp = source("publications", "id location paper", ("P1", "mitochondrion", cell_of_papers))
    with pysuba.open(cell(sources={"gfp": gfp})) as study:
        return [paper for (paper,) in study.sql("select paper from evidence order by all").fetchall()]


@pytest.mark.parametrize(
    "packed",
    [
        *("BioGRID:10001|IntAct:20002", "MINT:10001; Yu2008:20002", "pubmed:10001|imex:IM-1|pubmed:20002"),
        *(
            "10001 (Y2H), 20002 (2004)",
            "['10001', '20002']",
            "10001 and 20002",
            "PMID: 10001 / PMID: 20002",
            [10001, 20002],
        ),
    ],
)
def test_lists_of_pubmed_ids(packed):
    assert papers(packed) == ["10001", "20002"]


def test_a_citation_stays_one_paper():
    for name in ("Dean et al., 2017", "Dean, Li and Wu (2017)", "Dean:2017", "GO_REF:0000024", "Cell 2017;171:1437"):
        assert papers(name) == [name.lower()]
    assert papers("Dean et al., 2017; Li et al., 2004") == ["dean et al., 2017", "li et al., 2004"]
    assert papers("BioGRID:10001") == ["10001"]


def test_a_kind_s_own_role_is_a_number_where_its_text_is(tmp_path):
    (tmp_path / "longest.sql").write_text(
        "{# The longest form.\n   roles: id, length\n   family: categorical #}\n"
        "select entity, cast(max(length) as varchar) as feature, 1 as value\n"
        "from {{ evidence }} as evidence group by entity"
    )

    def longest(*lengths):
        rows = [("P1", length) for length in lengths]
        sizes = {"kind": str(tmp_path / "longest.sql"), "file": written(tmp_path / "a.tsv", ("id", "length"), *rows)}
        with pysuba.open(cell(sources={"sizes": sizes})) as study:
            return study.explain("P1").table.filter("source = 'sizes'").fetchall()[0][1]

    assert "100" in longest(9, 100, "NA")
    assert "100" not in longest(9, 100, "012")
