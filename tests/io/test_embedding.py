"""Embeddings agree with ones that were made elsewhere, however the FASTA file is written."""

import gzip
import sys
from importlib.util import find_spec

import duckdb
import numpy as np
import pyarrow.parquet
import pytest

import pysuba
from pysuba import PysubaError
from tests.support import require


def vectors(path):
    return {id: np.array(values) for id, *values in duckdb.read_parquet(str(path)).fetchall()}


def test_untidy_fasta_gives_the_reference_embeddings(shared, tmp_path):
    require(find_spec("transformers"), "the extra [embed]")
    entries = gzip.decompress((shared / "arabidopsis/sequences.fasta.gz").read_bytes()).decode().split(">")[1:60]
    by_length = sorted((entry.split() for entry in entries), key=lambda entry: len("".join(entry)))
    (short, a), (middling, b), (long, c) = ((id, "".join(lines)) for id, *lines in (by_length[n] for n in (0, 9, -1)))
    assert len(c) > 500
    text = f">sp|{long}|NAME x\r\n{c[:60]}\r\n{c[60:]}*\r\n\r\n"
    text += f">{short} y\n{a.lower()}\n>none\n>{middling}\n-{b}\n>{short}\n{a}"
    (tmp_path / "in.fasta.gz").write_bytes(gzip.compress(text.encode()))
    embedded = pysuba.embed(tmp_path / "in.fasta.gz", tmp_path / "out.parquet", model="facebook/esm2_t6_8M_UR50D")
    ours, theirs = vectors(tmp_path / "out.parquet"), vectors(shared / "arabidopsis/esm2-8M.parquet")
    assert list(ours) == [long, short, middling]
    for id, vector in ours.items():
        gaps = sorted((np.abs(vector - other).max(), other_id) for other_id, other in theirs.items())
        assert gaps[0][1] == id
        assert gaps[0][0] < 0.03 < gaps[1][0]
    assert pyarrow.parquet.read_schema(tmp_path / "out.parquet").names[:2] == ["id", "e0"]
    assert [notice.split(": ")[1] for notice in embedded.notices] == ["none.", f"{short}."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (">P1\nMKV\n>P1\nMKL\n", "lines 1 and 3: P1 has two sequences"),
        (">P1\n" + "ACGT" * 20, "DNA or RNA"),
        ("id\tscore\n", "line 1: this is not FASTA"),
        (">\nMKV\n", "no id"),
        ("", "no sequences"),
        (">P1\nMKV\n", r"\[embed\]"),
    ],
)
def test_a_mistake_is_named_before_any_model_is_loaded(tmp_path, monkeypatch, text, message):
    monkeypatch.setitem(sys.modules, "torch", None)
    (tmp_path / "in.fasta").write_text(text)
    with pytest.raises(PysubaError, match=message):
        pysuba.embed(tmp_path / "in.fasta", tmp_path / "out.parquet")
    assert [path.name for path in tmp_path.iterdir()] == ["in.fasta"]
