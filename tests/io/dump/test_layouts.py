"""mysqldump's other layouts. MariaDB writes the files, and judges what they hold."""

import gzip
import random
import subprocess
import tempfile
from pathlib import Path

import duckdb
import pytest

import pysuba
from pysuba import PysubaError
from pysuba.io.dump import tabbed
from tests.io.dump.support import assert_same, restored, write

GENE = "-- MySQL dump 10.13\ncreate table gene (id int not null, name varchar(20), note text) default charset=latin1;"
EVERY_TYPE = r"""
create table `odd-name` (
    id int auto_increment primary key, name varchar(20), old varchar(9) charset latin1, bytes blob, flags bit(9),
    place set('cytosol', 'golgi'), strand enum('-1', '1', ''), p double, f float, d decimal(5, 2), day date,
    at datetime(3), span time, y year
);
insert into `odd-name` values
    (1, 'a\tb\nc\\N\r\0é焦', 'é', x'00095c0a4e27', b'100001011', 'cytosol,golgi', '1', 1e-300, 0.1, -1.5,
        '2020-02-29', '2020-02-29 01:02:03.456', '-800:00:01', 1999),
    (2, null, null, null, null, null, null, null, null, null, null, null, null, null),
    (3, 'NULL', '\\N', '', b'1000', '', '', 0, 0, 0, '0000-00-00', '1970-01-01', '0:0:0', 0),
    (4, '"it''s" \\', '', 'N', 0, 'golgi', '-1', 1, 1, 1, null, null, null, null);
create table nothing (id int);
"""


def loaded(folder, *files, **options):
    path = Path(folder, "loaded.duckdb")
    names = pysuba.load(path, *files, **options).rows
    with duckdb.connect(path) as client:
        return {name: client.execute(f'from "{name}"').fetchall() for name in names}


def dump(mariadb, *options):
    return subprocess.run([*mariadb.client("mariadb-dump"), *options], check=True, capture_output=True).stdout


def test_a_tab_dump_holds_what_mariadb_dumped(mariadb, tmp_path):
    mariadb.restore("judge", write(tmp_path, EVERY_TYPE))
    with tempfile.TemporaryDirectory() as folder:
        dump(mariadb, f"--tab={folder}", "judge")
        assert_same(loaded(tmp_path, *sorted(Path(folder).iterdir(), reverse=True)), restored(mariadb, "judge"))


@pytest.mark.parametrize("ending", [b"\n", b"", b"\\", b"\\\n", b"\r\n"])
def test_any_escapes_read_as_load_data_reads_them(mariadb, tmp_path, monkeypatch, ending):
    monkeypatch.setattr(tabbed, "_WINDOW", 64)  # so that rows and escapes straddle windows
    pieces = [*(b"\\" + bytes([byte]) for byte in b"\\\t\nN0bnrtZ%_'\"x"), b"N", b"NULL", b"'", b'"', b"\r", b" "]
    draw = random.Random(ending)
    cells = [b"".join(draw.choices(pieces, k=draw.choice([0, 1, 1, 2, 40]))) for _ in range(600)]
    text = b"\n".join(b"\t".join(cells[start : start + 2]) for start in range(0, 600, 2)) + b"x" + ending
    schema, rows = write(tmp_path, "create table t (a text, b blob);"), write(tmp_path, text, "t.txt")
    mariadb.restore("judge", schema)
    with mariadb.connect("judge") as connection:
        connection.cursor().execute("load data infile %s into table t", [str(rows)])
    assert_same(loaded(tmp_path, schema, rows), restored(mariadb, "judge"))


def test_one_schema_with_gzipped_parts_beside_a_plain_table(tmp_path):
    files = [
        write(tmp_path, gzip.compress(b"1\tcaf\xe9\t\\N\n"), "gene.001.txt.gz"),
        write(tmp_path, gzip.compress(b"2\t--\ta\\\nb\n"), "gene.002.txt.gz"),
        write(tmp_path, "id\tscore\nP1\t0.5\n", "scores.txt"),
        write(tmp_path, gzip.compress(GENE.encode()), "core_110.sql.gz"),
    ]
    assert loaded(tmp_path, *files) == {"gene": [(1, "café", None), (2, "--", "a\nb")], "scores": [("P1", 0.5)]}


def test_rows_fill_the_table_that_an_earlier_load_defined(tmp_path):
    loaded(tmp_path, write(tmp_path, GENE))
    rows = write(tmp_path, "1\tabc\t\\N\n", "gene.txt")
    assert loaded(tmp_path, rows) == {"gene": [(1, "abc", None)]}
    with pytest.raises(PysubaError, match="--replace"):
        loaded(tmp_path, rows)


@pytest.mark.parametrize(
    ("schema", "rows", "message"),
    [
        (GENE, "1\ta\tb\\\nc\n2\ta\n", "line 3: .* 2 values for 3 columns"),
        (GENE, "1\ta\tb\\\nc\nx\ta\tb\n", 'line 3: in column "id"'),
        (GENE, "\\N\ta\tb\n", "NOT NULL"),
        (GENE, "\ta\tb\n", 'column "id"'),
        (GENE, "id\tname\tnote\n", "no header"),
        (GENE + "insert into gene values (1, '', '');", "2\ta\tb\n", "has rows in"),
        ("create table other (id int);", "1\ta\t\\N\n", 'the .sql file that creates the table "gene"'),
    ],
)
def test_rows_that_do_not_fit_are_refused_with_their_line(tmp_path, schema, rows, message):
    with pytest.raises(PysubaError, match=message):
        loaded(tmp_path, write(tmp_path, schema), write(tmp_path, rows, "gene.txt"))


def test_all_databases_load_without_the_server_s_own(mariadb, tmp_path):
    mariadb.restore("zebra", write(tmp_path, "create table user (id int); insert into user values (7);"))
    with mariadb.connect() as connection, connection.cursor() as cursor:
        cursor.execute("show databases where `Database` not regexp '^(mysql|sys|zebra|.*_schema)$'")
        others = [f"--ignore-database={name}" for (name,) in cursor.fetchall()]
    text = dump(mariadb, "--all-databases", "--routines", "--events", "--flush-privileges", *others)
    result = pysuba.load(tmp_path / "all.duckdb", write(tmp_path, text))
    assert result.rows == {"user": 1}
    assert "system database" in result.notices[0]


def test_xml_is_refused_by_name(mariadb, tmp_path):
    mariadb.restore("judge", write(tmp_path, GENE))
    path = write(tmp_path, dump(mariadb, "--xml", "judge"), "dump.xml")
    with pytest.raises(PysubaError, match="mysqldump --xml"):
        loaded(tmp_path, path)
    with pytest.raises(PysubaError, match="mysqldump --xml"), pysuba.open(path) as study:
        study.run()
