"""No database, table or draft is lost, whatever else is going on."""

import os
import resource
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import duckdb
import pytest

import pysuba
from pysuba import PysubaError
from pysuba.engine.database import Database
from pysuba.support import files
from tests.support import require
from tests.worlds import DEMO, cell, run

OLD_DUCKDB = Path(sys.prefix, "duckdb-1.4")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("first", "second"):
        Path(f"{name}.csv").write_text("id,score\n" + "".join(f"P{row},0.{row**3}\n" for row in range(2000)))


def tables(path):
    with duckdb.connect(path, read_only=True) as client:
        return [name for (name,) in client.execute("show tables").fetchall()]


@contextmanager
def no_file_past(size):
    """As on a full disk, a write past this size fails."""
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def test_no_output_replaces_a_database_whatever_its_name():
    pysuba.load("duck.tsv", "first.csv")
    with closing(sqlite3.connect("lite.json")) as other:
        other.execute("create table mine (id)")
    before = [Path(name).read_bytes() for name in ("duck.tsv", "lite.json")]
    for option in ({"output": "duck.tsv"}, {"save": "duck.tsv"}, {"output": "lite.json"}, {"save": "duck.tsv.wal"}):
        with pytest.raises(PysubaError, match="would destroy the database"):
            run(cell(), **option)
    with pysuba.open(cell()) as study, pytest.raises(PysubaError, match="would destroy the database"):
        study.report("duck.tsv")
    assert [Path(name).read_bytes() for name in ("duck.tsv", "lite.json")] == before


@pytest.mark.parametrize("folder_name", ["plain", "what?"])
def test_of_two_loads_into_one_new_database_the_later_is_refused(folder_name):
    Path(folder_name).mkdir()
    path = Path(folder_name, "new.duckdb")
    with closing(Database()) as slow, pytest.raises(PysubaError, match="another job made"), slow.home.editing(path):
        slow.execute("create table data.slow as select 1")
        pysuba.load(path, "first.csv")
    assert tables(path) == ["first"]


def test_a_database_is_made_and_changed_in_a_folder_with_a_question_mark():
    Path("what?").mkdir()
    path = Path("what?/run.duckdb")
    pysuba.load(path, DEMO / "location/subacon.sql.gz")
    pysuba.load(path, "first.csv")
    calls = run(path, db=path)
    with pysuba.open(path) as study:
        assert study.sql("select count(*), (select count(*) from first) from calls").fetchall() == [(len(calls), 2000)]
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("existed", [False, True])
def test_after_a_full_disk_the_database_is_as_it_was(existed):
    path = Path("data.duckdb")
    if existed:
        pysuba.load(path, "first.csv")
    room = path.stat().st_size if existed else 200_000  # enough for the log, though not for the table
    with no_file_past(room), pytest.raises(PysubaError, match=r"cannot write data\.duckdb: File too large"):
        pysuba.load(path, "second.csv")
    assert sorted(map(str, Path().iterdir())) == [*[path.name] * existed, "first.csv", "second.csv"]
    assert not existed or tables(path) == ["first"]


def test_a_change_by_sql_reaches_the_file_or_fails():
    pysuba.load("data.duckdb", "first.csv")
    with (
        no_file_past(Path("data.duckdb").stat().st_size),
        pysuba.open("data.duckdb", write=True) as study,
        pytest.raises(PysubaError, match="File too large"),
    ):
        study.sql("create table more as from first")
    assert tables("data.duckdb") == ["first"]


def test_only_the_drafts_of_jobs_known_to_be_dead_are_swept(tmp_path, monkeypatch):
    def draft_of_an_unseen_process():
        with monkeypatch.context() as patched:
            patched.setattr(os, "getpid", lambda: 2**22 + 1)  # above the highest that Linux gives
            with files.scratch(tmp_path) as draft:
                pass
        draft.mkdir()
        return draft

    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(files, "_process_table", lambda: "elsewhere")
        theirs = draft_of_an_unseen_process()
    ours = draft_of_an_unseen_process()
    run(cell(), output="calls.tsv")
    assert (theirs.exists(), ours.exists()) == (True, False)


def test_duckdb_1_4_reads_a_kept_run_and_its_macros():
    require(OLD_DUCKDB.is_dir(), f"pip install --no-deps --target {OLD_DUCKDB} 'duckdb==1.4.*'")
    run(DEMO / "location/subacon.sql.gz", db="run.duckdb")
    script = """if True:
        import duckdb
        client = duckdb.connect("run.duckdb", read_only=True)
        listed = "select table_schema, table_name from information_schema.tables order by all"
        for schema, table in client.execute(listed).fetchall():
            rows = f'select count(*), count(distinct whole::varchar) from {schema}."{table}" as whole'
            print(table, client.execute(rows).fetchall())
        print(client.execute('''
            select names_of(1056), mask_of('golgi,plastid'), has_location(1056, 'golgi'), in_category(1056, 'nucleus'),
                names_of(1056, 'gold_std.suba_location'), mask_of('golgi', 'gold_std.suba_location')
        ''').fetchall())
        print(duckdb.__version__)"""
    old, new = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | path, text=True).splitlines()
        for path in ({"PYTHONPATH": str(OLD_DUCKDB)}, {})
    )
    assert old[-1].startswith("1.4.")
    assert old[-2] == "[('golgi,plastid', 1056, True, False, 'golgi,plastid', 32)]"
    assert old[:-1] == new[:-1]
