"""Softening, intervals and verdicts, on synthetic proteins whose truth is known."""

import numpy as np
import pyarrow as pa
import pytest
from sklearn.metrics import log_loss

import pysuba
from benchmarks.accuracy.coverage import covered
from pysuba import PysubaError
from tests.worlds import PLACES, SIX, cell, edges, proteome, run

SIZE, LABELLED = 2400, 800
IDS = np.array([f"G{number:05}" for number in range(SIZE)])


def located(places):
    return pa.table({"id": IDS[: len(places)], "location": np.array(PLACES)[places]})


def world(unlabelled_accuracy, unlabelled_mix=None):
    """Four predictors, which are right about 80% of the labelled proteins and otherwise guess."""
    random = np.random.default_rng(0)
    truth = np.append(random.choice(6, LABELLED), random.choice(6, SIZE - LABELLED, p=unlabelled_mix))
    accuracy = np.where(np.arange(SIZE) < LABELLED, 0.8, unlabelled_accuracy)
    calls = [np.where(random.random(SIZE) < accuracy, truth, random.integers(6, size=SIZE)) for _ in range(4)]
    sources = {f"tool{number}": {"kind": "categorical", "file": located(each)} for number, each in enumerate(calls)}
    return {"task": "location", "gold": located(truth[:LABELLED]), "sources": sources}, truth


def softmax_of(steps):
    total = np.exp(np.sum([step.contribution for step in steps], axis=0))
    return total / total.sum()


def test_harder_unlabelled_proteins_are_softened_and_explained_exactly(tmp_path):
    model, truth = world(0.4)
    with pysuba.open(model) as study:
        result = study.run(save=tmp_path / "weights.json", db=tmp_path / "run.duckdb")
        soft = result.calls.order("id").df()[SIX].to_numpy()
    plain = run(model | {"soften": False}, None)[SIX].to_numpy()
    assert any("are softened" in notice for notice in result.notices)
    np.testing.assert_allclose(soft[:LABELLED], plain[:LABELLED], atol=1e-12)
    assert log_loss(truth[LABELLED:], soft[LABELLED:]) < 0.92 * log_loss(truth[LABELLED:], plain[LABELLED:])
    sure_but_wrong = [np.sum((each.max(axis=1) > 0.9) & (each.argmax(axis=1) != truth)) for each in (soft, plain)]
    assert sure_but_wrong[0] < 0.4 * sure_but_wrong[1]

    with pysuba.open(tmp_path / "run.duckdb") as study:
        for place, is_softened in ((0, False), (SIZE - 1, True)):
            steps = study.explain(IDS[place]).steps
            np.testing.assert_allclose(softmax_of(steps), soft[place], atol=1e-12)
            assert (steps[-1].source == "softening") == is_softened
    for soften, expected in ((True, soft), (False, plain)):
        reused = run(model | {"soften": soften}, None, weights=tmp_path / "weights.json")
        np.testing.assert_allclose(reused[SIX], expected, atol=1e-12)


@pytest.mark.parametrize("mix", [None, [0.6, 0.2, 0.05, 0.05, 0.05, 0.05]])
def test_unlabelled_proteins_that_are_as_easy_are_left_alone(mix):
    model, _ = world(0.8, mix)
    assert run(model, None).equals(run(model | {"soften": False}, None))


def test_a_profile_unlike_any_class_is_not_called_with_confidence():
    random = np.random.default_rng(0)
    truth = random.integers(6, size=600)
    values = 4 * np.eye(6)[truth] + random.normal(size=(600, 6))
    values[-2:] = [[14, 0, 0, 0, 0, 0], [6, -6, -6, -6, -6, -6]]
    profile = pa.table({"id": IDS[:600], **{f"fraction {number}": each for number, each in enumerate(values.T)}})
    model = {"task": "location", "gold": located(truth[:400]), "sources": {"map": {"kind": "profile", "file": profile}}}
    soft, plain = (run(model | {"soften": soften}, None).probability.to_numpy() for soften in (True, False))
    assert plain[-2:].min() > 0.9
    assert soft[-2:].max() < 0.5
    assert np.abs(soft - plain)[:-2].mean() < 0.01


@pytest.mark.parametrize(("labels", "method"), [(100, "calibrated"), (2000, "calibrated"), (2000, "naive")])
def test_intervals_hold_the_true_probability(labels, method):
    shares, widths = np.transpose([covered(labels, seed, echo=False, method=method) for seed in (20, 21, 22)])
    assert 0.8 < shares.mean() < 0.99
    assert widths.mean() < (0.4 if labels == 100 else 0.15)


@pytest.mark.parametrize("method", ["calibrated", "naive", "agreement"])
@pytest.mark.parametrize("model", [proteome()[0], edges(size=600)[0]], ids=["proteins", "pairs"])
def test_the_verdict_has_the_runs_interval(model, method):
    with pysuba.open(model) as study:
        calls = study.run(method, intervals=True).calls.df().dropna(subset="probability")
        first = calls.iloc[0]
        explanation = study.explain(*first[["id"] if "id" in calls else ["a", "b"]])
    assert (
        (calls.low > 0) & (calls.low < calls.probability) & (calls.probability < calls.high) & (calls.high < 1)
    ).all()
    assert (explanation.verdict.low, explanation.verdict.high) == pytest.approx((first.low, first.high))
    assert repr(explanation).split()[-5:] == str(explanation.verdict).split()[-5:]


def test_the_verdict_counts_copies_once_and_quotes_a_true_record():
    model, truth = world(0.8)
    model["sources"]["twin"] = model["sources"]["tool0"]
    said = np.array([one["file"]["location"].to_pylist() for one in model["sources"].values()])
    unanimous = np.flatnonzero((said == said[0]).all(axis=0))[-1]
    first_and_one_more = np.flatnonzero((said[0] == said[1]) & [len(set(each)) == 3 for each in said.T])
    with pysuba.open(model) as study:
        assert study.explain(IDS[unanimous]).verdict.supporters == 4
        explanation = study.explain(IDS[first_and_one_more[-1]])
    verdict = explanation.verdict
    assert verdict.supporters == 2
    assert verdict.strongest in (["tool0", "twin"], ["tool1"])
    rest = softmax_of([step for step in explanation.steps if step.source not in verdict.strongest])
    assert verdict.without_strongest == pytest.approx(rest[SIX.index(explanation.subject)])
    true_rate = np.mean(said[0, first_and_one_more] == np.array(PLACES)[truth[first_and_one_more]])
    assert verdict.like_it >= 20
    assert verdict.hit_rate == pytest.approx(true_rate, abs=0.15)


def test_saved_naive_weights_have_no_interval(tmp_path):
    run(cell(), save=tmp_path / "weights.json")
    with pytest.raises(PysubaError, match="Leave out --intervals"):
        run(cell(), weights=tmp_path / "weights.json", intervals=True)
