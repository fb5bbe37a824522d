"""Values that are bound to a user's SQL stay values."""

import pyarrow as pa
import pytest

import pysuba
from pysuba import PysubaError
from tests.worlds import cell


@pytest.fixture(scope="module")
def study():
    with pysuba.open(cell()) as opened:
        yield opened


def test_parameters_are_bound_by_place_or_by_name(study):
    awkward = "P1'; drop table calls; --"
    assert study.sql("select id, ? as id from calls where id = ?", params=[awkward, "P1"]).fetchall() == [
        ("P1", awkward)
    ]
    chosen = study.sql("select id from calls where id in $ids order by id", params={"ids": ["P2", "P1"]})
    assert chosen.fetchall() == [("P1",), ("P2",)]


def test_each_statement_takes_its_own_parameters(study):
    text = "create or replace table mine as select {} as n; insert into mine values ({}) returning n + 1"
    assert study.sql(text.format("?", "?"), params=(1, 5)).fetchall() == [(6,)]
    assert study.sql(text.format("$first", "$second"), params={"second": 7, "first": 2}).fetchall() == [(8,)]
    assert study.sql("from mine").fetchall() == [(2,), (7,)]


def test_frames_go_with_parameters_and_one_may_be_called_params(study):
    frame = pa.table({"n": [1, 2]})
    assert study.sql("from given where n > ?", params=[1], given=frame).fetchall() == [(2,)]
    assert study.sql("from params", params=frame).fetchall() == [(1,), (2,)]


@pytest.mark.parametrize(
    ("text", "given", "message"),
    [
        ("select ?", {}, "has 1 parameters"),
        ("select $a", {"params": {"b": 1}}, "only one has a, b"),
        ("select ?", {"params": "P1"}, "Give a list"),
        ("select $id", {"id": "P1"}, "params="),
        ("select ?", {"params": [1], "dialect": "mysql"}, "DuckDB's dialect"),
    ],
)
def test_a_slip_is_explained(study, text, given, message):
    with pytest.raises(PysubaError, match=message):
        study.sql(text, **given)
