"""Which protein an id means, however it is written. All inputs are synthetic."""

import datetime
import re

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pysuba
from pysuba import PysubaError
from tests.worlds import cell, network, only, proteome, run, source, table

PAIRS = [("P1", "P2"), ("P1", "P3"), ("P2", "P3"), ("P4", "P5"), ("P1", "P4")]


def judged(universe, header, *rows, **keys):
    """A model in which a pair has probability 0.9 if the one source lists it, and otherwise 0.1."""
    known = source("membership", header, *rows, tpr=0.9, fpr=0.1)
    return {
        "task": "interaction",
        "prior": 0.5,
        "universe": table("a b", *universe),
        "sources": {"known": known},
    } | keys


def supported(*arguments, **keys):
    calls = run(judged(*arguments, **keys))
    return sorted(calls.index[calls.probability > 0.5])


def notices(model):
    with pysuba.open(model) as study:
        return "\n".join(study.run().notices)


def respelled(spell, model=None):
    """The world with one predictor, whose ids are written another way."""
    rows = cell()["sources"]["tool"]["file"].to_pylist()
    return only("tool", model, file=table("id location", *[(spell(row["id"]), row["location"]) for row in rows]))


FLY = [("dl", "cact"), ("Dl", "cact"), ("dl", "Dl")]


def test_a_universe_with_two_letter_cases_stops_until_case_is_stated():
    with pytest.raises(PysubaError, match=r'(?s)\[universe\] .* letter case \(Dl and dl\).*case = "exact"'):
        supported(FLY, "a b", ("dl", "cact"))
    assert len(run(judged(FLY, "a b", ("dl", "cact"), case="exact"))) == 3
    assert supported(FLY, "a b", ("dl", "cact"), case="exact") == [("dl", "cact")]
    assert len(run(judged(FLY, "a b", ("dl", "cact"), case="ignore"))) == 2


def test_letter_cases_in_rows_that_are_left_out_are_not_remarked_on():
    rows = [("CDK1", "CCNB1", "human"), ("Cdk1", "Ccnb1", "mouse")]
    for where, is_remarked in [("species = 'human'", False), ("species <> 'rat'", True)]:
        model = judged([("CDK1", "CCNB1")], "a b species", *rows)
        model["sources"]["known"]["where"] = where
        with pysuba.open(model) as study:
            assert ("letter case" in " ".join(study.run().notices)) == is_remarked


def test_two_letter_cases_are_seen_without_a_universe_and_through_aliases():
    with pytest.raises(PysubaError, match='source "known" has ids that differ only in letter case'):
        run(judged([], "a b", *FLY) | {"universe": None})
    aliases = table("id alias", ("dl", "F1"), ("Dl", "F2"))
    with pytest.raises(PysubaError, match="Dl and dl"):
        run(judged([], "a b", ("F1", "X"), ("F2", "X"), aliases=aliases) | {"universe": None})


@pytest.mark.parametrize("id", ["At1g01010", "Yal001c", "Ensg00000000419", "q9nrg9", "At1g01010.1"])
def test_an_accession_means_the_same_in_any_case(id):
    assert supported([(id, "X"), (id.upper(), "X")], "a b", (id.lower(), "x")) == [(id.upper(), "X")]


def test_a_source_with_two_letter_cases_is_noted():
    assert "Dl and dl), which count as one" in notices(judged(FLY[:1], "a b", *FLY[:2]))


def test_exact_case_holds_for_questions_too():
    with pysuba.open(judged(FLY, "a b", ("dl", "cact"), case="exact")) as study:
        assert [study.explain(id, "cact").probability for id in ("dl", "Dl")] == pytest.approx([0.9, 0.1])


def test_merging_covers_uniprot_isoforms_and_no_gene_name():
    universe = [("P00001", "X"), ("A0A024R161", "X"), ("P00003", "X"), ("NKX2-1", "X"), ("NKX2-5", "X")]
    known = [("P00001-2", "X"), ("a0a024r161-PRO_0000000001", "X"), ("sp|P00003-11|C_HUMAN", "X"), ("NKX2-1", "X")]
    assert supported(universe, "a b", *known, isoforms="merge") == sorted(universe[:4])
    assert supported(universe, "a b", *known) == [("NKX2-1", "X")]


@pytest.mark.parametrize(
    "date",
    [
        "2-Sep",
        "02-Sep",
        "Sep-07",
        "1-Mar",
        "Mar-11",
        "2-sept.",
        "01. Mrz",
        "Okt 04",
        "sept-07",
        "2-Sep-19",
        "9/2/2019",
        "02.09.2019",
        "2007-09-01",
        "2007-09-01 00:00:00",
        "43345",
        "2.31E+13",
        "TP53;2-Sep",
    ],
)
def test_a_gene_that_became_a_date_stops_the_run(date):
    shown = re.escape(date.rpartition(";")[2])
    with pytest.raises(PysubaError, match=f'source "known" has gene names .*"{shown}" in column b'):
        supported(PAIRS, "a b", ("P1", "P2"), ("P1", "P3"), ("P1", date))


def test_date_cells_stop_the_run(tmp_path):
    pd.DataFrame({"a": ["P1", "P2"], "b": ["P3", datetime.date(2007, 9, 1)]}).to_excel(tmp_path / "a.xlsx", index=False)
    with pytest.raises(PysubaError, match=r'\[universe\] has gene names .*"2007-09-01'):
        run(judged(PAIRS, "a b", ("P1", "P3")) | {"universe": {"file": tmp_path / "a.xlsx"}})


def test_real_names_are_no_dates():
    names = ["sep-1", "oct-2", "Oct-4", "dec-10", "SEPT2", "SEP15", "MARCH1", "14-3-3", "2-Cys", "10-marker", "5-HT2A"]
    universe = [("X", name) for name in names]
    assert supported(universe, "a b", *universe) == sorted(universe)
    entrez = [("43345", "43346"), ("43345", "31000")]
    assert supported(entrez, "a b", *entrez) == sorted(entrez)


def test_a_date_is_settled_by_an_alias_or_by_where():
    aliases = table("id alias", ("P2", "2-Sep"), ("P5", "1-Mar"), ("3-Sep", "other"))
    assert supported(PAIRS, "a b", ("P1", "2-Sep"), aliases=aliases) == [("P1", "P2")]
    model = only("known", judged(PAIRS, "a b", ("P1", "P2"), ("P1", "2-Sep")), where="b <> '2-Sep'")
    assert (run(model).probability > 0.5).sum() == 1


@pytest.mark.parametrize("accessions", [False, True])
@pytest.mark.parametrize(
    "packed",
    [
        "A(2)|B(1)|C(0)",
        "A (2); B (1); C (1)",
        "A B C",
        "A, B,C",
        "A;B|C;",
        "A/B/C",
        "A + B + C",
        "A:B:C",
        "A, B and C",
        "['A', 'B', 'C']",
        'c("A", "B", "C")',
        "2xA, B x2, C*3",
        "A[2] B[1] C[1]",
        "A (bait), B (prey), C (prey)",
        "uniprotkb:A(2)|uniprotkb:B(1)|uniprotkb:C(1)|CHEBI:29105(1)",
        "[A,B](1)|C(2)",
        "sp|A|X_YEAST sp|B|Y_YEAST;C",
    ],
)
def test_a_cell_of_members_is_split_whatever_joins_them(packed, accessions):
    names = ["P00001", "Q9NRG9", "O60762"] if accessions else ["dl", "cact", "Su(H)"]
    members = re.sub(r"(?<![A-Z_])[ABC](?![A-Z])", lambda letter: names["ABC".index(letter[0])], packed)
    within = [(names[0], names[1]), (names[0], names[2]), (names[1], names[2])]
    assert supported([*within, (names[0], "29105")], "complex id", ("x", members)) == sorted(within)


@pytest.mark.parametrize(
    "id", ["sp|P12345|NAME_HUMAN", "PIP1;2", "Ath|AT1G01010", "l(2)gl", "gi|12|emb|X|", "beta COP"]
)
def test_an_id_that_holds_a_separator_stays_one(id):
    universe = [(id, "P1"), ("P1", "P2"), ("P2", "P3")]
    assert supported(universe, "complex id", ("x", id), ("x", "P1")) == [(id, "P1")]
    for joint in ";,":
        assert supported(universe, "complex id", ("x", f"{id}{joint}P1")) == [(id, "P1")]


@pytest.mark.parametrize(
    "form",
    [
        "sp|{}|NAME_HUMAN",
        "tr|{}|NAME",
        ">{} a protein; of sorts",
        "sp|{}|N_H Kinase, P1; like OS=Homo sapiens GN=P2",
        "{} heat shock protein",
        "{} (HSP)",
        "UniProtKB:{}",
        "ENSG00000000419;{}",
        "{};{}",
        "Ath|{}",
        "{}|Z9",
        "{}, Z9",
    ],
)
def test_ids_as_tools_write_them(form):
    pd.testing.assert_frame_equal(run(respelled(lambda id: form.replace("{}", id))), run(only("tool")))


def predicted(*ids, gold=("P00001", "P00002")):
    """The proteins that are scored where one predictor makes the universe."""
    calls = source("categorical", "id location", *[(id, "plastid") for id in ids])
    labels = table("id location", *zip(gold, ("plastid", "golgi"), strict=True))
    categories = {"plastid": ["plastid"], "golgi": ["golgi"]}
    return list(run(cell(universe=None, gold=labels, categories=categories, sources={"tool": calls})).index)


@pytest.mark.parametrize(
    "form", ["sp|{}|A_HUMAN", "sp_{}_A_HUMAN", "sp|{}|A_HUMAN Kinase OS=Homo", "{} Kinase", "ENSG00000000419;{}"]
)
def test_a_predictor_s_own_ids_become_accessions(form):
    accessions = ["P00001", "P00002", "P00003"]
    assert predicted(*map(form.format, accessions)) == accessions


def test_entries_stay_whole_where_all_inputs_write_them():
    entries = ["sp|P00001|A_HUMAN", "sp|P00002|B_HUMAN"]
    assert predicted(*entries, gold=entries) == entries


@pytest.mark.parametrize("group", ["P00002;P00003", "P00002; P00003;", "P00002,P00003", "P00002 P00003"])
def test_a_protein_group_is_each_of_its_proteins(group):
    assert predicted("P00001", group) == ["P00001", "P00002", "P00003"]


def test_a_group_s_row_counts_once_for_each_distinct_protein():
    def reported(*rows, **keys):
        return run(cell(sources={"gfp": source("publications", "id location paper", *rows)}, **keys))

    clean = reported(("P1", "mitochondrion", 1), ("P6", "mitochondrion", 1), ("P3", "plastid", 2))
    packed = reported(("P1;P6;P1.2;X1", "mitochondrion", 1), ("P3;E3", "plastid", 2), isoforms="merge")
    pd.testing.assert_frame_equal(packed, clean)
    assert supported(PAIRS, "a b", ("P1", "P2;P3")) == PAIRS[:2]


@pytest.mark.parametrize("total", ["Total", "Grand Total", "TOTAL:", "Total (n = 7)", "Sum"])
def test_a_total_is_no_protein(tmp_path, total):
    (tmp_path / "calls.tsv").write_text(f"id\tlocation\nP1\tmitochondrion\nP3\tplastid\nP4\tgolgi\n{total}\t3\n")
    assert list(run(only("tool", cell(universe=None), file=tmp_path / "calls.tsv")).index) == ["P1", "P3", "P4"]
    assert len(run(judged([*PAIRS, (total, "5")], "a b", ("P1", "P2")))) == len(PAIRS)


@pytest.mark.parametrize("packed", ["one|uno", "one; uno", "uno,one", "ONE UNO"])
def test_a_cell_may_list_several_aliases(packed):
    aliases = table("id alias", ("P1", packed), ("P2", "PIP1;2|sp|P00002|B"), ("P3", "sp|P00003|C_HUMAN"))
    assert supported(PAIRS, "a b", ("one", "PIP1;2"), ("uno", "P00003"), aliases=aliases) == PAIRS[:2]


def test_aliases_may_stand_in_several_columns():
    rows = table("symbol old entrez accession", ("P1", "one|uno", 1, None), ("P2", None, 2, "P00002"))
    aliases = {"file": rows, "columns": {"id": "symbol", "alias": ["old", "entrez", 4]}}
    for pair in [("uno", "2"), ("1", "P00002"), ("one", "P00002-3")]:
        assert supported(PAIRS, "a b", pair, aliases=aliases) == PAIRS[:1]
    known = [("one", "P00002-3"), ("P4", "P5")]
    assert supported(PAIRS, "a b", *known, aliases=aliases, isoforms="keep") == [("P4", "P5")]


def test_an_alias_leads_to_its_owner_where_the_universe_also_has_an_old_name():
    aliases = table("id alias", ("P2", "P3"), ("P2", "E2"))
    assert supported(PAIRS, "a b", ("P1", "E2"), aliases=aliases) == [("P1", "P2")]


@settings(max_examples=10)
@given(st.lists(st.text("P1;|, ()>-.:x\\'", max_size=8), min_size=1, max_size=20))
def test_no_spelling_disturbs_the_other_rows(ids):
    assert ("P4", "P5") in supported(PAIRS, "a b", ("P4", "P5"), *[(id, "P2") for id in ids])


@pytest.mark.parametrize("kept", [False, True])
def test_an_alias_that_no_input_uses_works_in_questions(tmp_path, kept):
    model = only("tool", cell(aliases=table("id alias", ("P1", "one|both"), ("P3", "three|both"), ("P7", "P2"))))
    if kept:
        with pysuba.open(model) as study:
            study.run(db=tmp_path / "run.duckdb")
    with pysuba.open(tmp_path / "run.duckdb" if kept else model) as study:
        assert [study.explain(id).ids for id in ("ONE", "sp|P3|C_HUMAN", "P2")] == [["P1"], ["P3"], ["P2"]]
        assert study.query("protein", id="three").fetchall() == study.query("protein", id="P3").fetchall()
        by_alias = study.query("composition", proteins=["one", "three"]).fetchall()
        assert by_alias == study.query("composition", proteins=["P1", "P3"]).fetchall()
        with pytest.raises(PysubaError, match='"both" is ambiguous: it could mean P1, P3'):
            study.explain("both")


@pytest.mark.parametrize(
    ("strangers", "reason"),
    [
        (["P00001", "P00002", "P00003"], "such as P00001 and P00003. They are mostly UniProt accessions"),
        (["4932.P3", "4932.P4", "4932.P5"], "only by a prefix (4932.P3 against P3)"),
        (["P3.1", "P4.1", "P5.1"], "only by an isoform (P3.1 against P3). To count isoforms as their gene, set isof"),
        (["Z1", "Z2", "Z3"], "3 of 5 ids are outside the universe, such as Z1 and Z3. They look like its own"),
    ],
)
def test_the_summary_says_why_much_of_a_source_is_outside_the_universe(strangers, reason):
    model = judged(PAIRS, "a b", ("P1", "P2"), *[("P1", id) for id in strangers])
    assert reason in notices(model)
    assert "outside the universe" not in notices(only("known", model, where="b = 'P2'"))


@pytest.mark.parametrize("header", ["id group", "members group"])
@pytest.mark.parametrize("joint", [";", "|", " ", ", "])
def test_groups_may_be_packed(joint, header):
    with pysuba.open(proteome(size=120, labelled=120, predictors=1)[0]) as study:
        ids = [id for (id,) in study.sql("select id from universe order by id").fetchall()]
        families = [ids[start : start + 4] for start in range(0, len(ids), 4)]
        long = table("id group", *[(id, family[0]) for family in families for id in family])
        packed = table(header, *[(joint.join(family), family[0]) for family in families])
        plain, one, other = (
            study.evaluate(method="naive", **groups).predictions.fetchall()
            for groups in ({}, {"groups": long}, {"groups": packed})
        )
    assert one == other != plain


def test_a_template_takes_a_list_of_proteins_on_an_interaction_run(tmp_path):
    (tmp_path / "among.sql").write_text(
        "with ids as (select id from {{ proteins }})"
        " select a, b from {{ calls }} where a in (from ids) and b in (from ids)"
    )
    with pysuba.open(network()) as study:
        assert study.query(tmp_path / "among.sql", proteins="a,b,Z").fetchall() == [("A", "B")]
        assert study.notices[-1].endswith(": Z.")


def test_more_columns_of_ids_than_one_bitmap_holds():
    model = judged(PAIRS, "a b", ("P1", "P2"))
    known = model["sources"]["known"]
    sources = {f"s{number:02}": known | {"file": table("a b", ("P1", "P2"))} for number in range(31)}
    sources["z"] = known | {"file": table("complex id", ("x", "P4 P5"), ("y", "Z1"), ("y", "Z2"))}
    with pysuba.open(model | {"sources": sources}) as study:
        result = study.run()
        assert result.calls.filter("a = 'P4'").fetchall()[0][2] > result.calls.filter("b = 'P4'").fetchall()[0][2]
        assert 'In source "z", 2 of' in "\n".join(result.notices)
