"""The batched ablation, judged by fitting each smaller model on its own."""

from dataclasses import replace

import numpy as np
import pytest

import pysuba
from pysuba.inference.evaluation import ablation
from tests.worlds import edges, proteome


def with_a_fixed_source():
    model = edges(size=600)[0]
    model["sources"]["stated"] = {**model["sources"]["screen"], "beta": {"positive": [3, 2], "negative": [2, 3]}}
    return model


@pytest.mark.parametrize("model", [lambda: proteome()[0], with_a_fixed_source], ids=["proteins", "pairs"])
def test_refits_in_batches_equal_refits_one_by_one(model, monkeypatch):
    monkeypatch.setattr(ablation, "MOST_CELLS", 6000)
    with pysuba.open(model()) as study:
        weights = study.latest().weights
    training, whole = weights.training, weights.fit
    features = training.sample.features
    quickly = ablation.without_each(training, whole, features)
    monkeypatch.setattr(ablation, "TOLERANCE", 1e-12)
    exactly = ablation.without_each(training, whole, features)

    assert list(exactly) == list(training.model.sources)
    for name, chances in exactly.items():
        refit = training.without(name).refit(whole)
        alone = refit.fit(replace(refit.opening, spread=whole.spread, blend=whole.blend), refit.solver.start(1))
        assert chances == pytest.approx(alone.probabilities(refit.sample.features), abs=1e-6)
        assert np.abs(quickly[name] - chances).mean() < 0.002
