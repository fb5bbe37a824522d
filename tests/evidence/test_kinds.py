"""The kinds probabilities, profile and grade: what their rows come to."""

import numpy as np
import polars as pl
import pytest
from sklearn.naive_bayes import CategoricalNB

import pysuba
from tests.evidence import synthetic
from tests.evidence.synthetic import CATEGORIES, IDS, LABELLED, PAIRS, SIZE, features, located, paired, posterior, query

WIDE = synthetic.chances()
LONG = WIDE.unpivot(index="id", variable_name="location", value_name="probability")
SUMMARY = "select rows_read, rows_used, reasons from summary where source = 'tool'"


def probabilities(rows, **options):
    return located(tool={"kind": "probabilities", "file": rows} | options)


def alone(rows, **options):
    return synthetic.without(probabilities(rows, **options), "gold", "universe")


@pytest.mark.parametrize("method", ["naive", "calibrated"])
def test_probabilities_mean_the_same_in_any_layout(method):
    expected = posterior(probabilities(WIDE), method)
    assert (expected.argmax(axis=1) == synthetic.TRUTH).mean() > 0.65
    layouts = [
        probabilities(LONG),
        probabilities(LONG, kind="predictor"),
        probabilities(pl.concat([LONG, LONG])),
        probabilities(WIDE.with_columns(pl.col(CATEGORIES) * 100)),
        probabilities(WIDE.with_columns((pl.col(CATEGORIES) * 100).cast(str) + "%")),
        probabilities(WIDE.with_columns(call=pl.lit("nucleus"), probability=0.5, length=300)),
        probabilities(WIDE.rename({"nucleus": "p(N)"}), names={"p(N)": "nucleus"}),
    ]
    for model in layouts:
        np.testing.assert_allclose(posterior(model, method), expected, atol=1e-7)


def test_a_category_sums_its_locations_and_a_missing_location_is_zero():
    wide = pl.DataFrame({"id": ["P000"], "nucleoplasm": 0.25, "nucleolus": 0.5, "cytosol": 0.125, "golgi": 0.125})
    assert features(probabilities(wide)) == {("P000", "nucleus"): 0.75, ("P000", "cytosol"): 0.125}
    long = pl.DataFrame({"id": ["P000"], "location": "cytosol, nucleus", "score": 0.5})
    expected = {("P000", "cytosol"): 0.25, ("P000", "nucleus"): 0.25, ("P000", "mitochondrion"): 0.001}
    assert features(probabilities(long)) == expected


@pytest.mark.parametrize("kind", ["categorical", "multilabel"])
def test_a_score_for_every_location_is_not_taken_for_calls(kind):
    with pytest.raises(pysuba.PysubaError, match='Use kind = "probabilities"'):
        posterior(probabilities(LONG, kind=kind))
    assert np.ptp(posterior(probabilities(LONG, kind=kind, where="probability > 0.4")), axis=0).min() > 0.1


@pytest.mark.parametrize("number", [-0.5, 250.0])
def test_a_number_that_is_no_probability_is_refused(number):
    with pytest.raises(pysuba.PysubaError, match=f'"tool" has the number {number:g}, which is no probability'):
        posterior(probabilities(WIDE.with_columns(nucleus=number)))


def test_a_column_of_probabilities_for_an_unknown_location_is_not_dropped_in_silence():
    rows = WIDE.with_columns(Weirdosome=pl.col("nucleus") / 2)
    with pytest.raises(pysuba.PysubaError, match="name no known location: Weirdosome"):
        posterior(probabilities(rows, values="2-5"))
    with pysuba.open(probabilities(rows)) as study:
        assert any("name no known location: Weirdosome" in notice for notice in study.run("naive").notices)
    np.testing.assert_allclose(posterior(probabilities(rows, names={"Weirdosome": ""})), posterior(probabilities(WIDE)))


def test_with_no_labels_a_lone_source_is_taken_at_its_word(tmp_path):
    np.testing.assert_allclose(posterior(alone(WIDE)), synthetic.numbers(WIDE), atol=1e-9)
    np.testing.assert_allclose(posterior(alone(LONG)), synthetic.numbers(WIDE), atol=1e-9)
    signal = pl.DataFrame({"id": ["P000"], "mTP": 0.2})
    np.testing.assert_allclose(posterior(alone(signal)), [[0.4, 0.2, 0.4]])
    assert query(alone(signal), "select list_sort(str_split(call, ',')) from calls") == [(["cytosol", "nucleus"],)]


def test_a_result_is_itself_such_a_source(tmp_path):
    with pysuba.open(probabilities(WIDE)) as study:
        expected = synthetic.numbers(study.run(output=tmp_path / "calls.tsv").calls.pl())
    np.testing.assert_allclose(posterior(alone(tmp_path / "calls.tsv")), expected, atol=2e-3)


def test_sources_of_probabilities_disagree_where_their_likeliest_categories_differ():
    other = synthetic.chances(1)
    model = located(one={"kind": "probabilities", "file": WIDE}, other={"kind": "probabilities", "file": other})
    differ = synthetic.numbers(WIDE).argmax(axis=1) != synthetic.numbers(other).argmax(axis=1)
    with pysuba.open(model) as study:
        assert [row[0] for row in study.query("disagreements").fetchall()] == list(np.array(IDS)[differ])


def test_a_profile_is_the_median_of_a_proteins_rows():
    ids = ["P000.1", "P000.2", "P000.3", "P001", "P002"]
    rows = pl.DataFrame({"id": ids, "F1": [1, 2, 9, 5, None], "F2": [8, None, 2, float("inf"), None]}, strict=False)
    model = located(tool={"kind": "profile", "file": rows}) | {"isoforms": "merge"}
    assert features(model) == {("P000", "F1"): 2, ("P000", "F2"): 5, ("P001", "F1"): 5}
    assert query(model, SUMMARY) == [(5, 4, "no values: 1")]


@pytest.mark.parametrize("stated", [{"values": "F*"}, {"values": ["F1", "F2"]}, {"columns": {"values": "3-4"}}])
def test_values_picks_a_profiles_columns(stated):
    rows = synthetic.profile(columns=2).insert_column(1, pl.Series("note", ["text"] * SIZE)).with_columns(mass=50)
    assert {name for _, name in features(located(tool={"kind": "profile", "file": rows} | stated))} == {"F1", "F2"}


def test_a_profile_of_pairs_counts_its_rows_and_merges_both_directions():
    rows = pl.DataFrame({"a": ["P000", "P007", "P000"], "b": ["P007", "P000", "P001"], "F1": [1, 3, 0], "F2": 4})
    model = paired(tool={"kind": "profile", "file": rows})
    assert features(model) == {("P000", "P007", "F1"): 2, ("P000", "P007", "F2"): 4}
    assert query(model, SUMMARY) == [(3, 2, "outside the universe: 1")]


@pytest.mark.parametrize("task", [located, paired])
def test_naive_grades_agree_with_scikit_learn(task):
    grades = synthetic.noisy_truth(2)
    words = [["High", "so so", "listed"][grade] for grade in grades]
    typed = [word.upper().replace(" ", "  ") if number % 2 else word for number, word in enumerate(words)]
    entities, truth = (pl.DataFrame({"id": IDS}), synthetic.TRUTH) if task is located else (PAIRS, ~synthetic.IS_REAL)
    model = task(tool={"kind": "grade", "file": entities.with_columns(grade=pl.Series(typed))})
    with pysuba.open(model) as study:
        ours = synthetic.numbers(entities.join(study.run("naive").calls.pl(), entities.columns, maintain_order="left"))
    judge = CategoricalNB(min_categories=4).fit(grades[:LABELLED, None], truth[:LABELLED])  # the fourth is "none"
    np.testing.assert_allclose(ours, judge.predict_proba(grades[:, None])[:, : ours.shape[1]], atol=1e-9)


@pytest.mark.parametrize("method", ["naive", "calibrated"])
def test_several_grades_of_one_protein_all_count_among_thousands(method):
    telling = pl.DataFrame({"id": IDS, "grade": [f"domain {kind}" for kind in synthetic.TRUTH]})
    rare = pl.DataFrame({"id": IDS * 20, "grade": [f"PF{number}" for number in range(20 * SIZE)]})
    found = posterior(
        located(tool={"kind": "grade", "file": pl.concat([rare, telling, telling]), "independent": True}), method
    )
    assert (found.argmax(axis=1) == synthetic.TRUTH).all()
