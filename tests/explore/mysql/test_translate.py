"""What needs no MariaDB: refusals, mistakes, the catalogue, and tables that never were in MySQL."""

from contextlib import closing
from pathlib import Path

import duckdb
import pytest

from pysuba.engine.database import Database
from pysuba.errors import PysubaError
from pysuba.explore.mysql import translate
from pysuba.explore.mysql.aggregates import WINDOW_FUNCTIONS
from pysuba.explore.mysql.functions import FUNCTIONS
from pysuba.io.dump import load_dumps
from tests.support import ROOT

TABLES = Path(__file__).with_name("tables.sql")


@pytest.fixture(scope="module")
def db():
    with closing(Database()) as db:
        load_dumps(db, [TABLES])
        yield db


def answer(db, query):
    [statement] = translate(db, query)
    return db.rows(statement)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("select now()", r"function NOW\(\)"),
        ("select @rank := 1", "@rank"),
        ("delete from protein", "DELETE FROM protein.*runs SELECT"),
        ("select n from protein group by n with rollup", "ROLLUP"),
        ("select n from protein group by n desc", "GROUP BY ... DESC.*ORDER BY"),
        ("select id from protein for update", "FOR UPDATE"),
        ("with recursive a as (select 1) select * from a", "RECURSIVE"),
        ("select 1 except select 2", "EXCEPT.*NOT EXISTS"),
        ("select * from protein p full join report r on 1", "FULL JOIN"),
        ("select 0x41", "hexadecimal.*add 0"),
        ("select place & x'12' from protein", "write 0x12"),
        ("select _latin1'é'", "_latin1"),
        ("select 1 /*! + 1 */", "executable comments"),
        ("select concat(ave) from protein", "FLOAT used as text.*ROUND"),
        ("select seen + 1 from protein", "DATE used as a number"),
        ("select max(place) & 1 from protein", r"MAX\(x \+ 0\)"),
        ("select locus from protein union select mass from protein", "UNION of text with fractions"),
        ("select id from protein order by locus collate latin1_german2_ci", "collation latin1_german2_ci"),
        ("select 'a' collate utf8mb4_unicode_ci = 'a' collate utf8mb4_general_ci", "mixing the collations"),
        ("select (id, n) in (select rid, n from report) from protein", "row IN a subquery"),
        ("select sum(n) over (order by id range 2 preceding) from protein", "RANGE frame"),
        ("select (select sum(p.n) from report) from protein p", "outer query's columns"),
        ("select left('a')", r"LEFT\(\) with 1 argument"),
        ("select * from protien", 'unknown table `protien`. Did you mean "protein"'),
        ("select * from suba.protein", "unknown database `suba`"),
        ("select plcae from protein", 'unknown column `plcae`. Did you mean "place"'),
        ("select q.* from protein", "unknown table in `q.*"),
        ("select n from protein, report", "`n` is ambiguous"),
        ("select id a, n a from protein order by a", "several columns"),
        ("select id from protein order by 2", "no column 2"),
        ("select id from protein where count(*) > 1", "use HAVING"),
        ("select (select 1, 2)", "should select 1 column"),
        ("select 1 union select 1, 2", "same number of columns"),
        ("select 1;\nselect (1 from protein", "line 2"),
        ("select 'open", "not closed"),
        ("select 1" + " + 1" * 2000, "nests too deeply"),
    ],
    ids=lambda each: each[:40],
)
def test_refusals_and_mistakes_are_named(db, query, message):
    with pytest.raises(PysubaError, match=message):
        translate(db, query)


def test_a_column_that_varies_within_its_group_stops_the_query(db):
    assert answer(db, "select locus, max(n) from protein where id = 6") == [("Müller", 1)]
    with pytest.raises(duckdb.Error, match="`locus` has several values in one group"):
        answer(db, "select locus, max(n) from protein")


def test_each_statement_is_translated(db):
    statements = translate(db, "select ';' ; -- a comment\n;select 2; # another")
    assert [db.rows(statement) for statement in statements] == [[(";",)], [(2,)]]
    assert translate(db, "/* nothing */") == []


def test_show_tables_and_describe(db):
    assert answer(db, "show tables") == [("protein",), ("report",)]
    assert answer(db, "show tables like 'r%'") == [("report",)]
    assert answer(db, "describe report") == answer(db, "show columns from report")
    described = dict(answer(db, "describe protein"))
    assert described["grade"] == "enum('low','High','medium')"
    assert [described[name] for name in ("locus", "bits", "mass")] == ["varchar(20)", "bigint unsigned", "decimal(7,2)"]


def test_tables_that_came_from_no_dump_ignore_case():
    with closing(Database()) as db:
        db.create("calls", """select 'AT1G01' as id, 'plastid'::enum('plastid', 'cytosol') as "a""b", true as sure""")
        assert answer(db, 'select id, sure + 1 from calls where `a"b` = "PLASTID "') == [("AT1G01", 2)]
        db.execute("create view calls as select 'mine' as id")
        assert answer(db, "select * from calls, (select id from pysuba.calls) ours") == [("mine", "AT1G01")]


def test_a_translation_runs_in_a_plain_client_on_a_read_only_file(tmp_path):
    path = tmp_path / "pysuba.duckdb"
    with closing(Database()) as db:
        with db.home.editing(path):
            load_dumps(db, [TABLES])
        db.home.attach(path)
        [statement] = translate(db, "select place from protein where locus = 'MYLLER' and place & 0x10")
        assert db.rows(statement) == [("cytosol,Nucleus,golgi",)]
    with duckdb.connect() as plain:
        plain.execute(f"attach '{path}' as data (read_only)")
        assert plain.execute(statement).fetchall() == [("cytosol,Nucleus,golgi",)]


def test_the_manual_lists_every_function():
    manual = (ROOT / "docs" / "mysql.md").read_text("utf8")
    assert [name for name in [*FUNCTIONS, *WINDOW_FUNCTIONS] if f"`{name.upper()}`" not in manual] == []
