"""The count templates, against MariaDB's answers to the supplement's queries."""

import pandas as pd
import pytest

import pysuba
from tests.worlds import SIX


@pytest.fixture(scope="module")
def answers(shared):
    folder = shared / "mysql/queries"
    return lambda number: pd.read_csv(next(folder.glob(f"{number:02}-*.tsv")), sep="\t", index_col=0)


@pytest.fixture(scope="module")
def study(shared):
    sources = {
        "predotar": {"kind": "categorical", "table": "pred_predotar"},
        "gfp": {"kind": "publications", "table": "src_gfp"},
        "msms": {"kind": "publications", "table": "src_msms"},
        "ppi": {"kind": "interactions", "table": "src_ppi", "directed": True},
        # MySQL widens a FLOAT before it compares, which a query can do too.
        "atted": {
            "kind": "coexpression",
            "sql": "select * replace (ave::double as ave) from atted",
            "max_rank": 5,
            "min_ave": 0.8,
        },
    }
    with pysuba.open(
        shared / "mysql/queries/dump.sql.gz",
        {"task": "location", "universe": {"table": "tair10"}, "gold": {"table": "gold_std"}, "sources": sources},
    ) as study:
        yield study


@pytest.mark.parametrize(
    ("number", "query", "name", "added"),
    [
        (4, "counts", "predotar", 0),
        (6, "counts", "gfp", 0),
        (7, "counts", "msms", 0),
        (8, "tallies", "ppi", 0),
        (10, "counts", "atted", 1),
    ],
)
def test_counts_and_tallies(study, answers, number, query, name, added):
    ours, theirs = study.query(query, source=name).df(), answers(number)
    theirs = theirs[theirs.any(axis=1)]
    ours = ours.set_index(ours.columns[0])[theirs.columns] + added
    assert ours[ours.any(axis=1)].to_dict("index") == theirs.to_dict("index")


def test_gfp_tallies_of_gold_proteins(study, answers):
    theirs = answers(5)[SIX]
    ours = study.query("tallies", source="gfp").df().set_index("id").reindex(theirs.index, fill_value=0)
    assert ours.to_dict("index") == theirs.to_dict("index")


def test_flows_and_feature_counts(study, answers):
    flows = {
        (f"predotar-{feature}", category, weight)
        for feature, category, weight in study.query("flows", source="predotar").fetchall()
    }
    assert flows == set(answers(2).itertuples())
    assert sorted(count for _, count in study.query("feature_counts", source="predotar").fetchall()) == sorted(
        answers(1).num
    )
