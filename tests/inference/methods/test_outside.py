"""Categories that leave out a location. All data here are synthetic."""

import numpy as np
import pyarrow as pa
import pytest

import pysuba
from pysuba import PysubaError
from pysuba.inference.posterior import posterior
from tests.worlds import PLACES, run

SIZE, PLASTID = 600, PLACES.index("plastid")
KEPT = [place for place in PLACES if place != "plastid"]
_rng = np.random.default_rng(0)
IDS, NAMES, TRUTH = np.array([f"G{n:03}" for n in range(SIZE)]), np.array(PLACES), _rng.integers(6, size=SIZE)
SEEN = [np.where(_rng.random(SIZE) < 0.85, TRUTH, _rng.integers(6, size=SIZE)) for _ in range(3)]
CHANCES = np.eye(6)[SEEN[0]] * 0.8 + _rng.dirichlet(np.ones(6), SIZE) * 0.2
KNOWING = {
    "predictor": {"id": IDS, "location": NAMES[SEEN[0]]},
    "publications": {"id": IDS, "location": NAMES[SEEN[0]], "paper": np.arange(SIZE)},
    "probabilities": {"id": IDS, **dict(zip(PLACES, CHANCES.T, strict=True))},
}
POINTED_OUT = (TRUTH == PLASTID) & (SEEN[0] == PLASTID)


def model(kind="predictor", **keys):
    """Two tools take plastids for mitochondria, and one source knows better."""
    calls = [NAMES[np.where(seen == PLASTID, PLACES.index("mitochondrion"), seen)] for seen in SEEN[1:]]
    sources = {
        f"tool{n}": {"kind": "predictor", "file": pa.table({"id": IDS, "location": c})} for n, c in enumerate(calls)
    }
    sources["knowing"] = {"kind": kind, "file": pa.table(KNOWING[kind])}
    labelled = (np.arange(SIZE) < 400) & (TRUTH != PLASTID)
    gold = pa.table({"id": IDS[labelled], "location": NAMES[TRUTH[labelled]]})
    categories = {place: [place] for place in KEPT}
    return {"task": "location", "categories": categories, "gold": gold, "sources": sources} | keys


@pytest.mark.parametrize("kind", KNOWING)
def test_a_protein_that_points_outside_is_placed_nowhere_with_confidence(kind):
    calls, plain = run(model(kind), None), run(model(kind, soften=False), None)
    assert (plain.probability[POINTED_OUT] > 0.6).mean() > 0.5
    assert calls.probability[POINTED_OUT].max() < 0.5
    inside = SEEN[0] != PLASTID
    np.testing.assert_allclose(calls[KEPT][inside], plain[KEPT][inside], atol=1e-9)
    assert calls[KEPT].idxmax(axis=1).equals(plain[KEPT].idxmax(axis=1))


def test_it_is_explained_exactly_and_survives_saving_and_keeping(tmp_path):
    id = str(IDS[POINTED_OUT][0])
    calls = run(model(), None, save=tmp_path / "weights.json", db=tmp_path / "run.duckdb")
    with pysuba.open(tmp_path / "run.duckdb") as study:
        steps = study.explain(id).steps
    assert "a location that the categories leave out" in steps[-1].evidence
    np.testing.assert_allclose(posterior(sum(step.contribution for step in steps)), calls.loc[id, KEPT].astype(float))
    bare = {"task": "location", "sources": model()["sources"]}
    np.testing.assert_allclose(run(bare, None, weights=tmp_path / "weights.json")[KEPT], calls[KEPT])
    del bare["sources"]["tool0"]
    assert run(bare, None, weights=tmp_path / "weights.json").probability[POINTED_OUT].max() < 0.5


def test_with_no_labels_it_is_less_sure_too():
    unlabelled = model()
    del unlabelled["gold"]
    assert run(unlabelled, None).probability[POINTED_OUT].max() < 0.6


def test_no_advice_drops_a_category_that_sources_call():
    whole = model(categories={place: [place] for place in PLACES})
    with pytest.raises(PysubaError, match="plastid") as error:
        run(whole, "naive")
    assert "[categories]" not in str(error.value)
