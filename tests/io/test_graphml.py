"""A network that is written as GraphML is what networkx and igraph read back."""

import gzip
import re

import igraph
import networkx
import pytest

from pysuba.engine.database import Database
from pysuba.engine.templates import literal
from pysuba.errors import PysubaError
from pysuba.io.writers import write

IDS = ["A&B", "<script>", 'say "a"', "tab\there", "two\nlines", "é焦", " 0012"]


@pytest.fixture(scope="module")
def db():
    database = Database()
    yield database
    database.close()


def test_ids_and_attributes_come_back_exactly(db, tmp_path):
    columns = """1e0 / 3 as probability, true as "call", 5000000000 as "<n>", a as note, 'nan'::double as nothing"""
    write(db, f"select a, 'hub' as b, {columns} from unnest([{literal(IDS)}]) as ids(a)", tmp_path / "out.graphml")
    graph = networkx.read_graphml(tmp_path / "out.graphml")
    assert not graph.is_directed()
    assert {id: graph["hub"][id] for id in graph["hub"]} == {
        id: {"probability": 1 / 3, "call": True, "<n>": 5_000_000_000, "note": id} for id in IDS
    }
    other = igraph.Graph.Read_GraphML(str(tmp_path / "out.graphml"))
    assert sorted(other.vs["name"]) == sorted([*IDS, "hub"])
    assert other.es["probability"] == [1 / 3] * len(IDS)


def test_every_node_comes_before_the_first_edge(db, tmp_path):
    write(db, "select i % 5000 as a, i // 50 as b from range(300000) as numbers(i)", tmp_path / "out.graphml.gz")
    tags = re.findall(rb"^<(node|edge)", gzip.decompress((tmp_path / "out.graphml.gz").read_bytes()), re.MULTILINE)
    assert tags == [b"node"] * 6000 + [b"edge"] * 300_000


@pytest.mark.parametrize(
    ("select", "cause"),
    [
        ("select 'x' as id, 1 as p", "network of pairs"),
        ("select 'x' || chr(1) as a, 'y' as b", "control character"),
        ("select unnest(['x', null]) as a, 'y' as b", "lacks an id"),
    ],
)
def test_what_graphml_cannot_hold_is_refused(db, tmp_path, select, cause):
    with pytest.raises(PysubaError, match=cause):
        write(db, select, tmp_path / "out.graphml")
    assert not list(tmp_path.iterdir())
