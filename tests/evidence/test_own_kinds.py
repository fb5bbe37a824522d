"""A user's own kind of evidence, written as one SELECT."""

from itertools import product

import numpy as np
import polars as pl
import pytest

import pysuba
from tests.evidence import synthetic
from tests.evidence.synthetic import CATEGORIES, IDS, IS_REAL, PAIRS, SIZE, TRUTH, located, paired, posterior
from tests.support import ROOT

DOMAINS = """\
{# Protein domains as evidence. One row per (entity, feature).
   roles: id, domain
   family: bernoulli #}
select distinct entity, domain as feature, 1 as value
from {{ evidence }} as evidence
"""
SEEN = synthetic.noisy_truth(3)
ROWS = pl.DataFrame({"id": IDS, "domain": [f"PF{kind}" for kind in SEEN]})
CALLS = pl.DataFrame({"id": IDS, "location": np.array(CATEGORIES)[SEEN], "paper": np.arange(SIZE) % 4})
LINKS = pl.DataFrame({"a": IDS, "b": IDS[3:] + IDS[:3], "rank": 1, "ave": 0.9})


@pytest.fixture
def own(tmp_path):
    """Makes a source from a template's text and its rows."""

    def source(text, rows=ROWS, **options):
        (tmp_path / "domains.sql").write_text(text)
        return {"kind": str(tmp_path / "domains.sql"), "file": rows} | options

    return source


@pytest.mark.parametrize("task", [located, paired])
@pytest.mark.parametrize("family", ["categorical", "bernoulli", "poisson", "beta", "gaussian"])
def test_every_family_learns_in_both_tasks_by_both_methods(own, task, family):
    entities = pl.DataFrame({"id": IDS}) if task is located else PAIRS
    rows = entities.with_columns(domain=ROWS["domain"])
    text = DOMAINS.replace("bernoulli", family)
    if family in ("beta", "gaussian"):
        rows = pl.concat([entities, synthetic.chances(3).drop("id")], how="horizontal").unpivot(index=entities.columns)
        rows = rows.rename({"variable": "domain", "value": "amount"})
        text = text.replace("id, domain", "id, domain, amount").replace("1 as value", "amount as value")
    with pysuba.open(task(pfam=own(text, rows))) as study:
        for method in ("naive", "calibrated"):
            calls = entities.join(study.run(method).calls.pl(), entities.columns, maintain_order="left")
            chances = synthetic.numbers(calls)
            right = chances.argmax(axis=1) == TRUTH if task is located else (chances[:, 0] > 0.5) == IS_REAL
            assert right.mean() > 0.65


def test_it_works_in_every_command_beside_the_new_kinds_and_outlives_its_files(own, tmp_path):
    tables = {"pfam": ROWS, "lopit": synthetic.profile(), "deeploc": synthetic.chances(), "gold": synthetic.GOLD}
    tables |= {"via": pl.DataFrame({"id": IDS, "orthologue": [f"X{id}" for id in IDS]})}
    tables |= {"tissue": pl.DataFrame({"id": tables["via"]["orthologue"], "grade": synthetic.noisy_truth(4)})}
    files = {name: tmp_path / f"{name}.csv" for name in tables}
    for name, rows in tables.items():
        rows.write_csv(files[name])
    model = synthetic.without(located(), "universe") | {"gold": {"file": files["gold"]}}
    model["sources"] = {
        "pfam": own(DOMAINS, files["pfam"]),
        "lopit": {"kind": "profile", "file": files["lopit"]},
        "deeploc": {"kind": "probabilities", "file": files["deeploc"]},
        "tissue": {"kind": "grade", "file": files["tissue"], "via": files["via"]},
    }
    with pysuba.open(model) as study:
        expected = synthetic.numbers(study.run(db=tmp_path / "run.duckdb", save=tmp_path / "w.json").calls.pl())
    unlabelled = synthetic.without(model, "gold")
    np.testing.assert_allclose(posterior(unlabelled, weights=tmp_path / "w.json")[90:], expected[90:], atol=1e-9)
    for path in (*files.values(), tmp_path / "domains.sql"):
        path.unlink()
    with pysuba.open(tmp_path / "run.duckdb") as study:
        explanation = study.explain("P101")
        assert list(explanation.probabilities.values()) == pytest.approx(expected[101])
        said = {step.source: step.evidence for step in explanation.steps}
        assert said["pfam"] == f"has PF{SEEN[101]}"
        assert said["lopit"].startswith("resembles nucleus")
        assert "calibrated" in str(study.evaluate(folds=2))
        for name in ("coverage", "overlap"):
            assert study.query(name).fetchall(), name
        for name, source in product(("counts", "feature_counts", "frequencies", "indicators"), model["sources"]):
            assert study.query(name, source=source).fetchall(), (name, source)
        assert "PF" in str(study.query("protein", id="P101").fetchall())
        study.report(tmp_path / "report.html", folds=2)
    assert "pfam" in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize(
    ("kind", "rows"),
    [
        ("categorical", CALLS),
        ("multilabel", CALLS),
        ("publications", CALLS),
        ("interactions", LINKS),
        ("coexpression", LINKS),
        ("membership", ROWS.filter(domain="PF1")),
        ("grade", ROWS.rename({"domain": "grade"})),
        ("score", synthetic.chances().select("id", score="nucleus")),
        ("probabilities", synthetic.chances()),
        ("profile", synthetic.profile()),
    ],
)
def test_a_copy_of_a_built_in_template_gives_the_same_result(own, kind, rows):
    copy = own((ROOT / "sql" / "features" / f"{kind}.sql").read_text(), rows)
    expected = posterior(located(tool={"kind": kind, "file": rows}), "naive")
    assert np.ptp(expected, axis=0).min() > 0.01
    np.testing.assert_allclose(posterior(located(tool=copy), "naive"), expected, atol=1e-9)


def test_a_kind_that_reads_the_gold_standard_sees_no_held_out_label(own):
    text = DOMAINS.replace("domain as feature", "gold.categories as feature") + "join {{ gold }} as gold using (entity)"
    with pysuba.open(located(cheat=own(text, absent="ignore"))) as study:
        assert study.evaluate(folds=3).summary.pl()["accuracy"].max() < 0.5


@pytest.mark.parametrize(
    ("right", "wrong", "line", "problem"),
    [
        ("   roles: id, domain\n", "", 1, "declares no roles"),
        ("id, domain", "domain, id", 2, "must start with id"),
        ("bernoulli", "bernouli", 3, 'no family "bernouli"'),
        ("{{ evidence }}", "{{ evidense }}", 5, "evidense"),
        ("{{ evidence }}", "{{ evidence }", 5, "unexpected"),
        ("domain as", "domian as", 4, "domian"),
        ("select distinct", "selct distinct", 4, "selct|distinct"),
        ("as evidence\n", "as evidence\nwhere nothing(domain)\n", 6, "nothing"),
        ("as evidence\n", "as evidence\nwhere domain = = 1\n", 6, "syntax"),
        ("as evidence\n", "as evidence\njoin elsewhere using (entity)\n", 6, "elsewhere"),
        (", 1 as value", "", 4, "lacks value"),
        ("1 as value", "domain as value", 4, "PF"),
        (
            "select distinct",
            "{% macro left_out() %}\nwhen domian = 1 then 'x'\n{% endmacro %}\nselect distinct",
            5,
            "domian",
        ),
    ],
)
def test_a_mistake_gets_its_file_and_line(own, right, wrong, line, problem):
    with pytest.raises(pysuba.PysubaError, match=rf"(?s)domains\.sql, line {line}: .*(?:{problem})"):
        posterior(located(pfam=own(DOMAINS.replace(right, wrong))), "naive")


def test_a_value_that_the_family_cannot_have_names_the_file(own):
    with pytest.raises(pysuba.PysubaError, match=r"the value 7 .* declare another family in .*domains\.sql"):
        posterior(located(pfam=own(DOMAINS.replace("1 as value", "7 as value"))), "naive")
