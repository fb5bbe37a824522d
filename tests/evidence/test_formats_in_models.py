"""What a file's format means for its use in a model. All rows are synthetic."""

import pytest

import pysuba
from tests.io.readers.test_databases import ATLAS
from tests.worlds import cell, network, run


def test_a_string_channel_of_zero_is_no_score(tmp_path):
    links = tmp_path / "links.txt"
    rows = ["1.A 1.B 800 0 800", "1.A 1.C 0 900 900", "1.D 1.E 600 0 600", "1.A 1.D 100 0 150", "1.B 1.E 0 500 500"]
    links.write_text("\n".join(["protein1 protein2 experimental database combined_score", *rows]) + "\n")
    channel = {"kind": "score", "file": links, "columns": {"score": "experimental"}}
    with pysuba.open(network(sources={"string": channel})) as study:
        assert study.run().summary.filter("source = 'string'").select("rows_read, rows_used").fetchall() == [(5, 3)]


def test_a_loaded_atlas_is_no_gold_standard(tmp_path):
    (tmp_path / "atlas.tsv").write_text(ATLAS)
    pysuba.load(tmp_path / "data.duckdb", tmp_path / "atlas.tsv")
    with pytest.raises(pysuba.PysubaError, match="predicted and uncertain"):
        run(cell(data=tmp_path / "data.duckdb", gold={"table": "atlas"}))
