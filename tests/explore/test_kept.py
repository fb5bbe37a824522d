"""Databases: loading files into them, and keeping a run in them."""

import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import pysuba
from pysuba import PysubaError
from pysuba.explore import kept
from pysuba.explore.published import TABLES
from tests.support import cli
from tests.worlds import DEMO, cell, network, run

DUMP = DEMO / "location/subacon.sql.gz"


def ask(path, text):
    with duckdb.connect(path) as client:
        return client.execute(text).fetchall()


def test_every_step_is_a_commented_table(tmp_path):
    run(DUMP, db=tmp_path / "run.duckdb")
    comments = dict(
        ask(
            tmp_path / "run.duckdb",
            "select table_name, table_comment from information_schema.tables where table_name <> 'mysql_columns'",
        )
    )
    assert {"categories", "features", "counts", "weights", "calls", "gold_std"} <= comments.keys()
    assert all(comments.values())
    assert ask(tmp_path / "run.duckdb", "select format_version, model->>'$.sources.nls.kind' from pysuba.run") == [
        (2, "categorical")
    ]


def test_a_kept_run_answers_without_its_inputs(tmp_path):
    with pysuba.open(network()) as study:
        study.run("calibrated", db=tmp_path / "run.duckdb")
        expected = repr(study.explain("A", "B")), study.evaluate(2).summary.fetchall()
    with pysuba.open(tmp_path / "run.duckdb") as study:
        assert (repr(study.explain("A", "B")), study.evaluate(2).summary.fetchall()) == expected


def test_a_report_shows_the_model_that_was_run(tmp_path, monkeypatch):
    def reported(target):
        with pysuba.open(target) as study:
            study.report(tmp_path / "report.html", folds=2)
        return (tmp_path / "report.html").read_text()

    monkeypatch.chdir(shutil.copytree(DEMO / "interaction", tmp_path / "inputs"))
    model = Path("notebook.toml").resolve()
    model.write_text("# as it was run\n" + model.read_text())
    with pysuba.open("notebook.toml") as study:
        study.run(db=tmp_path / "run.duckdb")
    monkeypatch.chdir(tmp_path)
    assert "# as it was run" in reported("run.duckdb")
    model.write_text("# changed since")
    assert "changed since" not in reported("run.duckdb")
    model.unlink()
    assert "The model, as pysuba.open takes it" in reported("run.duckdb")


def test_a_rerun_replaces_its_own_tables_and_no_others(tmp_path):
    path = tmp_path / "run.duckdb"
    run(DUMP, db=path)
    ask(
        path,
        "create table calls as select 'mine'; create table pysuba.notes as select 1;"
        "delete from src_gfp where paper % 2 = 0",
    )
    edited = ask(path, "select count(*) from src_gfp")
    with pysuba.open(DUMP) as study:
        assert "src_gfp, which are left as they are" in study.run("calibrated", db=path).notices[-1]
    assert ask(path, "select (from calls), (from pysuba.notes), method from pysuba.run") == [("mine", 1, "calibrated")]
    assert ask(path, "select count(*) from src_gfp") == edited
    run(path, db=path)
    assert ask(path, "select method from pysuba.run") == [("naive",)]


def test_a_failure_leaves_the_earlier_run(tmp_path, monkeypatch):
    path = tmp_path / "run.duckdb"
    run(cell(), db=path)
    monkeypatch.setattr(kept, "create_macros", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run(network(), db=path)
    assert ask(path, "select count(id) from pysuba.calls") == [(8,)]
    assert [file.name for file in tmp_path.iterdir()] == ["run.duckdb"]


def test_a_model_is_not_answered_from_the_run_that_its_database_keeps(tmp_path):
    run(DUMP, db=tmp_path / "run.duckdb")
    with pysuba.open(tmp_path / "run.duckdb", DEMO / "location/model.toml") as study:
        assert "vacuole" in study.sql("from calls").columns


def test_no_output_replaces_a_file_that_the_kept_run_was_made_from(tmp_path):
    shutil.copytree(DEMO / "interaction", tmp_path, dirs_exist_ok=True)
    run(tmp_path / "model.toml", db=tmp_path / "run.duckdb")
    refused = cli("query", "run.duckdb", "coverage", "-o", "complexes.tsv", cwd=tmp_path, fails=True)
    assert "would overwrite the input" in refused.stderr


def test_two_suba_exports_are_one_body_of_evidence(shared, tmp_path):
    export = shared / "arabidopsis/suba4-export.xlsx"
    once, twice = pysuba.load(tmp_path / "once.duckdb", export), pysuba.load(tmp_path / "twice.duckdb", export, export)
    assert twice.rows == {table: 2 * rows for table, rows in once.rows.items()}


def test_each_run_reads_the_inputs_as_they_are_now_and_leaves_earlier_results_alone():
    with pysuba.open(DUMP) as study:
        first = study.run("naive")
        before = first.calls.fetchall()
        assert study.sql("select count(*) from universe").fetchall() == [(1200,)]
        study.sql("delete from tair10 where locus < 'SYN2'")
        assert len(study.run("naive").calls.fetchall()) == 960
        assert study.sql("select count(*) from universe").fetchall() == [(960,)]
        assert first.calls.fetchall() == before


@pytest.mark.parametrize("name", TABLES)
def test_any_table_may_be_the_first_thing_asked_of_a_model(name):
    with pysuba.open(network()) as study:
        assert study.sql(f"from {name}").fetchall()


def test_a_kept_run_that_lacks_its_inputs_says_how_to_run_again(tmp_path):
    run(network(), db=tmp_path / "frames.duckdb")
    with pytest.raises(PysubaError, match="was a data frame"):
        run(tmp_path / "frames.duckdb")
    pysuba.load(tmp_path / "data.duckdb", DUMP)
    run(tmp_path / "data.duckdb", db=tmp_path / "tables.duckdb")
    with pytest.raises(PysubaError, match=r"lacks the tables of .*data\.duckdb"):
        run(tmp_path / "tables.duckdb")


def test_a_later_format_is_refused(tmp_path):
    run(cell(), db=tmp_path / "run.duckdb")
    ask(tmp_path / "run.duckdb", "update pysuba.run set format_version = 99")
    assert "Upgrade pysuba" in cli("query", tmp_path / "run.duckdb", "coverage", fails=True).stderr


def test_exploring_is_read_only_unless_asked(tmp_path):
    path = tmp_path / "suba.duckdb"
    pysuba.load(path, DUMP)
    assert "--write" in cli("sql", path, "delete from atted", fails=True).stderr
    cli("sql", path, "delete from atted", "--write")
    assert ask(path, "select count(*) from atted") == [(0,)]
    assert "changes would be lost" in cli("sql", DUMP, "delete from atted", "--write", fails=True).stderr


def test_a_locked_file(tmp_path):
    hold = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with subprocess.Popen(
        [sys.executable, "-c", hold, tmp_path / "held.duckdb"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        holder.stdout.readline()
        assert "in use by another program" in cli("sql", tmp_path / "held.duckdb", "select 1", fails=True).stderr


def test_loaded_files_run_as_they_do_from_files(tmp_path):
    folder, path = DEMO / "interaction", tmp_path / "network.duckdb"
    tables = {"classifier": "edges", "string": "string_links", "irefindex": "irefindex_mitab"}
    loaded = pysuba.load(
        path,
        *(folder / name for name in ("edges.txt", "string.links.txt.gz", "irefindex.mitab.txt.gz", "complexes.tsv")),
    )
    assert list(loaded.rows) == [*tables.values(), "complexes"]
    sources = {
        name: {"kind": "membership" if name == "irefindex" else "score", "table": table}
        for name, table in tables.items()
    }
    model = {
        "task": "interaction",
        "data": path,
        "universe": {"table": "edges"},
        "gold": {"table": "complexes"},
        "sources": sources,
    }
    assert run(model).equals(run(folder / "model.toml"))


def test_load_types_numbers_keeps_ids_and_replaces_only_on_request(tmp_path):
    path, file = tmp_path / "files.duckdb", tmp_path / "My Table.csv"
    file.write_text("id;code;score;n\n12;0012;0,5;3\n13;1E5;1;4\n")
    pysuba.load(path, file)
    assert ask(path, "from my_table") == [("12", "0012", 0.5, 3), ("13", "1E5", 1.0, 4)]
    with pytest.raises(PysubaError, match="--replace"):
        pysuba.load(path, DUMP, file)
    assert ask(path, "show tables") == [("my_table",)]
    assert pysuba.load(path, file, replace=True).rows == {"my_table": 2}


def test_rows_that_are_not_evidence_are_set_aside(shared, tmp_path):
    loaded = pysuba.load(tmp_path / "grid.duckdb", shared / "formats/biogrid.tab3.txt")
    aside = dict(ask(tmp_path / "grid.duckdb", "select left_out, count(*) from biogrid_tab3_left_out group by all"))
    assert aside["genetic interaction"] == 26
    assert loaded.rows["biogrid_tab3"] + sum(aside.values()) == 50


def test_a_run_can_be_read_within_a_transaction_that_writes(tmp_path):
    run(cell(), db=tmp_path / "run.duckdb")
    with pysuba.open(tmp_path / "run.duckdb", write=True) as study:
        study.sql("begin; create table mine as select 'P1' as id")
        assert study.sql("select id from calls join mine using (id)").fetchall() == [("P1",)]
