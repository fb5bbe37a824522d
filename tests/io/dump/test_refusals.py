"""A dump that cannot be read exactly is refused, with the file, the line and the cause."""

import gzip

import pytest

from pysuba.io.dump import source, statements
from tests.io.dump.support import load, refusal

TABLE = "create table t (a int, b varchar(3));\n"


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("(1 2);", "cannot be read"),
        ("(1,'a')(2,'b');", "cannot be read"),
        ("(1,'a'),;", "cannot be read"),
        ("(1,);", "cannot be read"),
        ("(1\\2,'a');", "cannot be read"),
        ("(1;insert into t values 'a');", "cannot be read"),
        ("(1,_nonsense'a');", "not a plain value"),
        ("(1,'a'x);", "cannot be read"),
        ("(1,'a' 'b');", "cannot be read"),
        ("(1,'a'\"b\");", "cannot be read"),
        ("(1,lower('A'));", "cannot be read"),
        ("(1,'a') on duplicate key update a = 2;", "cannot be read"),
        ("(1);", "1 values for 2 columns"),
        ("(1,'a',3);", "3 values for 2 columns"),
        ("(1,'a", "cut off"),
        ("(1,'a')", "cut off"),
        ("(1,'a'),", "cut off"),
        ("(1,abc);", "not a plain value"),
        ("(1+1,'a');", "does not fit"),
        ("('1_0','a');", "not a number"),
        ("('','a');", "does not fit"),
        ("(1,1e2);", "not a plain number"),
        ("(2147483648,'a');", "does not fit its type, INT"),
        ("(1,'abcd');", 'column "b" of table "t", "abcd" does not fit its type, VARCHAR(3)'),
        ("(1,0xFF);", "not utf8mb4 text"),
        ("(1,0xC3),(2,0xA9);", "not utf8mb4 text"),
    ],
)
def test_bad_rows(rest, cause):
    message = refusal(f"{TABLE}insert into t values (0,'\\n\n'),\n{rest}")
    assert "dump.sql, line 4: " in message
    assert cause in message


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        ("tinyint unsigned", "-1"),
        ("mediumint", "8388608"),
        ("bit(2)", "b'100'"),
        ("bit(64)", "0x010000000000000000"),
        ("decimal(3,1)", "100"),
        ("float", "1e39"),
        *((kind, value) for kind in ("int", "decimal", "double") for value in ("-", ".", "1e", "1e+", "'e1'", "1.2.3")),
        ("double", "'inf'"),
        ("date", "'2023-02-29'"),
        ("date", "'yesterday'"),
        ("datetime", "'2023-01-01 24:00:00'"),
        ("time", "'1 week'"),
        ("year", "1900"),
        ("enum('a')", "'b'"),
        ("enum('a')", "2"),
        ("set('a')", "'a,b'"),
        ("set('a')", "2"),
        ("binary(1)", "'ab'"),
        ("int not null", "NULL"),
        ("int not null", "DEFAULT"),
        ("int default (1 + 1)", "DEFAULT"),
    ],
)
def test_values_that_a_column_cannot_hold(kind, value):
    assert 'line 2: in column "a" of table "t"' in refusal(
        f"create table t (a {kind}); insert into t values\n({value});"
    )


@pytest.mark.parametrize(
    "statement",
    [
        "update t set a = 1;",
        "delete from t where a = 1;",
        "insert into t select * from t;",
        "insert into t set a = 1;",
        "insert into u values (1);",
        "insert into t (a, a) values (1, 2);",
        "insert into t (c) values (1);",
        "load data infile 'rows.txt' into table t;",
        "alter table t drop column a;",
        "alter table t add column c int;",
        "alter table t modify b varchar(1);",
        "alter table t modify a int not null;",
        "alter table t convert to character set latin1;",
        "alter table t add unique (b);",
        "rename table t to u;",
        "create table u as select * from t;",
        "create table u (a int) select a from t;",
        "create table u (a int, A int);",
        "create table u (a nonsense);",
        "create table u (a int",
        "create table t (a int);",
        "drop table if exists T; create table T (a int);",
        "lock tables t write insert into t values (2, 'y');",
        "set @a = 1 insert into t values (2, 'y');",
        "insert into t select " + "one two " * 500 + ";",
        "call fill();",
        "rollback;",
        "source other.sql;",
        "\\! echo hello;",
        "set names sjis; create table u (a int);",
        "set sql_mode = 'NO_BACKSLASH_ESCAPES'; insert into t values ();",
        "set time_zone = 'Australia/Perth'; insert into t values ();",
        "set time_zone = lower(@a); insert into t values ();",
        "/* never closed",
        "/*!40101 set names utf8; insert into t values ();",
        "/*!40101 set names utf8",
    ],
)
def test_statements(statement):
    assert "dump.sql, line 3: " in refusal(f"{TABLE}insert into t values (null, 'x'), (1, 'x');\n{statement}")


def test_a_repeated_key():
    message = refusal("create table t (a int primary key);\ninsert into t values (1), (7), (7);")
    assert "line 2" in message
    assert "(a) = (7)" in message


def test_the_line_is_right_among_many_statements():
    good = "insert into t values (1,'a');\n" * 50_000
    assert "line 50002: " in refusal(f"{TABLE}{good}insert into t values (1,'long');\n{good}")


def test_a_dump_cut_anywhere_before_its_footer():
    header = "/*!40101 SET @OLD_SQL_MODE=@@SQL_MODE, SQL_MODE='' */;\n"
    body = f"{TABLE}INSERT INTO t VALUES (1,'a'),(2,NULL);\n-- more\nINSERT INTO t VALUES (3,'');\n"
    dump = f"{header}{body}/*!40101 SET SQL_MODE=@OLD_SQL_MODE */;"
    assert len(load(dump)[0]["t"]) == 3
    for size in [*range(len(header), len(dump), 5), len(header + TABLE), len(header + body)]:
        assert "cut off" in refusal(dump[:size]), dump[:size]


def test_damaged_gzip():
    packed = gzip.compress((TABLE + "insert into t values (1,'a');\n" * 1000).encode())
    assert "cut off" in refusal(packed[:-4])
    assert "cut off" in refusal(packed[:40])
    assert "cannot be read" in refusal(packed[:-8] + bytes(8))


@pytest.mark.parametrize(("text", "cause"), [("", "no tables"), (TABLE.encode("utf-16"), "UTF-16"), (b"PK\3\4", "zip")])
def test_files_that_are_not_dumps(text, cause):
    assert cause in refusal(text)


def test_limits(monkeypatch):
    assert "expands over 500 times" in refusal(gzip.compress((b" " * 2**20 + b";\n#\n") * 70))
    assert "longer than 4 MiB" in refusal("set @a = '" + "x" * statements.MAX_STATEMENT + "';")
    monkeypatch.setattr(statements, "MAX_ROW", 2 * source.MIB)
    assert "line 2: a row is longer than 2 MiB" in refusal(f"{TABLE}insert into t values (1,'{'x' * 2**21}');")
