"""The error rate that a threshold prints is the measured one, or is said to be unmeasured."""

import pytest

import pysuba
from tests.worlds import cell, edges, proteome


def notice(model, method=None, **options):
    with pysuba.open(model) as study:
        return study.run(method, **options).notices[-1]


@pytest.mark.parametrize("method", ["naive", "calibrated"])
@pytest.mark.parametrize("model", [proteome(echo=0.7)[0], edges(size=600)[0]], ids=["proteins", "pairs"])
def test_the_rate_is_that_of_the_held_out_predictions(model, method):
    with pysuba.open(model) as study:
        said = study.run(method, threshold=0.65).notices[-1]
        held = study.evaluate().predictions.df()
    classes = ["positive"] if "positive" in held else list(held.columns[3:])
    called = held[held[classes].max(axis=1) >= 0.65]
    wrong = (called[classes].idxmax(axis=1) != called.gold).sum()
    assert f"{wrong} of the {len(called)} held-out" in said
    assert f": {wrong / len(called):.1%} (at most" in said


def test_few_calls_give_no_rate_and_none_give_no_count():
    model = edges(size=40)[0]
    assert "too few to give a rate" in notice(model, "naive", threshold=0.9)
    assert "unmeasured, since no held-out pair" in notice(model, threshold=1)


def test_without_labels_to_hold_out_the_rate_is_unmeasured(tmp_path):
    model = edges(size=300)[0]
    assert "At the stated one, the rate is unmeasured" in notice(
        model | {"prior": 0.3}, "naive", threshold=0.5, save=tmp_path / "weights.json"
    )
    assert "unmeasured, since the weights" in notice(model, threshold=0.5, weights=tmp_path / "weights.json")
    del model["gold"]
    assert "unmeasured, since there are no labels" in notice(model, threshold=0.5)
    few = cell()
    assert "unmeasured, since the gold standard has too few" in notice(
        few | {"gold": few["gold"].slice(0, 4)}, "naive", threshold=0.5
    )
