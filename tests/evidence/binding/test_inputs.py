"""Untidy inputs give the clean result, and bad ones a message that names the cause."""

import re

import pandas as pd
import polars as pl
import pytest

import pysuba
from pysuba import PysubaError
from tests.worlds import cell, network, only, run, source, table

GOLD = "P1\tmitochondrion\nP2\tmitochondrion,plastid\nP3\tplastid\nP4\tgolgi\nP5\tvacuole\nX9\tplastid\n"


def summary(model):
    with pysuba.open(model) as study:
        result = study.run()
        return result.summary.df().set_index("source"), "\n".join(result.notices)


@pytest.mark.parametrize(
    "text",
    [
        GOLD,
        "Locus\tSUBA_Location\n" + GOLD.lower(),
        "\ufeffMy reference set\r\n\r\nAGI;Locations\r\n" + GOLD.replace("\t", " ; ").replace("\n", "\r\n\r\n"),
        "gene,location\nP1,Mitochondria\nP2,mitochondrial\nP2,Chloroplast\nP3,stroma\n"
        "P4,Golgi apparatus\nP5,tonoplast\nX9,GO:0009536\n",
        "id\tSubcellular location\nP1\tMitochondrion inner membrane {ECO:0000269|PubMed:1}.\n"
        "P2\tChloroplast/Mitochondrion\n"
        "P3\tchloroplast thylakoid membrane\nP4\tTGN and Golgi\nP5\tvacuole\nX9\tplastid\nP6\t#N/A\nNA\tplastid\n",
        "id\tlocation\n" + GOLD.replace(",", " | "),
    ],
)
def test_an_untidy_gold_standard(tmp_path, text):
    (tmp_path / "gold.txt").write_text(text, newline="")
    pd.testing.assert_frame_equal(run(cell(gold={"file": tmp_path / "gold.txt"})), run(cell()))


def test_decimal_commas_and_where(tmp_path):
    rows = network()["universe"].to_pylist()
    lines = [f"{row['a']};{row['b']};{str(row['score']).replace('.', ',')}; Y2H " for row in rows]
    (tmp_path / "edges.csv").write_text("\n".join(["A;B;Score;Method", *lines, "A;B;0,99;guess", "A;D;0,1;y2h"]))
    screen = {"kind": "score", "file": tmp_path / "edges.csv", "where": "method = 'y2h' and score >= 0.15"}
    pd.testing.assert_frame_equal(run(network(sources={"screen": screen})), run(only("screen", network())))


@pytest.mark.parametrize(
    "keys",
    [
        {"columns": {"score": "My Value"}, "where": "Kept = 'yes'"},
        {"columns": {"score": 4}, "where": "kept = 'yes'"},
        {"columns": {"score": "my value"}, "where": """ "6"" tube" = 1"""},
    ],
)
def test_a_wide_file_gives_each_input_the_columns_that_it_names(tmp_path, keys):
    model = only("screen", network())
    rows = model["universe"].to_pandas().rename(columns={"score": "My Value"})
    rows.insert(2, "note", "x")
    rows["kept"], rows['6" tube'] = "yes", 1
    pd.concat([rows, rows.assign(**{"My Value": 1, "kept": "no", '6" tube': 0})]).to_csv(
        tmp_path / "a.csv", index=False
    )
    wide = {"universe": {"file": tmp_path / "a.csv"}}
    wide["sources"] = {"screen": {"kind": "score", "file": tmp_path / "a.csv", **keys}}
    pd.testing.assert_frame_equal(run(model | wide), run(model))


def test_where_compares_two_columns_as_numbers_if_they_are():
    known = source(
        "membership", "a b x y", ("A", "B", "10", "9"), ("A", "D", "9", "10"), ("D", "E", "b", "a"), where="x > y"
    )
    assert summary(network(sources={"known": known}))[0].rows_used["known"] == 2


@pytest.mark.parametrize(
    "convert", [lambda rows: rows.to_pandas(), pl.from_arrow, lambda rows: pl.from_arrow(rows).lazy()]
)
def test_data_frames(convert):
    pd.testing.assert_frame_equal(run(cell(gold={"table": convert(cell()["gold"])})), run(cell()))


def test_ids_stay_text(tmp_path):
    (tmp_path / "edges.txt").write_text("0012 1E5 0.5\n12 100000 0.25\n")
    sources = {"screen": {"kind": "membership", "file": tmp_path / "edges.txt", "tpr": 0.6, "fpr": 0.3}}
    assert list(run({"task": "interaction", "prior": 0.5, "sources": sources}).index) == [
        ("0012", "1E5"),
        ("12", "100000"),
    ]


def test_a_single_column_may_hold_spaces(tmp_path):
    (tmp_path / "ids.csv").write_text("id\nP 1\nP 2\nP 3\nP1\n")
    with pysuba.open(only("tool", cell(universe={"file": tmp_path / "ids.csv"}, gold=None))) as study:
        assert study.sql("from universe order by id").fetchall() == [("P 1",), ("P 2",), ("P 3",), ("P1",)]


def test_isoforms_merge_into_their_gene():
    calls = [
        (f"{row['id']}.{copy}", row["location"])
        for row in cell()["sources"]["tool"]["file"].to_pylist()
        for copy in (1, 12)
    ]
    model = cell(sources={"tool": source("categorical", "id location", *calls)})
    pd.testing.assert_frame_equal(run(model | {"isoforms": "merge"}), run(only("tool")))
    with pytest.raises(
        PysubaError, match=r'shares no id with the gold standard \(P1.1 against P1\).\n.*isoforms = "merge"'
    ):
        run(model)


def test_an_ambiguous_alias_is_reported_and_never_guessed():
    aliases = table("id alias", ("A", "alpha"), ("B", "beta"), ("D", "either"), ("C", "either"), ("A", "E"))
    known = source("membership", "a b", ("Alpha", "beta"), ("A", "either"), ("E", "D"))
    rows, notices = summary(network(aliases=aliases, sources={"known": known}))
    assert (rows.rows_used["known"], rows.reasons["known"]) == (2, "ambiguous alias: 1")
    assert "several proteins: either" in notices


def test_a_symbol_of_the_universe_that_two_proteins_share_is_reported():
    aliases = table("id alias", ("Y1", "A"), ("Y2", "B"), ("Y3", "D"), ("Y4", "D"))
    known = source("membership", "a b", ("Y1", "Y2"), ("Y1", "Y3"))
    rows, notices = summary(network(aliases=aliases, sources={"known": known}))
    assert (rows.rows_used["known"], rows.reasons["known"]) == (1, "ambiguous alias: 1")
    assert "Y3" in notices


def test_a_partial_isoform_mismatch_and_a_gold_standard_mostly_outside_are_reported():
    gold = table(
        "id location",
        ("P1", "mitochondrion"),
        ("P3", "plastid"),
        ("P4", "golgi"),
        *((f"P{n}.1", "golgi") for n in (2, 5, 6, 7)),
    )
    _, notices = summary(only("tool", cell(gold=gold)))
    assert "4 ids miss the universe only by an isoform (P2.1 against P2)" in notices
    assert "Only 3 of the 7 gold proteins" in notices


def test_excluded_papers_are_dropped_and_one_that_matches_nothing_is_reported():
    rows, notices = summary(only("gfp", exclude_papers=[1, "PMID:5", 404, "O'Neil <2001>"]))
    assert rows.reasons["gfp"] == "excluded paper 1: 2; excluded paper PMID:5: 1; outside the universe: 1"
    assert "no usable row from 404, O'Neil <2001>" in notices


@pytest.mark.parametrize(
    ("paper", "again"), [("Li et al. 2004", "li\u00a0et  al. 2004"), ("17", "PMID:\u00a017"), ("170", "170.0")]
)
def test_a_paper_counts_once_however_it_is_written(paper, again):
    def reported(*papers):
        rows = [("P1", "mitochondrion", name) for name in papers]
        return run(cell(sources={"gfp": source("publications", "id location paper", *rows)}))

    pd.testing.assert_frame_equal(reported(paper, again), reported(paper))
    assert not reported(paper, "18").equals(reported(paper))


@pytest.mark.parametrize("excluded", [[], [2002]])
@pytest.mark.parametrize("packed", ["1001;2002", "1001, 2002,", "PMID:1001|pubmed:2002", "PMID 1001 PMID 2002"])
def test_a_cell_may_list_several_pubmed_ids(packed, excluded):
    def reported(*papers):
        rows = [("P3", "plastid", None), ("P3", "plastid", "10.1002/1001;2002")]
        rows += [("P1", "mitochondrion", name) for name in papers]
        model = cell(sources={"gfp": source("publications", "id location paper", *rows, exclude_papers=excluded)})
        with pysuba.open(model) as study:
            return study.sql("select id, paper from evidence where left_out is null order by all").fetchall()

    assert reported(packed) == reported("1001", "2002")
    assert reported(packed)[-2:] == [("P3", "10.1002/1001;2002"), ("P3", None)]
    assert len(reported(packed)) == 4 - len(excluded)


@pytest.mark.parametrize("header", ["", "id\tlocation\tlocation\n", "id\tLocation\tlocation 2\n", "id\tlocation\t\n"])
def test_a_second_column_of_locations_is_not_passed_over(tmp_path, header):
    path = tmp_path / "gold.tsv"
    path.write_text(header + GOLD.replace("\n", "\t\n").replace(",plastid\t", "\tplastid"))
    with pytest.raises(PysubaError, match="locations in both column 2 and column 3"):
        run(cell(gold={"file": path}))
    assert len(run(cell(gold={"file": path, "columns": {"location": 2}}))) == 8
    path.write_text(header + GOLD.replace("\n", "\tseen by eye\n"))
    pd.testing.assert_frame_equal(run(cell(gold={"file": path})), run(cell()))


def test_where_may_be_a_column_of_truth_values(tmp_path):
    (tmp_path / "gold.tsv").write_text("id\tlocation\tsure\n" + GOLD.replace("\n", "\tTrue\n") + "P7\tgolgi\tFalse\n")
    pd.testing.assert_frame_equal(run(cell(gold={"file": tmp_path / "gold.tsv", "where": "sure"})), run(cell()))


def test_saved_weights_score_a_short_list_that_a_source_is_silent_on(tmp_path):
    def scored(*reports):
        model = cell()
        gfp = {"kind": "publications", "file": model["sources"]["gfp"]["file"].slice(0, 0)}
        gfp = source("publications", "id location paper", *reports) if reports else gfp
        sources = {"tool": model["sources"]["tool"], "gfp": gfp}
        return run(cell(universe=table("id", ("P6",)), gold=None, sources=sources), weights=tmp_path / "weights.json")

    whole = run(
        cell(sources={name: cell()["sources"][name] for name in ("tool", "gfp")}), save=tmp_path / "weights.json"
    )
    pd.testing.assert_frame_equal(scored(), whole.loc[["P6"]])
    pd.testing.assert_frame_equal(scored(("P3", "plastid", 1)), whole.loc[["P6"]])
    with pytest.raises(PysubaError, match="shares no id with the universe"):
        scored(("Q3", "plastid", 1))


def test_every_row_is_accounted_for():
    rows, _ = summary(cell())
    assert rows.loc[["[gold]", "atted", "gfp", "ppi"], ["rows_read", "rows_used", "reasons"]].values.tolist() == [
        [7, 5, "in no category: 1; outside the universe, so only a neighbour: 1"],
        [5, 3, "ave too low: 1; rank out of range: 1"],
        [7, 6, "outside the universe: 1"],
        [7, 5, "partner has no gold location: 1; self pair: 1"],
    ]
    assert list(rows.loc["gfp", ["labelled_coverage", "unlabelled_coverage"]]) == pytest.approx([3 / 5, 1 / 3])


def test_the_default_universe():
    model = cell(universe=None)
    assert list(run(model).index) == [f"P{number}" for number in range(1, 8)]
    assert list(run(only("gfp", model)).index) == ["P1", "P2", "P3", "P4", "P5", "P6", "P7", "X9"]


def test_with_no_predictor_the_universe_has_both_ends_of_every_link():
    model = only("ppi", cell(universe=None), file=table("a b", ("P1", "P3"), ("P1", "B1"), ("A1", "P4")))
    assert {"A1", "B1"} < set(run(model).index)


def test_the_two_ends_of_a_join_stay_apart():
    joined = "(select one.n as a, other.n as b from links left join numbers one on one.id = links.a"
    joined += " left join numbers other on other.id = links.b)"
    with pysuba.open(cell()) as study:
        study.sql("create table links as select 'x' a, 'y' b")
        study.sql("create table numbers as from (values ('x', 1), ('y', 2)) given(id, n)")
        assert sorted(study.sql(f"select a from {joined} union all select b from {joined}").fetchall()) == [(1,), (2,)]


def test_custom_locations_and_a_category_named_as_a_location():
    gold = table("id location", ("P1", "Flagellum"), ("P2", "cell wall"), ("P3", "outside"), ("P4", "vesicle"))
    categories = {"motile": ["flagellum", "cilium"], "outside": ["cell wall", "capsule"]}
    with pysuba.open(only("tool", cell(gold=gold, categories=categories, other_locations=["vesicle"]))) as study:
        assert study.sql("select id, categories from gold order by id").fetchall() == [
            ("P1", "motile"),
            ("P2", "outside"),
            ("P3", "outside"),
        ]


def test_go_annotations_are_a_gold_standard(shared):
    gaf = {
        "file": shared / "formats/goa_yeast.gaf",
        "ontology": shared / "formats/goslim_generic.obo",
        "evidence": ["IDA", "IEA", "IBA"],
    }
    model = {"task": "location", "categories": {"nucleus": ["nucleus"], "cytosol": ["cytosol"]}, "gold": gaf}
    with pysuba.open(model | {"sources": {"all": {"kind": "publications", **gaf, "evidence": ["IDA"]}}}) as study:
        assert {name for (name,) in study.sql("select unnest(string_split(categories, ',')) from gold").fetchall()} == {
            "nucleus",
            "cytosol",
        }


def test_one_suba_export_is_25_sources(shared):
    gold = shared / "arabidopsis/gold.tsv"
    categories = {"mitochondrion": ["mitochondrion"], "elsewhere": ["cytosol", "nucleus", "plastid"]}
    model = {"task": "location", "isoforms": "merge", "categories": categories, "gold": {"file": gold}}
    rows, notices = summary(model | {"data": shared / "arabidopsis/suba4-export.xlsx"})
    kinds = rows.kind.replace("multilabel", "categorical").value_counts().to_dict()
    assert kinds == {"categorical": 22, "publications": 2, "interactions": 1}
    assert "malformed" in notices


def changed(name, **options):
    return cell(sources={name: cell()["sources"][name] | options})


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (cell(smothing=1), 'unknown key "smothing". Did you mean "smoothing"?'),
        (changed("atted", maxrank=5), 'source "atted" has the unknown key "maxrank". Did you mean "max_rank"?'),
        (changed("tool", kind="categorial"), 'Did you mean "categorical"?'),
        (changed("tool", absent="ignored"), 'cannot have absent = "ignored". Did you mean "ignore"?'),
        (changed("tool", table="calls"), "exactly one of file, table and sql"),
        (changed("tool", columns={"locus": 1}), 'unknown role "locus"'),
        (changed("tool", columns={"id": "idd"}), 'has no column "idd"'),
        (changed("tool", columns={"id": 7}), "has 2 columns"),
        (changed("tool", where="locaton = 'x'"), 'Did you mean "location"?'),
        (changed("tool", where="id = "), "must be one condition"),
        (
            changed("tool", where="id = 'nobody'"),
            'source "tool" has no usable row: it has 7 rows (excluded by where: 7)',
        ),
        (changed("tool", file="nowhere.tsv"), "nowhere.tsv, which does not exist"),
        (changed("tool", file=None, table="pred_x"), 'table "pred_x", which does not exist'),
        (changed("tool", file=None, sql="select nothing"), 'the sql of source "tool" does not run'),
        (
            changed("tool", file=table("id location", ("P1", "plastd"))),
            'source "tool" has the unknown location "plastd". Did you mean "plastid"?',
        ),
        (
            changed("tool", file=table("id location", ("Q1", "plastid"))),
            "shares no id with the gold standard (Q1 against P1)",
        ),
        (changed("tool", file=table("id location", ("P1", 3))), "numbers in its location column"),
        (changed("gfp", file=table("id location", ("P1", "plastid"))), 'source "gfp" has no column for paper'),
        (changed("atted", min_ave={"plastids": 0.5}), 'Did you mean "plastid"?'),
        (cell(categories={"a": ["mitocondrion", "plastid"], "b": ["golgi"]}), 'Did you mean "mitochondrion"?'),
        (changed("tool", prior="uniform"), "Move it above the first [section]"),
        (network(gold=table("a b x y", ("A", "B", 1, 0), ("A", "D", 0, 1))), "labels in any of x, y"),
        (cell(task="locations"), 'Did you mean "location"?'),
        (cell(smoothing=-1), "wrong value for smoothing"),
        (cell(categories="suba6"), "no protein of the universe in cytosol, nucleus, peroxisome"),
        (cell(categories={"id": ["plastid"], "b": ["golgi"]}), '"id" cannot name a category'),
        (cell(categories={f"c{number}": [f"l{number}"] for number in range(70)}), "more than 62"),
        (cell(prior={"plastid": 1}), "prior needs a number above 0 for each of"),
        (cell(prior=0.5), "a table by category"),
        (cell(gold=table("id location", ("P1", "unclear"))), "the gold standard is empty"),
        (cell(gold=table("id location", ("Z1", "plastid"))), "[gold] shares no id with the universe"),
        (cell(gold=None), "no labels to learn"),
        (cell(sources={}), "no evidence"),
        (network(sources=cell()["sources"]), 'which task = "interaction" lacks'),
        (network(prior="600/1"), "is not a prior"),
        (network(gold=table("a b label", ("A", "B", "maybe"))), '"maybe" in its column label (for A and B)'),
        (network(gold=table("a b label", ("A", "B", 1))), "no pair of the universe in negative"),
        (only("known", network(), tpr=0.9), "only one of tpr and fpr"),
        (only("known", network(gold=None), tpr=0.9, fpr=0.1), "no [gold] to take a prior from"),
        (
            only("screen", network(), range=[0, 0.85]),
            'source "screen" has the score 0.9, outside its range of 0 to 0.85',
        ),
        (
            only("screen", network(), file=table("a b score", ("A", "B", "high"))),
            '"high" in its column score (for A and B), which is not a number',
        ),
        (only("screen", network(), samples=table("score label", (0.5, 1))), "gives no score the label negative"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_mistakes(model, message):
    with pytest.raises(PysubaError, match=re.escape(message)):
        run(model)
