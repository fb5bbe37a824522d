"""The calibrated method, and weights that are saved for other evidence."""

import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy.special import logit, softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

import pysuba
from pysuba import PysubaError
from pysuba.inference.methods.maxent import MaxEnt
from pysuba.inference.posterior import posterior
from pysuba.inference.training import sample as training
from tests.worlds import DEMO, SIX, edges, proteome, run, source, table


def losses(model, truth, labelled):
    return [log_loss(truth[labelled:], run(model, method)[SIX][labelled:]) for method in ("calibrated", "naive")]


def test_the_solver_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    terms = rng.normal(size=(8, 300))
    classes = (rng.normal(size=(4, 8)) @ terms + rng.gumbel(size=(4, 300))).argmax(axis=0)
    solver = MaxEnt(terms, np.zeros((4, 300)), np.zeros((4, 8)), np.arange(8), intercept_spread=1e6)
    solution = solver.solve(np.eye(4)[classes].T[:, None], 0.5, solver.start(1), 1e-17)
    judge = LogisticRegression(C=0.25, tol=1e-12, solver="newton-cg").fit(terms.T, classes)
    np.testing.assert_allclose(posterior(solver.logits(solution)[:, 0]).T, judge.predict_proba(terms.T), atol=1e-7)


def test_the_solver_converges_beside_a_fixed_source_that_is_sure_and_wrong():
    rng = np.random.default_rng(0)
    classes = rng.integers(2, size=500)
    terms, targets = rng.normal(classes, 1, (3, 500)), np.eye(2)[classes].T[:, None]
    offset = np.array([rng.choice([0, 750, -750], 500, p=[0.9, 0.05, 0.05]), np.zeros(500)])
    solver = MaxEnt(terms, offset, np.zeros((2, 3)), np.arange(3))
    solution = solver.solve(targets, 0.5, solver.start(1), 1e-17)
    errors = softmax(solver.logits(solution), axis=0) - targets
    np.testing.assert_allclose(errors @ terms.T + solution[..., :-1] / 0.5**2, 0, atol=1e-6)


def test_scores_too_small_to_square_add_nothing():
    model, _ = proteome(predictors=1)
    plain, calls = run(model, "calibrated"), model["sources"]["tool0"]["file"]
    model["sources"]["tool0"]["file"] = calls.append_column("score", pa.array([1e-180] * len(calls)))
    np.testing.assert_allclose(run(model, "calibrated")[SIX], plain[SIX], atol=1e-6)


def test_it_is_the_default_and_counts_echoes_once():
    model, truth = proteome(size=3000, labelled=1000, predictors=8, echo=0.8)
    pd.testing.assert_frame_equal(run(model, None), run(model, "calibrated"))
    calibrated, naive = losses(model, truth, 1000)
    assert calibrated < 0.6 * naive


@pytest.mark.parametrize("echo", [0, 0.8])
@pytest.mark.parametrize("seed", range(3))
def test_with_100_labels_it_is_no_worse_than_naive(seed, echo):
    calibrated, naive = losses(*proteome(seed, size=2000, labelled=100, echo=echo), 100)
    assert calibrated <= naive


def test_a_category_with_three_is_safe():
    model, truth = proteome(size=2000, labelled=2000)
    rows = [row for row in range(300) if truth[row] != 3] + list(np.flatnonzero(truth == 3)[:3])
    calls = run(model | {"gold": model["gold"].take(rows), "prior": "uniform"}, "calibrated")[SIX][300:]
    assert (calls.to_numpy().argmax(axis=1) == 3)[truth[300:] == 3].mean() > 0.6
    assert log_loss(truth[300:], calls) < 0.6


def test_the_links_of_a_sticky_protein_are_worth_less():
    rng = np.random.default_rng(0)
    rows = [(f"P{pair}", f"Q{pair}", rng.random() < 0.8) for pair in range(300)]
    rows += [(f"P{pair}", f"STICKY{pair % 6}", rng.random() < 0.2) for pair in range(400)]
    screen = source("membership", "a b", *rows)
    model = {"task": "interaction", "gold": table("a b label", *rows[:600]), "sources": {"screen": screen}}
    chances = run(model, "calibrated").probability
    assert chances["P0", "Q0"] > 0.65 > 0.3 > chances["P399", "STICKY3"]


def test_a_stated_prior_shifts_the_log_odds():
    model, real, *_ = edges()
    shift = logit(run(model | {"prior": "1/600"}, "calibrated").probability) - logit(
        run(model, "calibrated").probability
    )
    np.testing.assert_allclose(shift, logit(1 / 600) - logit(real.mean()), atol=1e-6)


def test_fixed_parameters_stay_fixed():
    model, _, _, listed = edges()
    model["sources"]["known"] |= {"tpr": 0.9, "fpr": 0.3}
    with pysuba.open(model) as study:
        row = int(np.argmax(listed))
        steps = study.explain(f"A{row:06}", f"B{row % 97}").steps
        assert study.latest().weights.fit.method == "calibrated"
    assert next(step.log_odds for step in steps if step.source == "known") == pytest.approx(np.log(3))


def test_an_ignored_absence_adds_nothing():
    model, _ = proteome()
    model["sources"]["tool0"]["absent"] = "ignore"
    missing = min(set(model["universe"]["id"].to_pylist()) - set(model["sources"]["tool0"]["file"]["id"].to_pylist()))
    with pysuba.open(model) as study:
        assert not next(step for step in study.explain(missing).steps if step.source == "tool0").contribution.any()


def test_a_bounded_sample_of_rare_positives_stays_calibrated(monkeypatch):
    monkeypatch.setattr(training, "MOST_ROWS", 3000)
    model, real, *_ = edges(size=40_000, share=0.03)
    with pysuba.open(model) as study:
        chances = study.run().calls.df().sort_values("a").probability
        sample = study.latest().weights.training.sample
    assert 2800 < len(sample.weight) <= 3000
    assert sample.gold[0].sum() > 700
    assert chances.sum() == pytest.approx(real.sum(), rel=0.05)


def test_calls_may_name_two_places_and_a_threshold_blanks_the_unsure():
    with pysuba.open(DEMO / "location/subacon.sql.gz") as study:
        first, second = study.run(), study.run(threshold=0.8)
        calls, sure = first.calls.df(), second.calls.df()
    assert calls.call.str.contains(",").sum() > 10
    assert list(calls.call.str.split(",").str[0]) == list(calls[SIX].idxmax(axis=1))
    assert list(sure.call.notna()) == list(calls.probability >= 0.8)
    assert f"0.8, {(calls.probability >= 0.8).sum():,} (" in second.notices[-1]


@pytest.mark.parametrize("method", ["naive", "calibrated"])
@pytest.mark.parametrize(
    ("target", "ids"),
    [("location/subacon.sql.gz", ["syn2g00100"]), ("interaction/model.toml", ["SYNP0002", "SYNP0000"])],
)
def test_contributions_reproduce_the_posterior(method, target, ids):
    with pysuba.open(DEMO / target) as study:
        calls = study.run(method).calls.df()
        explanation = study.explain(*ids)
        steps = explanation.table.df()
    expected = (
        calls.set_index("id").loc["SYN2G00100", SIX]
        if len(ids) == 1
        else calls.set_index(["a", "b"]).loc["SYNP0000", "SYNP0002"]
    )
    summed = softmax(steps[list(explanation.probabilities)].sum())
    np.testing.assert_allclose(summed[: len(expected)], expected.astype(float), rtol=0, atol=1e-9)
    assert steps.source[0] == "prior"
    assert f"{explanation.probability:.3f}" in repr(explanation).partition("\n\n")[0].splitlines()[-1]


@pytest.fixture(scope="module", params=["naive", "calibrated"])
def saved(request, tmp_path_factory):
    model, _ = proteome(echo=0.7)
    path = tmp_path_factory.mktemp("saved") / "weights.json"
    return model, request.param, path, run(model, request.param, save=path)


def test_saved_weights_give_the_same_result(saved):
    model, _, path, calls = saved
    pd.testing.assert_frame_equal(run(model, None, weights=path), calls)
    assert json.loads(path.read_text())["version"] == 2
    assert "G00001" not in path.read_text()


def test_without_a_source_the_weights_are_those_of_a_fit_without_it(saved):
    model, method, path, _ = saved
    fewer = {name: entry for name, entry in model["sources"].items() if name != "tool1"}
    with pysuba.open(model | {"gold": None, "sources": fewer}) as study:
        result = study.run(weights=path)
        calls = result.calls.df().set_index("id")
    del fewer["ppi"]  # which needs a gold standard for its neighbours
    pd.testing.assert_frame_equal(calls, run(model | {"sources": fewer}, method))
    assert any("lacks ppi, tool1" in notice for notice in result.notices)


def test_unseen_calls_and_unknown_sources_are_reported(saved):
    _, _, path, _ = saved
    tool = source("predictor", "id location", ("crop1", "nucleus"), ("crop2", "plastid,mitochondrion"))
    with pysuba.open({"task": "location", "sources": {"tool0": tool, "novel": tool}}) as study:
        result = study.run(weights=path)
        assert result.calls.fetchall()[0][1] == "nucleus"
    assert "mitochondrion,plastid" in "".join(result.notices)
    assert 'source "novel" is not used' in "".join(result.notices)


def test_weights_that_leaned_on_a_predictors_scores_are_refitted_without_them(tmp_path):
    model, _ = proteome()
    rows = model["sources"]["tool0"]["file"]
    scored = {"kind": "categorical", "file": rows.append_column("score", pa.array(np.linspace(0, 50, len(rows))))}
    run(model | {"sources": model["sources"] | {"tool0": scored}}, "calibrated", save=tmp_path / "weights.json")
    pd.testing.assert_frame_equal(run(model, None, weights=tmp_path / "weights.json"), run(model, "calibrated"))


def test_weights_that_do_not_fit_are_refused(saved, tmp_path):
    model, _, path, _ = saved
    for text, message in {
        "{}": "not a whole file",
        path.read_text().replace('"version":2', '"version":3'): "later pysuba",
    }.items():
        (tmp_path / "bad.json").write_text(text)
        with pytest.raises(PysubaError, match=message):
            run(model, None, weights=tmp_path / "bad.json")
    with pytest.raises(PysubaError, match="remove its categories"):
        run(model | {"categories": "suba10"}, None, weights=path)
