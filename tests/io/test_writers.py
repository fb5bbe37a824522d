"""What is written is what other programs read back."""

import csv
import gzip
import io
import json
import os
import subprocess
import sys

import duckdb
import networkx
import openpyxl
import pyarrow as pa
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysuba.engine.database import Database
from pysuba.engine.templates import literal
from pysuba.errors import PysubaError
from pysuba.io.writers import check_output, print_rows, write
from pysuba.io.writers.table import TERMINAL_ROWS
from tests.support import ROOT

IDS = ["=1+1", "@sum(A1)", "-2+3", "-0.5", "0012", 'say "a,b"', "tab\there", "two\nlines", "<&>é焦", " _x0041_", "#1"]
AWKWARD = f'select unnest([{literal(IDS)}]) as "=id", 1e0 / 3 as p, null::varchar as nothing'
DEFUSED = ["'=1+1", "'@sum(A1)", "'-2+3", *IDS[3:]]
PAIRS = "select * from (values ('A', 'B', 0.25e0, 'x'), ('B', 'C', 1e-9, 'y')) as pairs(a, b, probability, more)"


@pytest.fixture(scope="module")
def db():
    database = Database()
    yield database
    database.close()


def parsed(text, separator):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


@pytest.mark.parametrize(
    ("format", "separator", "name", "ids"), [("tsv", "\t", "=id", IDS), ("csv", ",", "'=id", DEFUSED)]
)
def test_tsv_is_exact_and_csv_has_no_formulas(db, tmp_path, capsys, format, separator, name, ids):
    expected = [[name, "p", "nothing"], *([id, repr(1 / 3), ""] for id in ids)]
    write(db, AWKWARD, tmp_path / f"out.{format}")
    write(db, AWKWARD, tmp_path / f"out.{format.upper()}.gz")
    print_rows(db, AWKWARD, format)
    assert parsed((tmp_path / f"out.{format}").read_text(), separator) == expected
    assert parsed(gzip.decompress((tmp_path / f"out.{format.upper()}.gz").read_bytes()).decode(), separator) == expected
    assert parsed(capsys.readouterr().out, separator) == expected


def test_parquet_and_json_are_exact(db, tmp_path, capsys):
    expected = [{"=id": id, "p": 1 / 3, "nothing": None} for id in IDS]
    write(db, AWKWARD + "; ", tmp_path / "out.parquet")
    write(db, AWKWARD + " -- a comment", tmp_path / "out.json")
    print_rows(db, AWKWARD, "json")
    assert pyarrow.parquet.read_table(tmp_path / "out.parquet").to_pylist() == expected
    assert json.loads((tmp_path / "out.json").read_text()) == expected
    assert json.loads(capsys.readouterr().out) == expected


def test_json_has_no_nan(db, tmp_path, capsys):
    write(db, "select 'nan'::double as x", tmp_path / "out.json")
    print_rows(db, "select 'inf'::double as x", "json")
    assert json.loads((tmp_path / "out.json").read_text()) == json.loads(capsys.readouterr().out) == [{"x": None}]


def test_xlsx_holds_text_as_text(db, tmp_path):
    from python_calamine import CalamineWorkbook

    write(db, f"select *, true as yes, 7 as n, 9007199254740993 as big from ({AWKWARD})", tmp_path / "out.xlsx")
    header, *rows = openpyxl.load_workbook(tmp_path / "out.xlsx").active.iter_rows()
    assert [cell.value for cell in header] == ["=id", "p", "nothing", "yes", "n", "big"]
    assert [cell.value for cell in rows[0]] == ["=1+1", 1 / 3, None, True, 7, "9007199254740993"]
    assert {row[0].data_type for row in [header, *rows]} == {"s"}
    workbook = CalamineWorkbook.from_path(tmp_path / "out.xlsx")
    assert [row[0] for row in workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()[1:]] == IDS


@pytest.mark.parametrize(
    ("select", "name", "message"),
    [
        ("from range(1048576)", "out.xlsx", "1,048,575 rows"),
        ("select chr(1)", "out.xlsx", "control character"),
        ("select 'x' as id, 'y' as call, 1 as p", "out.abc", "weighted pairs"),
        ("select 'x\ty' as a, 'z' as b, 1 as p", "out.abc", "tab or a line break"),
    ],
)
def test_a_refusal_leaves_the_earlier_file(db, tmp_path, select, name, message):
    (tmp_path / name).write_text("earlier")
    with pytest.raises(PysubaError, match=message):
        write(db, select, tmp_path / name)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "earlier")]


def test_networkx_reads_abc(db, tmp_path):
    write(db, PAIRS, tmp_path / "out.abc")
    graph = networkx.read_weighted_edgelist(tmp_path / "out.abc")
    assert list(graph.edges(data="weight")) == [("A", "B", 0.25), ("B", "C", 1e-9)]


def test_order_is_kept_in_a_long_result(db, tmp_path, capsys):
    select = "select range as n from range(300000) order by n desc"
    write(db, select, tmp_path / "it's [1].tsv")
    print_rows(db, select, "tsv")
    expected = ["n", *map(str, reversed(range(300000)))]
    assert (tmp_path / "it's [1].tsv").read_text().splitlines() == capsys.readouterr().out.splitlines() == expected


def test_check_output(tmp_path):
    source = tmp_path / "edges.tsv"
    source.touch()
    (tmp_path / "soft.tsv").symlink_to(source)
    os.link(source, tmp_path / "hard.tsv")
    check_output(tmp_path / "new.tsv.gz", [source])
    refusals = {"edges.tsv": "overwrite", "soft.tsv": "overwrite", "hard.tsv": "overwrite", "no/x.tsv": "no folder"}
    for name, message in {**refusals, "x.doc": "End it in", "x.xlsx.gz": "End it in"}.items():
        with pytest.raises(PysubaError, match=message):
            check_output(tmp_path / name, [source])


@pytest.mark.parametrize(("format", "expected"), [("tsv", "a\ta\n"), ("csv", "a,a\n"), ("json", "[]\n")])
def test_an_empty_result_with_repeated_names(db, capsys, format, expected):
    print_rows(db, "select 1 as a, 2 as a where false", format)
    assert capsys.readouterr().out == expected


@pytest.mark.parametrize("format", ["table", "tsv", "csv", "json"])
def test_the_query_runs_once(db, format):
    db.execute("create or replace sequence runs")
    print_rows(db, "select nextval('runs')::varchar", format)
    assert db.rows("select nextval('runs')") == [(2,)]


def test_a_table_in_a_pipe_is_whole(db, capsys):
    print_rows(db, "select '[bold]' || repeat('x', 300) as \"[red]\", range / 3 as n from range(250)", "table")
    header, _, *lines = capsys.readouterr().out.splitlines()
    assert header.split() == ["[red]", "n"]
    assert [line.split() for line in lines] == [["[bold]" + "x" * 300, f"{n / 3:.6g}"] for n in range(250)]
    assert len({len(line.rstrip()) for line in lines}) == 1


def test_a_long_table_keeps_each_cell_in_its_place(db, capsys):
    print_rows(db, "select range, '%s' || chr(9) || chr(7), range % 2 = 0 from range(5000)", "table")
    lines = capsys.readouterr().out.splitlines()[2:]
    assert [line.split() for line in lines] == [[str(n), "%s", "?", str(n % 2 == 0).lower()] for n in range(5000)]


def test_a_table_on_a_terminal_shows_its_first_rows(db, capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    print_rows(db, "select range, chr(27) || '[2J' from range(1000000000000)", "table")
    *lines, last = capsys.readouterr().out.splitlines()
    assert len(lines) == TERMINAL_ROWS + 2
    assert lines[-1].split() == ["99", "?[2J"]
    assert "--format tsv" in last


@pytest.mark.parametrize("format", ["table", "tsv"])
def test_an_endless_result_streams_until_the_pipe_closes(format):
    program = (
        "from pysuba.engine.database import Database; from pysuba.io.writers import print_rows;"
        f"print_rows(Database(), 'from range(1000000000000)', {format!r})"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], cwd=ROOT, text=True, **pipes) as process:
        assert process.stdout.readline().strip() == "range"
        process.stdout.close()
        assert "BrokenPipeError" in process.stderr.read()


def test_statements_other_than_select_print_too(db, capsys):
    db.execute("create or replace table notes (n integer)")
    print_rows(db, "insert into notes values (5) returning n", "tsv")
    print_rows(db, "select n, n + 1 as n from notes;", "tsv")
    assert capsys.readouterr().out == "n\n5\nn\tn\n5\t6\n"


@given(st.lists(st.tuples(st.none() | st.text('a1é ,"\t\r\n#\\'), st.none() | st.floats(allow_nan=False)), max_size=9))
def test_any_text_and_any_double_read_back_as_they_were(db, tmp_path_factory, rows):
    schema, path = pa.schema({"id": pa.string(), "p": pa.float64()}), tmp_path_factory.getbasetemp() / "any.tsv"
    db.connection.register("anything", pa.table([[row[place] for row in rows] for place in (0, 1)], schema=schema))
    write(db, "from anything", path)
    _, *read = parsed(path.read_bytes().decode(), "\t")
    assert [(id, repr(float(p)) if p else "None") for id, p in read] == [(id or "", repr(p)) for id, p in rows]


def test_each_type_is_spelled_plainly(db, capsys):
    cells = "1e0, -0e0, 1e22, 'inf'::double, 0.1::float, 2.50, -3::hugeint, true, '', null, [1, 2], date '2020-01-02'"
    print_rows(db, f"select {cells}", "csv")
    assert capsys.readouterr().out.splitlines()[1] == '1.0,-0.0,1e+22,inf,0.1,2.50,-3,true,"",,"[1, 2]",2020-01-02'


def test_an_error_far_into_a_query_is_the_query_s_and_leaves_no_file(db, tmp_path):
    with pytest.raises(duckdb.Error, match="late"):
        write(db, "select if(range = 1500000, error('late'), 1) from range(2000000)", tmp_path / "out.tsv")
    assert not list(tmp_path.iterdir())


def test_a_short_table_fits_a_log_and_loses_no_word(db, capsys, monkeypatch):
    monkeypatch.delenv("COLUMNS", raising=False)
    words = [f"word-{number}" for number in range(60)]
    print_rows(db, f"select 'P1' as id, {literal(' '.join(words))} as purpose, 0.5 as p", "table")
    lines = capsys.readouterr().out.splitlines()
    assert max(map(len, lines)) <= 120
    assert [word for line in lines[2:] for word in line.split() if word not in ("P1", "0.5")] == words


def test_columns_that_do_not_fit_go_below_with_their_ids(db, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    print_rows(db, "select 'P1' as id, " + ", ".join(f"{n} as category_{n}" for n in range(4)), "table")
    lines = capsys.readouterr().out.splitlines()
    assert max(map(len, lines)) <= 40
    assert [line.split() for line in lines if "P1" in line] == [["P1", "0", "1"], ["P1", "2", "3"]]
