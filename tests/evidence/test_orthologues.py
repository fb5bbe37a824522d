"""Any source, through a table of orthologues."""

import numpy as np
import polars as pl
import pytest

import pysuba
from tests.evidence import synthetic
from tests.evidence.synthetic import CATEGORIES, IDS, PAIRS, SIZE, features, located, paired, posterior, query, without

ONE_TO_ONE = pl.DataFrame({"id": IDS, "orthologue": [f"X{id}" for id in IDS]})
RANDOM = np.random.default_rng(0)
CALLS = pl.DataFrame({"id": IDS, "location": np.array(CATEGORIES)[synthetic.noisy_truth(1)]})
LINKS = pl.DataFrame({"a": IDS * 2, "b": IDS[3:] + IDS[:3] + IDS[7:] + IDS[:7]})
SUMMARY = "select rows_read, rows_used, reasons from summary where source = 'tool'"


def theirs(rows):
    """The same rows, about the other organism."""
    return rows.with_columns(("X" + pl.col(name)).alias(name) for name in ("id", "a", "b") if name in rows.columns)


def table(*pairs):
    return pl.DataFrame(pairs, ["id", "orthologue"], orient="row")


@pytest.mark.parametrize(
    ("task", "kind", "rows"),
    [
        (located, "predictor", CALLS[::2].with_columns(score=RANDOM.random(SIZE // 2))),
        (located, "publications", CALLS.with_columns(paper=RANDOM.integers(5, size=SIZE))),
        (located, "probabilities", synthetic.chances()),
        (located, "profile", synthetic.profile()),
        (located, "grade", CALLS.rename({"location": "grade"})),
        (located, "interactions", LINKS),
        (located, "coexpression", LINKS.with_columns(rank=RANDOM.integers(80, size=2 * SIZE), ave=0.9)),
        (paired, "score", PAIRS.with_columns(score=RANDOM.beta(1 + 2 * synthetic.IS_REAL, 2))),
        (paired, "membership", LINKS[::4]),
        (paired, "membership", pl.DataFrame({"id": IDS, "complex": [f"C{number // 20}" for number in range(SIZE)]})),
    ],
)
def test_a_renamed_source_gives_the_same_result_through_its_renaming(task, kind, rows):
    source = {"kind": kind, "file": rows, "independent": True}
    models = task(tool=source), task(tool=source | {"file": theirs(rows), "via": ONE_TO_ONE})
    results = []
    for model in models:
        with pysuba.open(model) as study:
            results.append((synthetic.numbers(study.run().calls.pl()), study.sql(SUMMARY).fetchall()[0][:2]))
    assert np.ptp(results[0][0], axis=0).min() > 0
    np.testing.assert_allclose(results[0][0], results[1][0], atol=1e-8)
    assert results[0][1] == results[1][1]


def test_a_protein_gets_the_mean_of_its_orthologues():
    rows = pl.DataFrame({"id": ["X1", "X2", "X3", "X9"], "F1": [1e-20, 3e-20, 5e30, 1.0], "F2": [4, None, 1, 1]})
    via = table(("P000", "X1|X2"), ("P001", "X3"), ("P002", "X3"), ("P002", "x3"), ("P003", "X7"), ("Q1", "X9"))
    model = located(tool={"kind": "profile", "file": rows, "via": via})
    expected = {("P000", "F1"): 2e-20, ("P000", "F2"): 4}
    expected |= {(id, name): value for id in ("P001", "P002") for name, value in (("F1", 5e30), ("F2", 1))}
    assert features(model) == pytest.approx(expected, rel=1e-9, abs=0)
    assert query(model, SUMMARY) == [(4, 3, "outside the universe: 1")]


@pytest.mark.parametrize(
    ("absent", "expected"),
    [("count", {"nucleus": 0.5, "cytosol": 0.25, "none": 0.25}), ("ignore", {"nucleus": 2 / 3, "cytosol": 1 / 3})],
)
def test_an_orthologue_with_no_row_counts_only_if_that_is_evidence(absent, expected):
    rows = pl.DataFrame({"id": ["X1", "X2", "X3"], "location": ["nucleus", "nucleus", "cytosol"]})
    source = {"kind": "categorical", "file": rows, "absent": absent, "via": table(("P000", "X1, X2, X3, X4"))}
    found = {name: value for (id, name), value in features(located(tool=source)).items() if id == "P000"}
    assert found == pytest.approx(expected)


def test_a_pair_is_used_if_any_pair_of_its_orthologues_is_in_the_universe():
    rows = pl.DataFrame({"a": ["X1", "X4", "X1", "X1"], "b": ["X2", "X3", "X5", "X6"], "score": [0.2, 0.6, 0.9, 0.9]})
    via = table(("P001", "X1|X3"), ("P000", "X1"), ("P002", "X2"), ("P008", "X2|X4"), ("P050", "X5"))
    model = paired(tool={"kind": "score", "file": rows, "via": via})
    assert query(model, "select a, b, value from features") == [("P001", "P008", pytest.approx(0.4))]
    assert query(model, SUMMARY) == [(4, 2, "no orthologue: 1; outside the universe: 1")]


def test_with_no_universe_the_pairs_of_orthologues_are_scored():
    via = table(("A", "X1"), ("B", "X1|X2"), ("C", "X2"))
    source = {"kind": "membership", "file": pl.DataFrame({"a": ["X1"], "b": ["X2"]}), "tpr": 0.9, "fpr": 0.1}
    model = {"task": "interaction", "prior": 0.5, "sources": {"tool": source | {"via": via}}}
    assert query(model, "select a, b, round(probability, 6) from calls") == [
        (*pair, 0.9) for pair in ("AB", "AC", "BC")
    ]


def test_a_link_between_a_proteins_own_orthologues_shows_it_no_label():
    via = pl.concat([ONE_TO_ONE, ONE_TO_ONE.with_columns(orthologue="Y" + pl.col("id"))])
    own_links = pl.DataFrame({"a": [f"X{id}" for id in IDS], "b": [f"Y{id}" for id in IDS]})
    model = located(tool={"kind": "interactions", "file": pl.concat([own_links, theirs(LINKS[:1])]), "via": via})
    assert features(model) == {("P000", "cytosol"): 1, ("P003", "cytosol"): 1}
    assert query(model, SUMMARY) == [(SIZE + 1, 1, f"self pair: {SIZE}")]


def test_a_cell_may_list_several_genes_on_either_side():
    rows = pl.DataFrame({"id": ["gi|1|emb|X1|"], "nucleus": 1.0})
    via = table(("gi|7|gb|A|, gi|8|gb|B|", "gi|1|emb|X1|, gi|2|emb|X2|"), ("C1|C2", "gi|2|emb|X2|"))
    model = without(located(tool={"kind": "probabilities", "file": rows, "via": via}), "gold", "universe")
    expected = [("C1", None), ("C2", None), ("gi|7|gb|A|", "nucleus"), ("gi|8|gb|B|", "nucleus")]
    assert query(model, "select id, call from calls") == expected


@pytest.mark.parametrize("header", ["", "first\tsecond\n", "gene\tortholog\n"])
@pytest.mark.parametrize("order", [1, -1])
def test_the_tables_own_ids_are_scored_whichever_column_they_are_in(tmp_path, header, order):
    path, chances = tmp_path / "orthologues.tsv", synthetic.chances()
    path.write_text(header + "".join("\t".join(pair[::order]) + "\n" for pair in ONE_TO_ONE.rows()))
    model = without(located(tool={"kind": "probabilities", "file": theirs(chances), "via": path}), "gold", "universe")
    with pysuba.open(model) as study:
        calls = study.run().calls.pl()
    assert calls["id"].to_list() == IDS
    np.testing.assert_allclose(synthetic.numbers(calls), synthetic.numbers(chances), atol=1e-9)


def test_a_table_that_has_none_of_the_sources_ids_is_refused():
    with pytest.raises(
        pysuba.PysubaError, match=r'"tool" shares no id with the orthologues in its via \(P000 against Z1'
    ):
        posterior(located(tool={"kind": "predictor", "file": CALLS, "via": table(("Y1", "Z1"))}))


def test_rice_gets_the_locations_of_its_orthologues_in_arabidopsis(shared):
    gold = pl.read_csv(shared / "arabidopsis" / "gold.tsv", separator="\t")
    plastid = gold.filter(pl.col(gold.columns[1]) == "plastid")[gold.columns[0]]
    calls = pl.DataFrame({"id": plastid, "plastid": 0.9, "nucleus": 0.1})
    source = {"kind": "probabilities", "file": calls, "via": shared / "formats" / "rice-to-arabidopsis.txt.gz"}
    model = {"task": "location", "sources": {"arabidopsis": source}}
    [(call, count, first)] = query(model, "select call, count(*), min(id) from calls where call is not null group by 1")
    assert (call, first[:2]) == ("plastid", "OS")
    assert count > len(plastid) / 2
