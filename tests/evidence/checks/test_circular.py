"""A source that repeats the gold standard stops the run, and an honest one does not. All data here are synthetic."""

import numpy as np
import pyarrow as pa
import pytest

import pysuba
from pysuba import PysubaError
from tests.worlds import PLACES, edges, run

SIZE, LABELLED = 600, 300
IDS, NAMES = np.array([f"G{number}" for number in range(SIZE)]), np.array(PLACES)
_rng = np.random.default_rng(0)
TRUTH, NOISE = _rng.integers(6, size=SIZE), _rng.random(SIZE)
GUESS = np.where(_rng.random(SIZE) < 0.7, TRUTH, _rng.integers(6, size=SIZE))
IS_GOLD, IS_HALF = np.arange(SIZE) < LABELLED, np.arange(SIZE) < LABELLED // 2
MIXED, HALF_MIXED = np.where(IS_GOLD, TRUTH, GUESS), np.where(IS_HALF, TRUTH, GUESS)


def proteins(kind, rows=slice(None), **columns):
    return {"kind": kind, "file": pa.table({name: values[rows] for name, values in {"id": IDS, **columns}.items()})}


def by_place(chances):
    return dict(zip(PLACES, chances.T, strict=True))


def papers(*parts):
    tables = [
        proteins("", rows, location=NAMES[places], paper=np.broadcast_to(paper, SIZE))["file"]
        for rows, places, paper in parts
    ]
    return {"kind": "publications", "file": pa.concat_tables(tables)}


def cell(tool, labelled=LABELLED):
    gold = proteins("", slice(labelled), location=NAMES[TRUTH])["file"]
    return {"task": "location", "universe": pa.table({"id": IDS}), "gold": gold, "sources": {"tool": tool}}


SOFT = np.eye(6)[GUESS] * 0.4 + _rng.dirichlet(np.ones(6), SIZE) * 0.6
COPIES = {
    "alone": proteins("predictor", IS_GOLD, location=NAMES[TRUTH]),
    "a small part": proteins("predictor", slice(40), location=NAMES[TRUTH]),
    "an earlier version": proteins("predictor", IS_GOLD, location=NAMES[np.where(NOISE < 0.03, GUESS, TRUTH)]),
    "among calls": proteins("multilabel", location=NAMES[MIXED]),
    "half, scored 1": proteins("predictor", location=NAMES[HALF_MIXED], score=np.where(IS_HALF, 1, NOISE)),
    "half, unscored": proteins("predictor", location=NAMES[HALF_MIXED], score=np.where(IS_HALF, np.nan, NOISE)),
    "many papers among papers": papers((IS_GOLD, TRUTH, np.arange(SIZE)), (slice(None), GUESS, 9999)),
    "half, as one paper": papers((IS_HALF, TRUTH, 1), (slice(None), GUESS, 2)),
    "half, as probabilities": proteins("probabilities", **by_place(np.where(IS_HALF[:, None], np.eye(6)[TRUTH], SOFT))),
    "blurred probabilities": proteins("probabilities", **by_place(np.eye(6)[MIXED] * 0.6 + SOFT * 0.4)),
    "grades": proteins("grade", grade=np.array(list("uvwxyz"))[MIXED]),
    "a number in a profile": proteins("profile", f1=NOISE, f2=MIXED * 1.5),
    "one category's list": proteins("membership", IS_GOLD & (TRUTH == 2)),
}
HONEST = {
    "calls": proteins("predictor", location=NAMES[GUESS], score=NOISE),
    "sure when right": proteins(
        "predictor", location=NAMES[GUESS], score=np.where((GUESS == TRUTH) & (NOISE < 0.4), 1, NOISE)
    ),
    "run on the markers only": proteins("predictor", IS_GOLD, location=NAMES[GUESS]),
    "probabilities": proteins("probabilities", **by_place(SOFT)),
    "clean fractions": proteins("profile", **{f"f{place}": (place == TRUTH) + SOFT[:, place] for place in range(6)}),
    "a grade for each protein": proteins("grade", grade=IDS),
    "one organelle's proteome": proteins("membership", TRUTH == 2),
}


@pytest.mark.parametrize("form", COPIES)
def test_a_copy_of_the_locations_stops_until_it_is_called_independent(form):
    with pytest.raises(PysubaError, match=r'(?s)source "tool" repeats the gold standard.*\d.*independent = true'):
        run(cell(COPIES[form]))
    assert len(run(cell(COPIES[form] | {"independent": True}))) == SIZE


@pytest.mark.parametrize("form", HONEST)
def test_an_honest_source_runs(form):
    assert len(run(cell(HONEST[form]))) == SIZE


def test_a_few_dozen_labels_may_all_be_right_unless_the_scores_give_them_away():
    calls = {"location": NAMES[MIXED]}
    assert len(run(cell(proteins("predictor", **calls, score=NOISE), labelled=48))) == SIZE
    with pytest.raises(PysubaError, match="60 of its 60"):
        run(cell(proteins("predictor", **calls), labelled=60))
    with pytest.raises(PysubaError, match=r"where its value is 1, 48 of its 48 .* none of the 552 unlabelled"):
        run(cell(proteins("predictor", **calls, score=np.where(np.arange(SIZE) < 48, 1, NOISE)), labelled=48))


def test_a_copy_under_aliases_in_a_kind_of_ones_own_stops(tmp_path):
    kind = tmp_path / "tags.sql"
    kind.write_text(
        "{# Tags.\nroles: id, tag\nfamily: bernoulli #}\nselect entity, tag as feature, 1 as value from {{ evidence }}"
    )
    others = np.char.add("other", IDS)
    tags = {"kind": str(kind), "file": pa.table({"id": others, "tag": np.array(list("uvwxyz"))[MIXED]})}
    with pytest.raises(PysubaError, match="300 of its 300 statements"):
        run(cell(tags) | {"aliases": pa.table({"id": IDS, "alias": others})})


def pair_copies():
    model, real, scores, listed = edges(size=900)
    pairs, is_gold = model["universe"], np.arange(900) < 600
    positive, half = real & is_gold, real & (np.arange(900) < 200)

    def scored(values):
        return {"kind": "score", "file": pairs.append_column("score", pa.array(values))}

    return model | {"gold": model["gold"].filter(is_gold)}, {
        "some positives": {"kind": "membership", "file": pairs.filter(half)},
        "the negatives": {"kind": "membership", "file": pairs.filter(is_gold & ~real)},
        "among honest pairs": {"kind": "membership", "file": pairs.filter(positive | listed)},
        "some, at the top score": scored(np.where(half, 1, scores)),
        "the label, blurred": scored(np.where(is_gold, real * 0.6 + scores * 0.4, scores)),
        "the label, reversed": scored(np.where(positive, 0, scores)),
        "grades": {"kind": "grade", "file": pairs.append_column("grade", pa.array(np.where(real, "A", "B")))},
    }


@pytest.mark.parametrize("form", pair_copies()[1])
def test_a_copy_of_the_pairs_labels_stops(form):
    model, copies = pair_copies()
    with pytest.raises(PysubaError, match='source "copy" repeats the gold standard'):
        run(model | {"sources": model["sources"] | {"copy": copies[form]}})


def test_prolocs_calls_hold_its_markers(shared):
    file = shared / "formats" / "yeast-hyperLOPIT-2018.csv.gz"
    svm = {"kind": "predictor", "file": file, "columns": {"location": "svm", "score": "svm.scores"}}
    gold = {"file": file, "columns": {"location": "markers"}}
    model = {"task": "location", "categories": "fungal", "gold": gold, "sources": {"svm": svm}}
    with pytest.raises(PysubaError, match='source "svm" repeats the gold standard'), pysuba.open(model) as study:
        study.run()
