"""The naive location model, against hand-worked sums, scikit-learn, scipy, MariaDB and the reference posterior."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy.special import softmax
from scipy.stats import poisson
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

import pysuba
from tests.support import cli
from tests.worlds import PLACES, SIX, cell, only, proteome, run, source, table

THREE = ["mitochondrion", "plastid", "secretory"]


def tallies(model, name):
    with pysuba.open(model) as study:
        return {id: list(counts) for id, *counts in study.query("tallies", source=name).fetchall()}


@pytest.mark.parametrize("target", ["subacon-like.sql.gz", "model.toml"])
def test_real_data_gives_the_reference_posterior(shared, tmp_path, target):
    cli("run", shared / "arabidopsis" / target, "--method", "naive", "-o", tmp_path / "calls.tsv")
    calls = pd.read_csv(tmp_path / "calls.tsv", sep="\t")
    expected = pd.read_csv(shared / "arabidopsis/expected-naive.tsv", sep="\t")
    assert list(calls.columns) == ["id", "call", "probability", *SIX]
    assert list(calls.id) == list(expected.id)
    np.testing.assert_allclose(calls[SIX], expected[SIX], rtol=0, atol=1e-8)


def test_categorical_by_hand():
    # N = 2, 2, 2. Over (none, mitochondrion, plastid, secretory), C = [0 1 1 0], [0 0 2 0], [1 0 0 1].
    calls = run(only("tool"))
    np.testing.assert_allclose(calls.loc["P6", THREE].astype(float), np.array([2, 1, 1]) / 4)
    np.testing.assert_allclose(calls.loc["P3", THREE].astype(float), np.array([2, 3, 1]) / 6)
    np.testing.assert_allclose(calls.loc["P8", THREE].astype(float), np.array([1, 1, 2]) / 4)
    assert (calls.call["P3"], calls.probability["P3"]) == ("plastid", pytest.approx(0.5))


def test_a_protein_without_evidence_has_no_call():
    calls = run(cell())
    assert list(calls.index[calls.call.isna()]) == list(calls.index[calls.probability.isna()]) == ["P8"]


@pytest.mark.parametrize("kind", ["categorical", "multilabel"])
@pytest.mark.parametrize(("seed", "smoothing"), [(0, 1), (1, 0.3)])
def test_predictors_agree_with_scikit_learn(kind, seed, smoothing):
    rng = np.random.default_rng(seed)
    ids = [f"G{number:03}" for number in range(300)]
    gold = np.eye(6, dtype=bool)[rng.integers(6, size=200)] | (rng.random((200, 6)) < 0.04)
    called = rng.random((300, 6)) < np.vstack([0.1 + 0.5 * gold, np.full((100, 6), 0.2)])

    def located(marks):
        return table(
            "id location", *((id, ";".join(np.array(PLACES)[row])) for id, row in zip(ids, marks, strict=False))
        )

    model = {
        "task": "location",
        "smoothing": smoothing,
        "gold": located(gold),
        "sources": {"tool": {"kind": kind, "file": located(called)}},
    }
    answers = np.unique(called, axis=0, return_inverse=True)[1]
    features = called if kind == "multilabel" else np.eye(answers.max() + 1)[answers]
    rows, classes = np.nonzero(gold)
    judge = (BernoulliNB if kind == "multilabel" else MultinomialNB)(alpha=smoothing).fit(features[rows], classes)
    np.testing.assert_allclose(run(model)[SIX], judge.predict_proba(features), atol=1e-12)


def test_publications_are_poisson():
    counts = {"P1": [2, 0, 0], "P3": [0, 1, 0], "P4": [0, 0, 2], "P7": [0, 1, 0]}
    assert tallies(cell(), "gfp") == counts
    rates = (np.array([[2, 0, 0], [0, 1, 0], [0, 0, 2]]) + 1) / 2
    calls = run(only("gfp"))
    for id in ("P1", "P7", "P8"):
        expected = softmax(poisson.logpmf(counts.get(id, [0, 0, 0]), rates).sum(axis=1))
        np.testing.assert_allclose(calls.loc[id, THREE].astype(float), expected)


def test_interactions_count_distinct_papers_in_both_directions():
    assert tallies(cell(), "ppi") == {"P1": [1, 1, 0], "P2": [1, 0, 0], "P7": [0, 1, 1]}


def test_directed_interactions_score_b_from_a():
    assert tallies(only("ppi", directed=True), "ppi") == {"P1": [1, 1, 0], "P2": [1, 0, 0]}


def test_interactions_without_papers_count_partners_by_their_weights():
    links = [("P7", "P3", 0.5), ("P3", "P7", 0.25), ("P7", "X9", 1.0), ("P1", "P2", 0.75)]
    assert tallies(cell(sources={"ppi": source("interactions", "a b", *links)}), "ppi")["P7"] == [0, 2, 0]
    assert tallies(cell(sources={"ppi": source("interactions", "a b weight", *links)}), "ppi")["P7"] == [0, 1.5, 0]


@pytest.mark.parametrize("width", [pa.float32(), pa.float64(), pa.string()])
def test_coexpression_thresholds_hold_whatever_the_type(width):
    rows = cell()["sources"]["atted"]["file"]
    rows = rows.set_column(3, "ave", rows["ave"].cast(width))
    assert tallies(only("atted", file=rows), "atted") == {"P5": [0, 0, 1], "P6": [2, 1, 0]}
    assert tallies(only("atted", file=rows, max_rank=51, min_ave=0.7), "atted") == {"P6": [0, 1, 0], "P7": [0, 0, 1]}


@pytest.mark.parametrize("name", ["tool", "gfp", "ppi", "atted"])
def test_an_ignored_absence_leaves_the_prior(name):
    prior = {"mitochondrion": 5, "plastid": 3, "secretory": 2}
    calls = run(only(name, cell(prior=prior), absent="ignore"))
    np.testing.assert_allclose(calls.loc["P8", THREE].astype(float), [0.5, 0.3, 0.2])


def test_a_tool_that_was_not_run_on_everything_is_fitted_where_it_was():
    calls = [("P1", "mitochondrion"), ("P3", "plastid"), ("P4", None), ("P7", "plastid")]
    model = cell(sources={"tool": source("multilabel", "id location", *calls, absent="ignore")})
    likelihoods = np.array([1 / 3 * 1 / 3, 2 / 3 * 2 / 3, 2 / 3 * 1 / 3])  # not mitochondrion, and plastid, from N = 1
    np.testing.assert_allclose(run(model).loc["P7", THREE].astype(float), likelihoods / likelihoods.sum())


def test_priors():
    model, _ = proteome()
    uniform, gold = run(model | {"prior": "uniform"})[SIX], run(model)[SIX]
    shares = model["gold"].to_pandas().location.value_counts()[PLACES].to_numpy()
    np.testing.assert_allclose(softmax(np.log(uniform * shares), axis=1), gold)


def test_suba10_splits_secretory():
    ten = [*SIX[:5], "endoplasmic reticulum", "extracellular", "golgi", "plasma membrane", "vacuole"]
    rows = table("id location", *((f"P{number}", place) for number, place in enumerate([*ten, "cytoskeleton"])))
    sources = {"tool": {"kind": "predictor", "file": rows.to_pandas()}}
    calls = run({"task": "location", "categories": "suba10", "gold": rows, "sources": sources})
    assert list(calls.columns[2:]) == sorted(ten)
    assert (calls.call["P7"], calls.call["P10"]) == ("golgi", "cytosol")


def test_scores_and_membership_work_for_proteins():
    model, truth = proteome(size=3000, labelled=3000, predictors=0)
    rng, ids = np.random.default_rng(1), model["universe"]
    scores = np.where(truth == 2, rng.beta(6, 2, 3000), rng.beta(2, 6, 3000))
    model["sources"] = {
        "nls": {"kind": "score", "file": ids.append_column("score", pa.array(scores))},
        "import": {"kind": "membership", "file": ids.filter(rng.random(3000) < np.where(truth == 4, 0.8, 0.05))},
    }
    with pysuba.open(model | {"method": "naive"}) as study:
        betas, rates = (
            study.query("frequencies", source=name).df().set_index("category") for name in ("nls", "import")
        )
    assert list(betas.loc["nucleus", ["alpha", "beta"]]) == pytest.approx([6, 2], rel=0.25)
    assert rates.listed["plastid"] == pytest.approx(0.8, abs=0.05)


def test_extreme_evidence_stays_finite():
    model, _ = proteome(size=60, labelled=50, predictors=500)
    papers = [("G00001", "plastid", paper) for paper in range(10_000)]
    model["sources"]["flood"] = source("publications", "id location paper", *papers)
    for method in ("naive", "calibrated"):
        calls = run(model, method)[SIX].to_numpy()
        assert np.isfinite(calls).all()
        np.testing.assert_allclose(calls.sum(axis=1), 1)


def test_no_smoothing_stays_finite():
    assert np.isfinite(run(cell(smoothing=0))[THREE].to_numpy()).all()


@pytest.mark.parametrize("method", ["naive", "calibrated"])
def test_order_and_threads_change_nothing(method):
    model, _ = proteome(size=1500, labelled=800)
    rng = np.random.default_rng(0)

    def shuffled(rows):
        return rows.take(rng.permutation(len(rows)))

    other = model | {key: shuffled(model[key]) for key in ("gold", "universe")}
    other["sources"] = {
        name: entry | {"file": shuffled(entry["file"])} for name, entry in reversed(model["sources"].items())
    }
    with pysuba.open(model, threads=1) as one, pysuba.open(other, threads=4) as four:
        assert one.run(method).calls.fetchall() == four.run(method).calls.fetchall()


def test_a_set_in_another_order_gives_the_same_result(tmp_path):
    def dump(members):
        lines = []
        for name, rows in (("gold_std", cell()["gold"]), ("pred_tool", cell()["sources"]["tool"]["file"].drop_null())):
            values = ",".join(f"('{row['id']}','{row['location']}')" for row in rows.to_pylist())
            lines += [
                f"create table {name} (locus text, suba_location set{members});",
                f"insert into {name} values {values};",
            ]
            members = members[::-1]
        (tmp_path / "dump.sql").write_text("\n".join(lines))
        return run({key: cell()[key] for key in ("task", "categories")} | {"data": tmp_path / "dump.sql"})

    expected = run(only("tool") | {"universe": cell()["sources"]["tool"]["file"].drop_null()})
    pd.testing.assert_frame_equal(dump(("vacuole", "golgi", "unclear", "plastid", "mitochondrion")), expected)
