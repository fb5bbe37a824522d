"""Gene lists, as people save them."""

import math

import pytest

import pysuba
from pysuba import PysubaError
from tests.worlds import only

CLEAN = [("mitochondrion", 1), ("plastid", 2), ("secretory", 0)]


@pytest.fixture(scope="module")
def study():
    with pysuba.open(only("tool")) as opened:
        yield opened


@pytest.mark.parametrize(
    "text",
    [
        "P1\nP2\nP3\n",
        "p1.1\np2.1\nP3.2\n",
        "P1, P2, P3\n",
        "P1\tP2\nP3\tP3\n",
        "id\nsp|P1|A_ARATH\nP2;P3\nTotal\n",
        "1\tP1\n2\tP2\n3\tP3\n",
        "Gene\tAGI\nRBCS\tP1\nCAB\tP2\nATP\tP3\n",
        "P1\tRBCS\nP2\tCAB\nP3\tATP\n",
        "Protein IDs;log2FC\nP1;-1,5\nP2;2\nP3;1\n",
    ],
)
def test_the_ids_are_found(study, tmp_path, text):
    (tmp_path / "list.txt").write_text(text)
    rows = study.query("composition", proteins=tmp_path / "list.txt")
    assert rows.select("category, proteins").fetchall() == CLEAN
    assert rows.select("weighted_share").fetchall() == [(None,)] * 3


@pytest.mark.parametrize(
    "text", ["AGI;Abundance\nP1;1\nP2;3\nP3;NaN\n", "P1\t1\nP2\t2\nP2\t1\n", "id\tweight\nP1;P2\t2\nP2\t2\n"]
)
def test_weights(study, tmp_path, text):
    (tmp_path / "list.txt").write_text(text)
    assert study.query("composition", proteins=tmp_path / "list.txt").df().weighted_share.tolist() == [0.25, 0.75, 0]


def test_unknown_ids_are_named_and_gaps_passed_over(study):
    assert study.query("composition", proteins=["P1", "P2", "P3", math.nan, "Q7"]).fetchall()[0][:2] == CLEAN[0]
    assert "Q7" in study.notices[-1]


@pytest.mark.parametrize(("proteins", "message"), [("Q1,Q2", "Q1 against P1"), ({"P1": -1, "P2": 2}, "the weight -1")])
def test_a_list_that_cannot_give_shares_is_refused(study, proteins, message):
    with pytest.raises(PysubaError, match=message):
        study.query("composition", proteins=proteins)


def test_a_later_list_leaves_an_earlier_query_as_it_was(study):
    earlier = study.query("composition", proteins=["P1", "P2", "P3"])
    study.query("composition", proteins=["P1"]).fetchall()
    assert earlier.select("category, proteins").fetchall() == CLEAN


@pytest.mark.parametrize(
    ("query", "given"),
    [
        ("composition", {"proteins": [("P1", 1), ("P2", 3, "a note")]}),
        ("colocation", {"pairs": [("P1", "P2", 0.9)]}),
        ("colocation", {"pairs": ["P1", "P2"]}),
    ],
)
def test_an_entry_of_the_wrong_length_is_refused(study, query, given):
    with pytest.raises(PysubaError, match="has the entry"):
        study.query(query, **given)
