"""Learning with no labels, or few, on synthetic evidence whose truth is known."""

import numpy as np
import pyarrow as pa
import pytest
from sklearn.metrics import average_precision_score, log_loss

import pysuba
from pysuba import PysubaError
from pysuba.inference import learning
from pysuba.inference.methods import overlap
from tests.worlds import PLACES, SIX, edges, proteome, run, source

IDS = np.array([f"G{number:05}" for number in range(1500)])


def without_gold(model):
    return {key: value for key, value in model.items() if key != "gold"}


def predictors(*accuracies, seed=0):
    """The truth, and each predictor's calls. One that is not right guesses."""
    random = np.random.default_rng(seed)
    truth = random.choice(6, len(IDS), p=[0.2, 0.1, 0.35, 0.05, 0.1, 0.2])
    return truth, [
        np.where(random.random(len(IDS)) < each, truth, random.integers(6, size=len(IDS))) for each in accuracies
    ]


def model_of(calls):
    tables = [pa.table({"id": IDS[: len(each)], "location": np.array(PLACES)[each]}) for each in calls]
    return {
        "task": "location",
        "sources": {f"tool{n}": {"kind": "categorical", "file": t} for n, t in enumerate(tables)},
    }


def chances(model, method=None, **options):
    return run(model, method, **options)[SIX].to_numpy()


def test_it_finds_out_which_sources_to_trust():
    truth, calls = predictors(0.85, 0.6, 0.5, 0, 0)
    found, vote = chances(model_of(calls)), np.eye(6)[calls].sum(axis=0)
    assert np.mean(found.argmax(axis=1) == truth) > np.mean(vote.argmax(axis=1) == truth) + 0.08
    np.testing.assert_allclose(found.mean(axis=0), np.bincount(truth) / len(truth), atol=0.06)
    assert np.mean(found.argmax(axis=1) == truth) >= found.max(axis=1).mean() - 0.02


@pytest.mark.parametrize("noise", [0, 0.1])
def test_copies_count_once(noise):
    _, calls = predictors(0.75, 0.65, 0.65, 0.4)
    random = np.random.default_rng(1)
    copies = [np.where(random.random(len(IDS)) < noise, random.integers(6, size=len(IDS)), calls[-1]) for _ in range(5)]
    with pysuba.open(model_of(calls + copies)) as study:
        result = study.run()
        found = result.calls.order("id").df()[SIX].to_numpy()
    assert np.abs(found - chances(model_of(calls))).mean() < (0.02 if noise else 0.005)
    assert "tool3, tool4, tool5, tool6, tool7" in next(notice for notice in result.notices if "repeat" in notice)


def test_shares_of_copies_add_up_to_one():
    covariance = np.array([[2.0, 2, 2, 0], [2, 2, 2, 0], [2, 2, 2, 0], [0, 0, 0, 5]])
    np.testing.assert_allclose(overlap.shares(covariance), [1 / 3, 1 / 3, 1 / 3, 1])
    assert overlap.groups(covariance).tolist() == [0, 0, 0, 3]


@pytest.mark.parametrize("calls", [[2], [0, 2, 4], [2] * 50, [2] * 1400 + [3, 1, 1], list(range(6)) * 20])
@pytest.mark.parametrize("copies", [1, 3])
def test_a_lone_sources_calls_are_passed_on_but_never_as_certain(calls, copies):
    with pysuba.open(model_of([np.array(calls)] * copies)) as study:
        result = study.run()
        found = result.calls.order("id").df()
    assert found.call.tolist() == [SIX[call] for call in calls]
    assert found.probability.max() < 0.9
    assert any("face value" in notice for notice in result.notices)


def test_sources_that_never_speak_of_the_same_class_keep_their_calls():
    truth, _ = predictors()
    sources = {
        SIX[place]: source("categorical", "id location", *[(id, SIX[place]) for id in IDS[truth == place]])
        for place in (1, 2, 4)
    }
    found = run({"task": "location", "sources": sources}, None)
    assert found.call.tolist() == [SIX[place] for place in truth if place in (1, 2, 4)]


def test_neighbours_show_inferred_labels_and_the_gold_standard_is_never_seen():
    model, truth = proteome(size=900)
    unlabelled = without_gold(model)
    found = chances(unlabelled)
    alone = unlabelled | {"sources": {name: one for name, one in model["sources"].items() if name != "ppi"}}
    assert log_loss(truth, found) < log_loss(truth, chances(alone)) - 0.02
    reordered = dict(reversed(model["sources"].items()))
    with pysuba.open(model | {"sources": reordered}, threads=1) as study:
        study.run()  # Its neighbours show gold labels, which must not linger.
        held_out = study.evaluate(method="agreement").predictions.df().set_index("id").sort_index()
    np.testing.assert_allclose(held_out[SIX], found[:400], atol=1e-12)


def test_saved_weights_a_kept_run_and_its_report_give_the_same(tmp_path):
    model = without_gold(proteome()[0])
    files = {"save": tmp_path / "weights.json", "db": tmp_path / "run.duckdb"}
    found = chances(model, **files)
    np.testing.assert_allclose(chances(model, weights=files["save"]), found, atol=1e-12)
    with pysuba.open(files["db"]) as study:
        explanation = study.explain("G00007")
        study.report(tmp_path / "report.html")
    total = np.exp(np.sum([step.contribution for step in explanation.steps], axis=0))
    np.testing.assert_allclose(total / total.sum(), found[7], atol=1e-12)
    assert "by the agreement method" in (tmp_path / "report.html").read_text()

    fewer = model | {"sources": {name: one for name, one in model["sources"].items() if "tool" in name}}
    np.testing.assert_allclose(chances(fewer, weights=files["save"]), chances(fewer), atol=0.05)


def test_pairs_need_no_labels_either():
    model, real, scores, _ = edges()
    found = run(without_gold(model), None).probability
    assert average_precision_score(real, found) > average_precision_score(real, scores)
    assert found.mean() == pytest.approx(real.mean(), abs=0.15)


def test_a_lone_score_keeps_its_order():
    model, _, scores, _ = edges()
    lone = without_gold(model) | {"sources": {"screen": model["sources"]["screen"]}}
    found = run(lone, None).probability.to_numpy()
    assert np.corrcoef(found.argsort().argsort(), scores.argsort().argsort())[0, 1] > 0.97
    assert found.min() > 0.02 and found.max() < 0.98


def test_something_must_name_the_categories():
    model, _ = proteome()
    with pytest.raises(PysubaError, match="no source names a category"):
        run(without_gold(model) | {"sources": {"ppi": model["sources"]["ppi"]}}, None)


def test_with_few_labels_the_calibrated_method_is_no_worse_than_either_alone(monkeypatch):
    model, truth = proteome(size=900, labelled=40, echo=0.3)
    both, agreement = chances(model), chances(model, "agreement")
    monkeypatch.setattr(learning, "FEW_LABELS", 0)
    losses = [log_loss(truth[40:], each[40:]) for each in (both, agreement, chances(model))]
    assert losses[0] < min(losses[1:]) + 0.01
    assert losses[0] < losses[2] - 0.02


def test_labels_overrule_an_agreement_that_misleads():
    truth, calls = predictors(0.8, 0.7, 0.7)
    gold = pa.table({"id": IDS[:200], "location": np.array(PLACES)[truth[:200]]})
    found = chances(model_of([(each + 1) % 6 for each in calls]) | {"gold": gold})
    assert np.mean(found.argmax(axis=1) == truth) > 0.8


def test_a_category_with_no_labels_is_learned_from_agreement(tmp_path):
    model, truth = proteome(size=900, labelled=500)
    model["gold"] = model["gold"].filter(truth[:500] != 4)
    found = chances(model, save=tmp_path / "weights.json")
    assert np.mean(found[truth == 4].argmax(axis=1) == 4) > 0.65
    np.testing.assert_allclose(chances(model, weights=tmp_path / "weights.json"), found, atol=1e-12)
    with pytest.raises(PysubaError, match="no protein of the universe in plastid"):
        run(model, "naive")


def test_the_real_data_meets_its_targets(shared):
    summaries = {}
    for organism in ("arabidopsis", "yeast"):
        with pysuba.open(shared / organism / "model.toml") as study:
            summaries[organism] = study.evaluate(2, method="agreement").summary.df().set_index("model").loc["agreement"]
    assert summaries["arabidopsis"].accuracy >= 0.79
    assert summaries["arabidopsis"].log_loss <= 0.80
    assert summaries["yeast"].average_precision >= 0.965
