"""A value that training never saw says nothing. All data here are synthetic."""

import numpy as np
import pytest

from tests.worlds import PLACES, SIX, run, source, table

SIZES = [30, 12, 10, 4, 8, 6]
GOLD = [(f"P{number}", place) for number, place in enumerate(np.repeat(PLACES, SIZES).tolist())]
PRIOR = np.array(SIZES) / sum(SIZES)
CALLS = [(id, place if place in ("mitochondrion", "nucleus") else "plastid") for id, place in GOLD]
TOOLS = {
    "categorical": ("id location", CALLS, ("NEW", "peroxisome")),
    "multilabel": ("id location", CALLS, ("NEW", "peroxisome")),
    "grade": ("id grade", CALLS, ("NEW", "odd")),
    "publications": ("id location paper", [(*call, 1) for call in CALLS], ("NEW", "peroxisome", 2)),
}


def model(kind, header, rows):
    universe = table("id", ("NEW",), *((id,) for id, _ in GOLD))
    gold = table("id location", *GOLD, ("ELSEWHERE", "nucleus"))
    return {"task": "location", "universe": universe, "gold": gold, "sources": {"tool": source(kind, header, *rows)}}


@pytest.mark.parametrize("kind", TOOLS)
def test_a_lone_unseen_value_gives_the_prior_and_moves_no_other_protein(kind, tmp_path):
    header, rows, new = TOOLS[kind]
    before = run(model(kind, header, rows), "calibrated", save=tmp_path / "weights.json")
    for weights in (None, tmp_path / "weights.json"):
        after = run(model(kind, header, [*rows, new]), "calibrated", weights=weights)
        np.testing.assert_allclose(after.loc["NEW", SIX].astype(float), PRIOR, atol=1e-6)
        np.testing.assert_allclose(after.drop("NEW")[SIX], before.drop("NEW")[SIX], atol=0.02 if not weights else 1e-9)


def test_so_it_does_where_a_missing_row_says_nothing():
    ignoring = model("categorical", "id location", [*CALLS, ("NEW", "peroxisome")])
    ignoring["sources"]["tool"]["absent"] = "ignore"
    np.testing.assert_allclose(run(ignoring, "calibrated").loc["NEW", SIX].astype(float), PRIOR, atol=1e-6)


@pytest.mark.parametrize(
    ("kind", "header", "row"),
    [("membership", "id", ()), ("score", "id score", (0.9,)), ("profile", "id f1 f2", (3.0, 4.0))],
)
def test_a_source_that_met_no_labelled_protein_says_nothing(kind, header, row):
    calls = run(model(kind, header, [("NEW", *row), ("ELSEWHERE", *row)]), "calibrated")
    np.testing.assert_allclose(calls.loc["NEW", SIX].astype(float), PRIOR, atol=0.01)
