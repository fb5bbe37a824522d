"""A colleague's model or database can read what it says it reads, and can do nothing else."""

import json
import shutil

import duckdb
import pytest

import pysuba
from pysuba import PysubaError
from pysuba.engine.read_only import check_condition, check_select, files_read
from tests.worlds import cell, run

WRITING = "select 'P1' a, 'P2' b); copy (select 'gone') to 'notes.txt'; describe from (select 'P1' a, 'P2' b"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("keep me")
    (tmp_path / "edges.tsv").write_text("a\tb\tscore\nP1\tP2\t0.9\n")
    yield tmp_path
    assert (tmp_path / "notes.txt").read_text() == "keep me"


@pytest.fixture(scope="module")
def kept_once(tmp_path_factory):
    path = tmp_path_factory.mktemp("kept") / "run.duckdb"
    run(cell(), db=path)
    return path


@pytest.fixture
def kept(folder, kept_once):
    shutil.copy(kept_once, folder)


def model(**universe):
    screen = {"kind": "score", "file": "edges.tsv", "beta": {"positive": [2, 1], "negative": [1, 2]}}
    return {"task": "interaction", "prior": 0.5, "universe": universe, "sources": {"screen": screen}}


def change(path, text):
    with duckdb.connect(path) as client:
        client.execute(text)


@pytest.mark.parametrize(
    ("select", "cause"),
    [
        (WRITING, "cannot be parsed"),
        ("select 1; copy (select 1) to 'notes.txt'", "not a single SELECT"),
        ("select 1; select 2", "not a single SELECT"),
        ("copy (select 1) to 'notes.txt'", "not a single SELECT"),
        ("explain analyze copy (select 1) to 'notes.txt'", "not a single SELECT"),
        ("with x as (copy (select 1) to 'notes.txt') select 1", "COPY"),
        ("from (with x as (delete from t returning *) from x)", "DELETE"),
        ("from enable_logging(storage = 'file', storage_path = 'logs')", "enable_logging"),
        ("select (from system.main.\"ENABLE_PROFILING\"(save_location = 'notes.txt'))", "enable_profiling"),
        ("from query('from checkpoint()')", "query"),
        ("from json_execute_serialized_sql('{}')", "json_execute_serialized_sql"),
        ("select 'ids'.nextval()", "nextval"),
        ("select reflect('java.lang.System', 'exit', 1)", "reflect"),
        ("select 1 /* and whatever follows", "cannot be parsed"),
        ("select 1\0; drop table t", "NUL"),
        ("pivot t on a", "must list its values"),
    ],
)
def test_sql_that_may_do_more_than_read_is_refused(select, cause):
    with pytest.raises(PysubaError, match=rf"the sql of \[universe\] .*{cause}"):
        pysuba.open(model(sql=select))


@pytest.mark.parametrize(
    "condition",
    [
        "true); copy (select 1) to 'notes.txt'; select (true",
        "true) union select (1",
        "true union select 1",
        "true, false",
        "exists (with x as (copy (select 1) to 'notes.txt') select 1)",
        "a in (from checkpoint())",
    ],
)
def test_a_where_is_one_expression_that_reads(condition):
    with pytest.raises(PysubaError, match=r"the where of \[universe\]"):
        pysuba.open(model(file="edges.tsv", where=condition))


def test_ordinary_sql_passes():
    for select in (
        "select ';', 'copy' as \"delete\" from t; ",
        "with recursive r as (select 1 union all from r) from r, unnest([1]), range(3) -- a remark",
        "pivot t on a in ('x') using sum(b)",
        "unpivot t on a, b",
        "from read_csv('a.csv') join 'b.parquet' using (id), my_macro(1)",
        "values (1)",
    ):
        assert check_select(select, "it").startswith(select[:10])
    check_condition("score > 0.5 and a in (select id from 'ids.csv') -- a remark", "it")
    check_condition("score > 0.5;", "it")


def test_the_model_in_a_kept_run_or_in_weights_is_checked_too(folder):
    run(cell(), db="run.duckdb", save="weights.json")
    change("run.duckdb", f"update pysuba.run set model = $${json.dumps(model(sql=WRITING))}$$")
    with pytest.raises(PysubaError, match="only reads"):
        run("run.duckdb")
    weights = json.loads((folder / "weights.json").read_text())
    (folder / "weights.json").write_text(json.dumps(weights | {"model": model(sql=WRITING)}))
    with pytest.raises(PysubaError, match="only reads"):
        run(cell(), weights="weights.json")


@pytest.mark.parametrize(
    "origin",
    [
        "'pairs.tsv'",
        "pairs.tsv",
        "read_csv('pairs.tsv', header = true)",
        "read_csv(['edges.tsv', 'pairs.tsv'])",
        "read_csv('pai' || 'rs.tsv')",
        "'pa*.tsv'",
        "'edges.tsv' where a in (select a from './pairs.tsv')",
    ],
)
def test_no_output_replaces_a_file_that_sql_reads(folder, origin):
    (folder / "pairs.tsv").write_text("a\tb\tscore\nP1\tP2\t1\n")
    for option in ("output", "save"):
        with pytest.raises(PysubaError, match="would overwrite the input"):
            run(model(sql=f"select a, b from {origin}"), **{option: "pairs.tsv"})
    assert folder / "notes.txt" not in files_read(f"from {origin}")


@pytest.mark.parametrize(
    ("planted", "asked"),
    [
        ("drop view pysuba.gold; create view pysuba.gold as from read_text('notes.txt')", "from gold"),
        ('create view "a b" ("x) AS y") as from \'edges.tsv\'', 'from "a b"'),
        ("create or replace macro names_of(m) as (select content from read_text('notes.txt'))", "select names_of(1)"),
        ("create macro upper(m) as (select content from read_text('notes.txt'))", "select upper('a')"),
        ("create macro rows_in(name) as table from query_table(name)", "from rows_in('edges.tsv')"),
    ],
)
def test_a_sent_file_reads_no_other_file_unless_it_is_trusted(kept, planted, asked):
    change("run.duckdb", planted)
    with pysuba.open("run.duckdb") as study:
        assert len(study.sql("from calls").fetchall()) == 8
        assert "reads other files" in study.notices[0]
        with pytest.raises(PysubaError, match="--trust"):
            study.sql(asked).fetchall()
    with pytest.raises(PysubaError, match="reads other files"):
        pysuba.load("run.duckdb", "edges.tsv")
    with pysuba.open("run.duckdb", trust=True) as study:
        assert study.sql(asked).fetchall()


def test_a_file_whose_view_has_side_effects_is_not_opened(folder):
    change("sent.duckdb", "create view pairs as from enable_logging(storage = 'file', storage_path = 'logs')")
    with pytest.raises(PysubaError, match='the view "pairs" calls enable_logging'):
        run(model(table="pairs") | {"data": "sent.duckdb"})
    assert not (folder / "logs").exists()


def test_harmless_views_cost_nothing_and_a_model_may_name_a_database_that_reads_files(folder, kept):
    change("run.duckdb", "create view mine as with best as (from pysuba.calls) from best, range(1)")
    change("run.duckdb", "create view listed as from information_schema.tables")
    with pysuba.open("run.duckdb") as study:
        assert (len(study.sql("from mine, 'edges.tsv'").fetchall()), study.notices) == (8, [])
    (folder / "pairs.tsv").write_text("a\tb\nP1\tP2\n")
    change("own.duckdb", "create view pairs as from 'pairs.tsv'")
    own = model(table="pairs") | {"data": "own.duckdb"}
    assert len(run(own, db="own.duckdb")) == 1
    with pytest.raises(PysubaError, match="would overwrite the input"):
        run(own, output="pairs.tsv")


def test_a_table_s_comment_cannot_give_sql(folder):
    planted = json.dumps({"sql": f"({WRITING})"})
    change("sent.duckdb", "create table pairs as from 'edges.tsv'")
    change("sent.duckdb", f"comment on table pairs is $$loaded by pysuba: {planted}$$")
    assert len(run(model(table="pairs") | {"data": "sent.duckdb"})) == 1
