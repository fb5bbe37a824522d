"""Every query of the catalogue against hand-worked rows, users' templates, and ad-hoc SQL."""

import duckdb
import numpy as np
import pytest
from scipy.stats import false_discovery_control, hypergeom

import pysuba
from pysuba import PysubaError
from pysuba.explore.catalogue import catalogue
from pysuba.model.tasks import TASKS
from tests.support import cli
from tests.worlds import DEMO, cell, network, only, run, source, table

# With the predictor alone: P1 and P6 are (1/2, 1/4, 1/4), P2 and P3 (1/3, 1/2, 1/6), P4 and P7 (1/4, 1/4, 1/2).
WORLDS = {"cell": cell(), "tool": only("tool"), "network": network(), "known": only("known", network())}
LISTED, UNLISTED = 9 / 14, 6 / 11
PAIRS = [("P1", "P2"), ("P3", "P2"), ("P1", "P8"), ("P4", "P7")]
EXPECTED = [
    (
        "cell",
        "counts",
        {"source": "tool"},
        [("mitochondrion", 0, 1, 1, 0), ("plastid", 0, 0, 2, 0), ("secretory", 1, 0, 0, 1)],
    ),
    (
        "cell",
        "frequencies",
        {"source": "gfp"},
        [("mitochondrion", 1.5, 0.5, 0.5), ("plastid", 0.5, 1, 0.5), ("secretory", 0.5, 0.5, 1.5)],
    ),
    (
        "cell",
        "feature_counts",
        {"source": "TOOL"},
        [("mitochondrion", 2), ("none", 2), ("plastid", 2), ("secretory", 2)],
    ),
    (
        "cell",
        "flows",
        {"source": "gfp"},
        [("mitochondrion", "mitochondrion", 2), ("plastid", "plastid", 1), ("secretory", "secretory", 2)],
    ),
    (
        "cell",
        "indicators",
        {"source": "ppi"},
        [
            ("P1", 1, 1, 0, 1, 0, 0),
            ("P2", 1, 0, 0, 1, 1, 0),
            ("P3", 0, 0, 0, 0, 1, 0),
            ("P4", 0, 0, 0, 0, 0, 1),
            ("P5", 0, 0, 0, 0, 0, 1),
        ],
    ),
    ("cell", "tallies", {"source": "atted"}, [("P5", 0, 0, 1), ("P6", 2, 1, 0)]),
    (
        "cell",
        "left_out",
        {"source": "gfp"},
        [("gfp", "X9", None, "plastid", 1024, "6", None, None, None, None, "outside the universe")],
    ),
    (
        "cell",
        "overlap",
        {},
        [
            ("gfp", "tool", 4, 2 / 3),
            ("ppi", "tool", 3, 0.5),
            ("gfp", "ppi", 2, 0.4),
            ("atted", "tool", 1, 1 / 7),
            ("atted", "gfp", 0, 0),
            ("atted", "ppi", 0, 0),
        ],
    ),
    (
        "cell",
        "protein",
        {"id": " p3"},
        [("gfp", "plastid", "3", *[None] * 7), ("ppi", None, "8", "P7", *[None] * 6), ("tool", "plastid", *[None] * 8)],
    ),
    ("tool", "coverage", {}, [("tool", "categorical", 7, 7, 4 / 5, 2 / 3)]),
    ("tool", "proteome", {"category": "plastid", "above": 0.4}, [("P2", 0.5, "plastid"), ("P3", 0.5, "plastid")]),
    ("tool", "compartments", {}, [("mitochondrion", 2, 2, 13 / 6), ("plastid", 2, 2, 2), ("secretory", 2, 2, 11 / 6)]),
    ("tool", "histogram", {"bins": 3}, [(0, 1 / 3, 0), (1 / 3, 2 / 3, 6), (2 / 3, 1, 0)]),
    (
        "tool",
        "colocation",
        {"pairs": PAIRS},
        [("P1", "P2", 1 / 3), ("P1", "P8", None), ("P2", "P3", 7 / 18), ("P4", "P7", 3 / 8)],
    ),
    (
        "tool",
        "compartment_links",
        {"pairs": PAIRS},
        [
            ("(no call)", "mitochondrion", 1, 0.25, 4),
            ("mitochondrion", "plastid", 1, 0.75, 4 / 3),
            ("plastid", "plastid", 1, 9 / 16, 16 / 9),
            ("secretory", "secretory", 1, 0.25, 4),
        ],
    ),
    (
        "tool",
        "composition",
        {"proteins": {"p2": 3, "P3": 4, "P1": 1, "P8": 5, "Q": 9}},
        [
            ("mitochondrion", 1, 1 / 3, 1 / 8, 1 / 3, 1, 0.8, 1),
            ("plastid", 2, 2 / 3, 7 / 8, 1 / 3, 2, 0.2, 0.6),
            ("secretory", 0, 0, 0, 1 / 3, 0, 1, 1),
            ("(no call)", 1, *[None] * 6),
            ("(not in the universe)", 1, *[None] * 6),
        ],
    ),
    ("network", "scores", {"source": "screen", "bins": 2}, [("positive", 0.5, 1, 3, 2), ("negative", 0, 0.5, 2, 2)]),
    ("known", "counts", {"source": "known"}, [("positive", 2), ("negative", 1)]),
    ("known", "network", {"above": 0.6}, [(a, b, LISTED, 1 - LISTED) for a, b in ("AB", "AD", "DE")]),
    ("known", "protein", {"id": "e"}, [("D", LISTED, "known: listed"), ("B", UNLISTED, None)]),
    ("known", "contradictions", {}, [("A", "D", "negative", LISTED), ("B", "E", "negative", UNLISTED)]),
]
CASES = pytest.mark.parametrize(
    ("world", "name", "parameters", "rows"), EXPECTED, ids=[f"{case[0]}-{case[1]}" for case in EXPECTED]
)


@pytest.fixture(scope="module")
def kept(tmp_path_factory):
    """Each world's run, in a file that is named like our schema."""
    paths = {world: tmp_path_factory.mktemp(world) / "pysuba.duckdb" for world in WORLDS}
    for world, path in paths.items():
        run(WORLDS[world], db=path)
    return paths


def near(rows):
    return [pytest.approx(row) for row in rows]


def exact_part(relation):
    """The columns that can be worked out by hand. test_make_up.py checks the estimates."""
    return relation.select("columns(lambda name: name not like 'estimated%')").fetchall()


@CASES
def test_query(world, name, parameters, rows):
    with pysuba.open(WORLDS[world]) as study:
        assert exact_part(study.query(name, **parameters)) == near(rows)


@CASES
def test_shown_sql_runs_in_a_plain_client(kept, world, name, parameters, rows):
    with pysuba.open(kept[world]) as study:
        text = study.query_sql(name, **parameters)
    with duckdb.connect(kept[world], read_only=True) as client:
        assert exact_part(client.sql(text)) == near(rows)


def test_disagreements_and_contradictions():
    other = source("categorical", "id location", ("P1", "plastid"), ("P2", "plastid"), ("P4", "plastid,golgi"))
    model = cell(prior={"mitochondrion": 1, "plastid": 100, "secretory": 1})
    model["sources"] = {"tool": model["sources"]["tool"], "other": other}
    with pysuba.open(model) as study:
        assert study.query("disagreements").select("id, conflicts, sources").fetchall() == [
            ("P1", 1, "mitochondrion: tool; plastid: other")
        ]
        assert sorted(study.query("contradictions").select("id, gold, call").fetchall()) == [
            ("P1", "mitochondrion", "plastid"),
            ("P4", "secretory", "plastid"),
        ]


def test_every_query_has_a_purpose_and_a_test():
    queries = [*catalogue(TASKS["location"]), *catalogue(TASKS["interaction"])]
    assert {query.name for query in queries} == {case[1] for case in EXPECTED} | {"disagreements"}
    assert all(query.purpose.endswith(".") for query in queries)


def test_enrichment_agrees_with_scipy():
    with pysuba.open(DEMO / "location/subacon.sql.gz") as study:
        rows = study.query("composition", proteins=DEMO / "location/genes.txt").df().dropna(subset="share")
        sizes = study.query("compartments").df().likeliest
    expected = hypergeom.sf(rows.proteins - 1, sizes.sum(), sizes, rows.proteins.sum())
    np.testing.assert_allclose(rows[["p_value", "q_value"]].T, [expected, false_discovery_control(expected)], rtol=1e-8)


def test_the_two_jobs_feed_each_other():
    with pysuba.open(cell()) as study:
        shared = study.query("colocation").df()
    assert list(shared.score.isna()) == [False] * 4 + [True]  # X9 has no call
    shared = shared.dropna()
    score = {"kind": "score", "file": shared, "beta": {"positive": [2, 1], "negative": [1, 2]}}
    weighted = run({"task": "interaction", "prior": 0.5, "sources": {"place": score}}).reset_index()
    np.testing.assert_allclose(weighted.probability, shared.score)  # these two Betas give x itself
    links = {"kind": "interactions", "file": weighted, "columns": {"weight": "probability"}}
    with pysuba.open(cell(sources={"ppi": links})) as study:
        assert study.query("tallies", source="ppi").fetchall()[0] == pytest.approx(
            ("P1", shared.score[0], shared.score[0], 0)
        )


def test_names_are_just_names(tmp_path):
    name, category = 'a"; drop table x', "it's {{ 1 }} --"
    model = cell(sources={name: cell()["sources"]["tool"]}, categories={category: ["plastid"], "<b>": ["golgi"]})
    run(model, db=tmp_path / "kept.duckdb")
    with pysuba.open(tmp_path / "kept.duckdb") as study:
        assert study.query("counts", source=name).fetchall() == [(category, 0, 2, 0), ("<b>", 0, 0, 1)]
        assert len(study.query("proteome", category=category, above=0).fetchall()) == 4


def test_a_users_template(kept, tmp_path):
    template = tmp_path / "mine.sql"
    template.write_text(
        'select id, {{ note }} from {{ gold }} where {{ overlaps("mask", "1024") }} order by id limit {{ most }}'
    )
    printed = cli("query", kept["cell"], template, "-p", "note=it's; --", "-p", "most=1", "--format", "tsv").stdout
    assert printed.splitlines()[1:] == ["P2\tit's; --"]
    assert "'most' is undefined" in cli("query", kept["cell"], template, "-p", "note=x", fails=True).stderr
    template.write_text("select {{ ''.__class__.__mro__ }}")
    assert "unsafe" in cli("query", kept["cell"], template, fails=True).stderr


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("count", {}, 'Did you mean "counts"'),
        ("counts", {}, "needs --param source"),
        ("counts", {"sorce": "gfp"}, 'Did you mean "source"'),
        ("counts", {"source": "gpf"}, 'Did you mean "gfp"'),
        ("proteome", {"category": "plastid", "above": "high"}, "a value such as 0.5"),
        ("proteome", {"category": "chloroplast", "above": "90"}, "between 0 and 1"),
        ("protein", {"id": "P11"}, "Did you mean P1"),
        ("composition", {"proteins": "missing.txt"}, "does not exist"),
    ],
)
def test_mistaken_queries(kept, name, parameters, message):
    with pysuba.open(kept["cell"]) as study, pytest.raises(PysubaError, match=message):
        study.query(name, **parameters)


@pytest.mark.parametrize("command", ["load", "run"])
def test_macros_work_in_a_plain_client(tmp_path, command):
    dump, path = DEMO / "location/subacon.sql.gz", tmp_path / "kept.duckdb"
    cli(*(["load", path, dump] if command == "load" else ["run", dump, "--db", path]))
    with duckdb.connect(path, read_only=True) as client:
        asked = """select mask_of('Golgi, chloroplast'), names_of(1056), names_of(null), has_location(1056, 'plastid'),
            in_category(8, 'secretory'), in_category(8, 'plastid'), mask_of('golgi', 'gold_std.suba_location')"""
        assert client.execute(asked).fetchall() == [(1056, "golgi,plastid", None, True, True, False, 32)]
        same = "select bool_and(in_category(suba_location, 'secretory') = ((suba_location & 4664) <> 0)) from gold_std"
        assert client.execute(same).fetchall() == [(True,)]
        with pytest.raises(duckdb.Error, match="is none of"):
            client.execute("select mask_of('moon')").fetchall()


def test_ad_hoc_sql_makes_the_runs_tables_only_when_it_names_them():
    with pysuba.open(cell(gold=table("id location", ("P1", "moon")))) as study:
        assert study.sql("with calls as (select 1 as gold) select gold from calls").fetchall() == [(1,)]
        with pytest.raises(PysubaError, match="moon"):
            study.sql("from calls")
    with pysuba.open(cell()) as study:
        assert study.sql("select 1; create table mine as from calls; select count(*) from mine").fetchall() == [(8,)]
        assert study.sql("pivot counts on category using sum(count) group by source").columns == [
            "source",
            "mitochondrion",
            "plastid",
            "secretory",
        ]
        assert study.sql("drop table mine") is None


def test_answers_stay_as_they_were_after_a_later_run():
    with pysuba.open(cell()) as study:
        study.run()
        answers = study.query("compartments"), study.sql("select plastid, plastid from calls order by id")
        before = [answer.fetchall() for answer in answers]
        study.run(threshold=0.9, method="calibrated")
        assert [answer.fetchall() for answer in answers] == before
        assert study.query("compartments").fetchall() != before[0]
        assert answers[1].columns == ["plastid", "plastid"]


def test_each_answer_keeps_its_own_data_frame():
    with pysuba.open(cell()) as study:
        answers = [study.sql("from mine", mine=table("id", (id,))) for id in ("P1", "P2")]
        assert [answer.fetchall() for answer in answers] == [[("P1",)], [("P2",)]]
        assert study.sql("from mine").fetchall() == [("P2",)]
        assert study.sql("from calls", calls=table("id", ("P3",))).fetchall() == [("P3",)]
        assert study.sql("select count(*) from calls").fetchall() == [(8,)]
