"""Saved weights refuse numbers on another scale, and take a mere shift. All data here are synthetic."""

import json

import numpy as np
import pyarrow as pa
import pytest

from pysuba import PysubaError
from tests.worlds import PLACES, edges, run

SIZE = 300
_rng = np.random.default_rng(0)
IDS, TRUTH = np.array([f"G{number}" for number in range(SIZE)]), _rng.integers(6, size=SIZE)
CALLS = np.array(PLACES)[np.where(_rng.random(SIZE) < 0.6, TRUTH, _rng.integers(6, size=SIZE))]
NUMBERS = {
    "a predictor's chances": ("predictor", {"score": _rng.beta(0.5, 0.5, SIZE)}),
    "a predictor's counts": ("predictor", {"score": np.ceil(_rng.pareto(1.5, SIZE))}),
    "a score": ("score", {"score": _rng.beta(1 + TRUTH, 3)}),
    "a profile": ("profile", {f"f{place}": _rng.normal(place == TRUTH) for place in range(3)}),
}


def model(form, factor=1.0, rows=slice(None), **keys):
    kind, numbers = NUMBERS[form]
    columns = {"id": IDS} | {"location": CALLS} if kind == "predictor" else {"id": IDS}
    columns |= {name: values * factor for name, values in numbers.items()}
    file = pa.table({name: values[rows] for name, values in columns.items()})
    return {"task": "location", "sources": {"tool": {"kind": kind, "file": file, **keys}}}


def save(form, path, method="calibrated"):
    gold = pa.table({"id": IDS, "location": np.array(PLACES)[TRUTH]})
    run(model(form) | {"gold": gold}, method, save=path)
    return path


@pytest.mark.parametrize("form", NUMBERS)
def test_another_scale_stops_and_a_shift_or_a_short_list_does_not(form, tmp_path):
    weights = save(form, tmp_path / "weights.json")
    for factor in (100, 0.01):
        with pytest.raises(PysubaError, match=r'(?s)source "tool" is on another scale.*same_scale = true'):
            run(model(form, factor), None, weights=weights)
    assert len(run(model(form, 0.01, same_scale=True), None, weights=weights)) == SIZE
    lowest = np.argsort(np.abs(next(iter(NUMBERS[form][1].values()))))
    for factor, rows in [(2, slice(None)), (0.5, slice(None)), (1, lowest[:10]), (1, lowest[-10:])]:
        assert len(run(model(form, factor, rows), None, weights=weights)) == len(IDS[rows])


def test_naive_weights_mind_a_score_but_not_a_predictors_which_they_ignore(tmp_path):
    with pytest.raises(PysubaError, match="another scale"):
        run(model("a score", 0.01), weights=save("a score", tmp_path / "score.json", "naive"))
    weights = save("a predictor's counts", tmp_path / "calls.json", "naive")
    assert run(model("a predictor's counts", 100), weights=weights).equals(
        run(model("a predictor's counts"), weights=weights)
    )


def test_weights_with_no_ranges_go_by_their_sample(tmp_path):
    weights = save("a predictor's counts", tmp_path / "weights.json")
    content = json.loads(weights.read_text())
    del content["fit"]["ranges"]
    weights.write_text(json.dumps(content))
    assert len(run(model("a predictor's counts"), None, weights=weights)) == SIZE
    with pytest.raises(PysubaError, match="another scale"):
        run(model("a predictor's counts", 100), None, weights=weights)


def test_a_list_of_the_best_p_values_is_on_the_same_scale(tmp_path):
    pairs, _, scores, _ = edges(size=300)
    table = pairs["universe"].append_column("score", pa.array(10 ** (-20 * scores)))
    run(pairs | {"sources": {"screen": {"kind": "score", "file": table}}}, None, save=tmp_path / "weights.json")
    best = {"task": "interaction", "sources": {"screen": {"kind": "score", "file": table.filter(scores > 0.7)}}}
    assert run(best, None, weights=tmp_path / "weights.json").probability.min() > 0.5
