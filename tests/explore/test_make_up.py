"""A list's estimated make-up, on synthetic proteins whose locations are known."""

import numpy as np
import pandas as pd
import pytest

import pysuba

PLACES = np.array(["mitochondrion", "nucleus", "plastid"])
IDS = np.array([f"P{number}" for number in range(4000)])
LABELLED = 2000


@pytest.fixture(scope="module")
def world():
    random = np.random.default_rng(0)
    truth = random.choice(3, len(IDS), p=[0.1, 0.7, 0.2])
    sources = {}
    for name in "ab":
        calls = np.where(random.random(len(IDS)) < 0.55, truth, random.integers(0, 3, len(IDS)))
        sources[name] = {"kind": "categorical", "file": pd.DataFrame({"id": IDS, "location": PLACES[calls]})}
    gold = pd.DataFrame({"id": IDS, "location": PLACES[truth]})[:LABELLED]
    categories = {place: [place] for place in PLACES.tolist()}
    with pysuba.open(
        {"task": "location", "categories": categories, "gold": {"file": gold}, "sources": sources}
    ) as study:
        yield study, truth


def draw(truth, counts, random):
    unlabelled = np.arange(LABELLED, len(IDS))
    parts = [random.choice(unlabelled[truth[unlabelled] == place], count, False) for place, count in enumerate(counts)]
    return np.concatenate(parts)


def test_the_estimate_undoes_the_prior(world):
    (study, truth), random = world, np.random.default_rng(1)
    lists = [
        study.query("composition", proteins=IDS[draw(truth, [60, 20, 20], random)].tolist()).df() for _ in range(12)
    ]
    mitochondrial = pd.DataFrame([rows.iloc[0] for rows in lists])
    assert mitochondrial.share.mean() < 0.45
    assert mitochondrial.estimated_share.mean() == pytest.approx(0.6, abs=0.05)
    assert ((mitochondrial.estimated_low < 0.6) & (mitochondrial.estimated_high > 0.6)).sum() >= 10
    assert (mitochondrial.estimated_high - mitochondrial.estimated_low).max() < 0.3


@pytest.mark.parametrize("counts", [[1, 0, 0], [6, 2, 2]])
def test_a_short_list_stays_sane(world, counts):
    study, truth = world
    proteins = dict.fromkeys(IDS[draw(truth, counts, np.random.default_rng(2))].tolist(), 3.0)
    rows = study.query("composition", proteins=proteins).df()
    assert rows.estimated_share.sum() == pytest.approx(1)
    assert rows.estimated_share.between(1e-3, 0.99).all()
    assert (rows.estimated_high - rows.estimated_low).min() > 0.1
    for column in ("share", "low", "high"):  # equal abundances change nothing
        np.testing.assert_allclose(rows[f"estimated_weighted_{column}"], rows[f"estimated_{column}"], atol=1e-12)


def test_abundance_moves_the_estimate(world):
    study, truth = world
    drawn = draw(truth, [50, 50, 0], np.random.default_rng(3))
    rows = study.query("composition", proteins={IDS[each]: 1 + 8 * int(truth[each] == 0) for each in drawn}).df()
    assert rows.estimated_weighted_share[0] > rows.estimated_share[0] + 0.15
