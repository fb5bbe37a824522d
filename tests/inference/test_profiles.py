"""The gaussian family, and a profile's resemblance to each class."""

import numpy as np
import polars as pl
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.naive_bayes import GaussianNB

from pysuba.inference import resemblance
from pysuba.inference.resemblance import Resemblance
from tests.evidence import synthetic
from tests.evidence.synthetic import CATEGORIES, LABELLED, SIZE, TRUTH, located, posterior, query

PROFILE = synthetic.profile()
VALUES = PROFILE.drop("id").to_numpy()


def model_of(values, **options):
    rows = pl.DataFrame(values).insert_column(0, PROFILE["id"])
    return located(lopit={"kind": "profile", "file": rows} | options)


def features_of(values):
    return {"listed": np.ones(len(values))} | {f"F{number}": column for number, column in enumerate(values.T)}


def test_the_naive_method_agrees_with_scikit_learn_on_any_scale():
    values = VALUES * [1, 1e-9, 1e9, 3, 1, 1] + [0, 0, 1e10, 50, 0, 0]
    judge = GaussianNB(var_smoothing=0).fit(values[:LABELLED], TRUTH[:LABELLED])
    np.testing.assert_allclose(posterior(model_of(values), "naive"), judge.predict_proba(values), atol=1e-6)


def test_known_parameters_are_recovered_despite_missing_cells():
    random, means, spreads = np.random.default_rng(0), np.array([-1, 0, 4]), np.array([0.5, 1, 2])
    classes = np.arange(9000) % 3
    values = np.where(
        random.random((2, 9000)) < 0.2, np.nan, random.normal(means[classes], spreads[classes], (2, 9000))
    )
    rows = pl.DataFrame({"id": [f"P{number}" for number in range(9000)], "F1": values[0], "F2": values[1]})
    gold = rows.select("id", location=pl.Series(np.array(CATEGORIES)[classes]))
    model = synthetic.without(located(lopit={"kind": "profile", "file": rows}), "universe") | {"gold": {"file": gold}}
    found = dict(query(model, "select parameter, list(value order by category) from parameters group by 1"))
    assert found["mean of F1"] == pytest.approx(means, abs=0.1)
    assert found["variance of F2"] == pytest.approx(spreads**2, rel=0.1)


def test_heavy_tails_and_mixed_scales_need_no_cleaning():
    plain, skewed = (
        posterior(model_of(values)) for values in (VALUES, np.exp(3 * VALUES) * 10.0 ** np.arange(-9, 9, 3))
    )
    accuracy = [(each.argmax(axis=1) == TRUTH)[LABELLED:].mean() for each in (plain, skewed)]
    assert accuracy[1] >= accuracy[0] - 0.04 > 0.7


def test_classes_that_no_straight_line_parts_are_told_apart():
    random = np.random.default_rng(0)
    angle = np.pi * (TRUTH / 3 + random.integers(2, size=SIZE))  # Each class has two lobes, which face each other.
    values = np.transpose([np.cos(angle), np.sin(angle)]) + random.normal(0, 0.12, (SIZE, 2))
    assert (posterior(model_of(values)).argmax(axis=1) == TRUTH)[LABELLED:].mean() > 0.9


def test_many_columns_of_noise_leave_calls_unsure_even_of_labelled_proteins():
    assert posterior(model_of(np.random.default_rng(0).normal(size=(SIZE, 200)))).max(axis=1).mean() < 0.55


def test_resemblance_is_kernel_ridge_regression_with_each_example_held_out(monkeypatch):
    monkeypatch.setattr(resemblance, "RIDGES", (0.5,))
    shares, fold = np.eye(3)[TRUTH[:LABELLED]].T, np.arange(LABELLED) // 25
    fitted = Resemblance.of(features_of(VALUES[:LABELLED]), shares, fold, CATEGORIES)
    points = fitted.space.points(features_of(VALUES))
    kernel = np.exp(-np.sqrt(euclidean_distances(points, squared=True) + 1e-4))
    ours = fitted.shares(features_of(VALUES)).T
    for training, tested in (
        (np.arange(LABELLED), np.arange(LABELLED, SIZE)),
        (np.arange(25, LABELLED), np.arange(25)),
    ):
        judge = KernelRidge(0.5, kernel="precomputed")
        judge.fit(kernel[np.ix_(training, training)], shares.T[training] - 1 / 3)
        np.testing.assert_allclose(ours[tested], judge.predict(kernel[np.ix_(tested, training)]) + 1 / 3, atol=1e-8)


def test_past_the_limit_a_rare_class_keeps_its_examples(monkeypatch):
    monkeypatch.setattr(resemblance, "MOST_EXAMPLES", 40)
    shares = np.eye(2)[1 * (np.arange(SIZE) < 10)].T
    assert Resemblance.of(features_of(VALUES), shares, TRUTH, ["common", "rare"]).usual == pytest.approx([0.75, 0.25])
