"""Any input is read correctly or refused clearly."""

import tempfile
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from pysuba.errors import PysubaError
from pysuba.io.dump import statements
from tests.io.dump.support import assert_same, load, restored, write
from tests.io.dump.test_against_mariadb import CASES

FRAGMENTS = [
    *"'\"`\\(),;#\n -.0a9é\0",
    *("-- ", "/*", "*/", "/*!", "NULL", "0x", "''", "),(", "_binary ", "e9", " default ", " unique ", "\\'"),
    ";\ninsert into t values ",
]
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=8).map("".join)
gaps = st.sampled_from(["", "", " ", "\r\n\t", "/* ') */", ' -- "\n', "#;\n", "/*!80000 1, */"])


@st.composite
def cells(draw):
    """A value, and one way to write it."""
    if (text := draw(st.none() | texts)) is None:
        return None, draw(st.sampled_from(["NULL", "null", "DEFAULT"]))
    quote = draw(st.sampled_from("'\""))
    escaped = text.replace("\\", "\\\\").replace(quote, draw(st.sampled_from([2 * quote, "\\" + quote])))
    digits = text.encode().hex()
    spellings = [quote + escaped + quote, f"_utf8mb4 {quote}{escaped}{quote}", f"X'{digits}'", f"UNHEX('{digits}')"]
    return text, draw(gaps) + draw(st.sampled_from(spellings)) + draw(gaps)


@settings(max_examples=100)
@given(st.data(), st.lists(st.tuples(cells(), cells()), min_size=1, max_size=12), st.integers(1, 200))
def test_rows_are_read_however_they_are_written_and_wherever_a_window_ends(data, rows, window):
    joints = st.sampled_from([",", ",\n", " , ", ";\ninsert into t values ", ";INSERT t (a, b) VALUES"])
    written = [f"{data.draw(gaps)}({a},{b}){data.draw(gaps)}" for (_, a), (_, b) in rows]
    body = "".join(row + data.draw(joints) for row in written[:-1]) + written[-1]
    with patch.multiple(statements, _MIN_WINDOW=window, _WINDOW=window):
        tables, _ = load(f"create table t (a text, b text);\ninsert into t values {body};")
    assert tables == {"t": [(a, b) for (a, _), (b, _) in rows]}


@st.composite
def damaged_dumps(draw):
    dump = draw(st.sampled_from(list(CASES.values())))
    chance = draw(st.randoms(use_true_random=True))  # Hypothesis itself would favour the first few bytes
    for _ in range(chance.choice([1, 1, 2])):
        start = chance.randrange(len(dump))
        dump = dump[:start] + chance.choice(["", *FRAGMENTS]) + dump[start + chance.choice([0, 0, 1, 2, 7]) :]
    return dump


@settings(max_examples=60)
@given(dump=damaged_dumps())
def test_a_damaged_dump_is_refused_or_agrees_with_mariadb(mariadb, dump):
    try:
        tables, _ = load(dump)
    except PysubaError as error:
        assert "dump.sql" in str(error)
        return
    with tempfile.TemporaryDirectory() as folder:
        try:
            mariadb.restore("judge", write(folder, dump))
        except AssertionError:  # damage to something that is skipped, such as a view
            return
    assert_same(tables, restored(mariadb, "judge"))


@settings(max_examples=60)
@given(st.sampled_from([b"", b"\x1f\x8b\x08", b"create table t (", b"set ", b"insert into "]), st.binary(max_size=60))
def test_noise_is_refused(start, noise):
    try:
        tables, _ = load(start + noise + b";")
    except PysubaError as error:
        assert "dump.sql" in str(error)
    else:
        assert not any(tables.values())
