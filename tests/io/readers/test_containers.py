"""Compressed files, workbooks, Parquet, frames, and awkward paths."""

import datetime
import gzip
import io
import zipfile

import duckdb
import openpyxl
import pandas
import polars
import pyarrow
import pyarrow.parquet
import pytest

from pysuba.errors import PysubaError
from pysuba.io.readers import containers, recognise

TEXT = b"id\tscore\n0012\t0.5\n"
COLUMNS = {"id": ["0012"], "score": [0.5]}


def zipped(**members):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, content in members.items():
            writer.writestr(name, content)
    return archive.getvalue()


def parquet():
    content = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table(COLUMNS), content)
    return content.getvalue()


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda content: zipped(data=content, README=b"hello")])
def test_content_decides_and_names_do_not(read, pack):
    assert read(pack(TEXT), name="misnamed.gz").rows() == [("0012", "0.5")]
    assert read(pack(parquet()), name="misnamed.csv").rows() == [("0012", 0.5)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gzip.compress(TEXT * 20000)[:-20], "cannot unpack"),
        (gzip.compress(TEXT)[:-8] + bytes(8), "cannot unpack"),
        (zipped(data=TEXT)[:-30], "cannot unpack"),
        (zipped(one=TEXT, two=TEXT), r"holds 2 files \(one, two\)"),
        (parquet()[:-10], "as Parquet"),
    ],
    ids=["cut gzip", "bad checksum", "cut zip", "two members", "cut parquet"],
)
def test_damage_is_refused(read, content, message):
    with pytest.raises(PysubaError, match=message):
        read(content)


def test_expansion_is_limited(read, monkeypatch):
    monkeypatch.setattr(containers, "FREE_EXPANSION", 1 << 20)
    with pytest.raises(PysubaError, match="more than 500 times"):
        read(gzip.compress(TEXT + b"\n" * 3_000_000))


@pytest.mark.parametrize("content", [TEXT, parquet()], ids=["text", "parquet"])
@pytest.mark.parametrize("name", ["a*.txt", "a[b].txt", "a?.txt", 'it\'s "é" {x}.txt', "a\\[b].txt"])
def test_a_path_is_just_a_path(read, tmp_path, name, content):
    folder = tmp_path / "key=value"
    folder.mkdir()
    (folder / "ab.txt").write_text("id\tscore\nwrong\t1\n")
    (folder / name).write_bytes(content)
    assert [(id, float(score)) for id, score in read(folder / name).rows()] == [("0012", 0.5)]


def test_missing_files_and_folders(read, tmp_path):
    with pytest.raises(PysubaError, match="No such file"):
        read(tmp_path / "absent.tsv")
    with pytest.raises(PysubaError, match="not an ordinary file"):
        read(tmp_path)
    for part in ("part-0.parquet", "part-1.parquet"):
        (tmp_path / part).write_bytes(parquet())
    assert read(tmp_path).rows() == [("0012", 0.5)] * 2


@pytest.mark.parametrize(
    "frame",
    [
        pandas.DataFrame(COLUMNS),
        pandas.DataFrame(COLUMNS).set_index("id"),
        polars.DataFrame(COLUMNS),
        pyarrow.table(COLUMNS),
        pyarrow.table(COLUMNS).to_reader(),
    ],
)
def test_frames(read, frame):
    reading = read(frame)
    assert reading.table.columns == {"id": "VARCHAR", "score": "DOUBLE"}
    assert reading.rows() == reading.rows() == [("0012", 0.5)]


def test_a_date_cell_is_written_year_first(read, tmp_path):
    workbook = openpyxl.Workbook()
    for row in [("gene", "score"), ("TP53", 1), (datetime.date(2007, 9, 2), 1)]:
        workbook.active.append(row)
    workbook.save(path := tmp_path / "genes.xlsx")
    assert read(path).rows("gene") == [("TP53",), ("2007-09-02",)]


def test_workbooks(read, tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Exported by the lab"])
    calls, other = workbook.create_sheet("Calls"), workbook.create_sheet("Other")
    for row in [[], [None, "Table S1"], [None, "gene", "score"], [None, 852343, 0.25], [], [None, "0012", "#DIV/0!"]]:
        calls.append(row)
    workbook.save(path := tmp_path / "book.xlsx")
    assert read(path).rows("gene", "score") == [("852343", "0.25"), ("0012", "#DIV/0!")]

    other.append(["AT1G01010", 'a "b"\nc'])
    workbook.save(path)
    assert read(path, sheet="other").rows() == [("AT1G01010", 'a "b"\nc')]
    with pytest.raises(PysubaError, match="Set sheet to one of: Sheet, Calls, Other"):
        read(path)
    with pytest.raises(PysubaError, match='Did you mean "Calls"'):
        read(path, sheet="Call")


@pytest.mark.parametrize(
    ("content", "format"),
    [
        (b"-- MySQL dump 10.13\n", "mysql"),
        (gzip.compress(b"/*M!999999\\- enable the sandbox mode */\n"), "mysql"),
        (b"-- caf\xe9\n/* by hand */\ncreate table t (a int);", "mysql"),
        (b"INSERT INTO t VALUES (1);", "mysql"),
        (b"# create table of genes\nset\tuse\nP1\tP2\n", "tsv"),
        (b"PAR1\tPAR2\n", "tsv"),
    ],
)
def test_dumps_are_recognised(tmp_path, content, format):
    (tmp_path / "file").write_bytes(content)
    assert recognise(tmp_path / "file") == format


def test_a_database_is_not_one_table(read, tmp_path):
    duckdb.connect(tmp_path / "file").close()
    assert recognise(tmp_path / "file") == "duckdb"
    with pytest.raises(PysubaError, match="whole database"):
        read(tmp_path / "file")
