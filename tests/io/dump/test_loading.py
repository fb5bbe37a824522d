"""What a load does to the database: types, records, several files, replacing, and failing whole."""

import gzip
import os
import signal
import subprocess
import sys
from contextlib import closing

import pyarrow as pa
import pytest

from pysuba.engine.database import Database
from pysuba.errors import PysubaError
from pysuba.io.dump import load_dumps, tables
from pysuba.io.dump.store import Store
from tests.io.dump.support import contents, load, refusal, write
from tests.support import ROOT

SCHEMA = "drop table if exists t; create table t (id int primary key, a set('x','y') default 'y');"
ROWS = "insert ignore into t (id) values (1), (2), (1);"
LOAD = """
import sys
from pathlib import Path
from pysuba.engine.database import Database
from pysuba.io.dump import load_dumps
db = Database()
with db.home.editing(Path(sys.argv[1])):
    load_dumps(db, [Path(sys.argv[2])], replace=True)
"""


@pytest.fixture
def db():
    with closing(Database()) as database:
        yield database


@pytest.fixture
def load_into_file(db, tmp_path):
    def run(text, **options):
        with db.home.editing(tmp_path / "data.duckdb"):
            if text:
                load_dumps(db, [write(tmp_path, text)], **options)
            return contents(db)

    return run


def test_types_and_their_record(db, tmp_path):
    definition = """create table t (a set('y','x'), b enum('p') collate latin1_bin, c float, d bigint unsigned,
        e varbinary(2), f bit(9), g text, h decimal(65,3)) charset latin1;"""
    load_dumps(db, [write(tmp_path, definition)])
    types = ["UBIGINT", "VARCHAR", "FLOAT", "UBIGINT", "BLOB", "USMALLINT", "VARCHAR", "DECIMAL(38,3)"]
    assert list(db.columns("t").values()) == types
    assert db.rows("select table_name, column_name, mysql_type, collation_name, members from mysql_columns")[:5] == [
        ("t", "a", "set", "latin1_swedish_ci", ["y", "x"]),
        ("t", "b", "enum", "latin1_bin", ["p"]),
        ("t", "c", "float", None, None),
        ("t", "d", "bigint unsigned", None, None),
        ("t", "e", "varbinary", None, None),
    ]


def test_rows_may_come_in_a_later_load_but_only_once(load_into_file):
    load_into_file(SCHEMA)
    assert load_into_file(ROWS) == {"t": [(1, 2), (2, 2)]}
    for again in (ROWS, SCHEMA, "truncate t;"):
        with pytest.raises(PysubaError, match=r"exists already.*--replace"):
            load_into_file(again)
    assert load_into_file("insert into t values (3, 'x');", replace=True) == {"t": [(3, 1)]}
    assert load_into_file("drop table t; create table u (a int);") == {"t": [(3, 1)], "u": []}


def test_altering_a_table_of_an_earlier_load_never_empties_it(load_into_file):
    load_into_file(SCHEMA + ROWS)
    with pytest.raises(PysubaError, match="earlier load"):
        load_into_file("alter table t add key (a);", replace=True)


def test_later_rows_find_the_table_of_their_database(load_into_file):
    load_into_file(f"use one; {SCHEMA} use two; {SCHEMA}")
    assert load_into_file(f"use two; {ROWS}") == {"t": [], "two_t": [(1, 2), (2, 2)]}


def test_replacing_leaves_one_record_of_each_column(db, tmp_path):
    db.execute("create view T as select 1")
    for text in (SCHEMA, "create table t (b text);"):
        load_dumps(db, [write(tmp_path, text)], replace=True)
    assert db.rows("select column_name from mysql_columns") == [("b",)]


def test_one_file_does_not_replace_the_tables_of_another_unasked():
    assert "exists already" in refusal(SCHEMA + ROWS, SCHEMA)
    assert load(SCHEMA + ROWS, SCHEMA, replace=True)[0] == {"t": []}
    assert "exists already" in refusal(SCHEMA, ROWS, SCHEMA.replace("t (", "t (z int, ") + ROWS)


def test_a_file_given_twice_or_missing(db, tmp_path):
    with pytest.raises(PysubaError, match="given twice"):
        load_dumps(db, [write(tmp_path, SCHEMA)] * 2)
    with pytest.raises(PysubaError, match=r"cannot read .*absent\.sql"):
        load_dumps(db, [tmp_path / "absent.sql"])


def test_databases_that_share_a_table_name():
    loaded, notices = load(f"use one; {SCHEMA} use two; {SCHEMA} {ROWS} insert into one.t values (9, '');")
    assert loaded == {"t": [(9, 0)], "two_t": [(1, 2), (2, 2)]}
    assert "two.t as two_t" in notices[0]


def test_a_failure_leaves_memory_and_its_limit_as_they_were(db, tmp_path):
    load_dumps(db, [write(tmp_path, SCHEMA + ROWS)])
    limit = db.rows("select current_setting('memory_limit')")
    with pytest.raises(PysubaError, match="does not fit"):
        load_dumps(db, [write(tmp_path, SCHEMA + "insert into t values (1e99, '');")], replace=True)
    assert contents(db) == {"t": [(1, 2), (2, 2)]}
    assert db.rows("select current_setting('memory_limit')") == limit


def test_a_failure_leaves_the_file_as_it_was(load_into_file, tmp_path):
    with pytest.raises(PysubaError):
        load_into_file(SCHEMA + "insert into t values (1")
    assert not (tmp_path / "data.duckdb").exists()
    before = load_into_file(SCHEMA + ROWS)
    with pytest.raises(PysubaError):
        load_into_file(SCHEMA + "create table u (a int); insert into u values (1e99);", replace=True)
    assert load_into_file(None) == before


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_load_leaves_the_file_as_it_was(load_into_file, tmp_path, interruption):
    before = load_into_file(SCHEMA + ROWS)
    pipe = tmp_path / "pipe.sql"
    os.mkfifo(pipe)
    command = [sys.executable, "-c", LOAD, tmp_path / "data.duckdb", pipe]
    with subprocess.Popen(command, cwd=ROOT, stderr=subprocess.DEVNULL) as process:
        with pipe.open("w") as dump:  # by the time that this much is taken, several batches have been written
            dump.write("drop table if exists t; create table t (a text);\n")
            dump.write(f"insert into t values ('{'x' * 1000}');\n" * 100_000)
            dump.flush()
            process.send_signal(interruption)
        assert process.wait() != 0
    assert load_into_file(None) == before


def test_one_row_inserts_are_written_in_bulk_even_when_tables_alternate(monkeypatch):
    batches, store = [], Store.write
    monkeypatch.setattr(Store, "write", lambda self, batch: (batches.append(batch), store(self, batch)))
    runs = "".join(f"insert into t values ({number});\r\n" for number in range(50_000))
    turns = "".join(f"insert into u values ({number}); insert into t values (-1);" for number in range(500))
    loaded, _ = load(f"create table t (a int); create table u (a int); {runs}{turns}")
    assert loaded == {"t": [(n,) for n in [*range(50_000), *[-1] * 500]], "u": [(n,) for n in range(500)]}
    assert len(batches) == 2
    assert len(batches[0].pieces) < 600


def test_batches_are_let_go_before_the_transaction_ends(db, tmp_path):
    dump = write(tmp_path, "create table t (a text);" + f"insert into t values ('{'x' * 1000}');" * 10_000)
    before = pa.total_allocated_bytes()
    with db.home.editing(tmp_path / "data.duckdb"):
        load_dumps(db, [dump])
        assert pa.total_allocated_bytes() - before < 10**6


def test_settings_that_only_a_skipped_routine_uses_need_no_support():
    event = """set @zone = @@time_zone, @client = @@character_set_client;
        set time_zone = 'Europe/Paris', character_set_client = gbk;
        /*!50106 CREATE*/ /*!50117 DEFINER=`a`@`%`*/ /*!50106 EVENT `e` ON SCHEDULE EVERY 1 DAY DO delete from t */;
        set time_zone = @zone, character_set_client = @client;"""
    assert load(f"{SCHEMA} {event} insert into t values (1, 'x');") == ({"t": [(1, 1)]}, ["Skipped 1 event: e."])


def test_keys_and_numbering_hold_across_batches(monkeypatch):
    monkeypatch.setattr(tables, "BATCH_BYTES", 200_000)
    rows = ",".join(f"(null,{number % 30_000})" for number in range(60_000))
    loaded, notices = load(f"create table t (id serial, a int unique); replace into t values {rows};")
    assert loaded["t"] == [(number + 30_001, number) for number in range(30_000)]
    assert "REPLACE overwrote rows that have the same unique key in t (30,000 rows)." in notices


def test_a_byte_order_mark_gzip_members_and_a_large_cell():
    cell = "é'\\" * 2**19
    rows = "insert into t values ('" + cell.replace("\\", "\\\\").replace("'", "''") + "');"
    dump = gzip.compress("\ufeffcreate table t (a longtext);\r\n".encode()) + gzip.compress(rows.encode())
    assert load(dump)[0] == {"t": [(cell,)]}


def test_a_dump_from_mysql_4_is_latin1():
    dump = """-- MySQL dump 9.11\nCREATE TABLE t (a char(3) binary, b timestamp(14) NOT NULL) TYPE=MyISAM;
        INSERT INTO t VALUES ('é',20040102030405),('',00000000000000);"""
    [(text, moment), blank] = load(dump.encode("latin1"))[0]["t"]
    assert (text, str(moment), blank) == ("é", "2004-01-02 03:04:05", ("", None))


def test_what_is_not_computed_is_reported():
    loaded, notices = load(
        """SET @@GLOBAL.GTID_PURGED=/*!80000 '+'*/ 'a:1-5'; grant all on *.* to 'u'@'%';
        create table t (a int, b int generated always as ((`a` + 1)) virtual, c timestamp default current_timestamp)
        collate=utf8mb4_0900_ai_ci; insert into t (a) values (1); insert into t values (2, 3, null);"""
    )
    assert [(a, b, c is None) for a, b, c in loaded["t"]] == [(1, None, False), (2, 3, True)]
    assert [notice.split()[-3:] for notice in notices[1:]] == [["t.b", "(1", "row)."], ["t.c", "(1", "row)."]]
    assert notices[0] == "Skipped 1 server command: GRANT."


def test_auto_increment_columns_are_recorded(db, tmp_path):
    inline = "create table genes (id int auto_increment primary key, locus text);"
    added_later = "create table hits (n int not null, rank int); alter table hits modify n int not null auto_increment;"
    assert db.auto_increments() == set()
    load_dumps(db, [write(tmp_path, inline + added_later)])
    assert db.auto_increments() == {("genes", "id"), ("hits", "n")}
