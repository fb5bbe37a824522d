"""Cross-validation: its folds, its measures against scikit-learn's, and that no label leaks."""

import numpy as np
import pyarrow as pa
import pytest
from sklearn import metrics

import pysuba
from pysuba import PysubaError
from pysuba.evidence.features import GOLD
from pysuba.inference.evaluation import folds as folding
from tests.worlds import DEMO, PLACES, SIX, edges, proteome, table


def evaluate(model, **options):
    with pysuba.open(model) as study:
        evaluation = study.evaluate(**options)
        return {name: rows.df() for name, rows in evaluation.tables.items()} | {"verdict": evaluation.verdict}


@pytest.fixture(scope="module")
def evaluated():
    model, _ = proteome(echo=0.8)
    model["sources"]["copy"] = model["sources"]["tool0"]
    return evaluate(model, ablate=True)


def test_the_summary_agrees_with_scikit_learn(evaluated):
    summary, held = evaluated["summary"].set_index("model"), evaluated["predictions"]
    assert list(summary.index) == [
        "calibrated",
        "naive",
        "vote",
        "copy",
        "papers",
        "ppi",
        "tool0",
        "tool1",
        "tool2",
        "tool3",
    ]
    top, row = held[SIX].idxmax(axis=1), summary.loc["calibrated"]
    assert row.accuracy == pytest.approx(metrics.accuracy_score(held.gold, top))
    assert row.log_loss == pytest.approx(metrics.log_loss(held.gold, held[SIX]))
    assert row.mcc == pytest.approx(
        np.mean([metrics.matthews_corrcoef(held.gold == name, top == name) for name in SIX])
    )
    gaps = (held[SIX].max(axis=1) - (top == held.gold)).groupby((held[SIX].max(axis=1) * 10).astype(int)).sum()
    assert row.calibration_error == pytest.approx(gaps.abs().sum() / len(held))
    assert row.accuracy_high - row.accuracy == pytest.approx(
        1.96 * np.sqrt(row.accuracy * (1 - row.accuracy) / 400), rel=0.15
    )
    np.testing.assert_array_equal(evaluated["confusion"].entries, metrics.confusion_matrix(held.gold, top).ravel())


def test_redundant_and_needed_sources_are_named(evaluated):
    redundancy, ablation = (evaluated[name].set_index("source") for name in ("redundancy", "ablation"))
    assert list(redundancy.loc["copy"]) == ["tool0", pytest.approx(1), True]
    assert not redundancy.redundant["papers"]
    assert (ablation.needed["papers"], ablation.needed["copy"]) == (True, False)
    assert "consensus beats its best input" in evaluated["verdict"][0]


def test_pairs_are_ranked_as_scikit_learn_ranks_them():
    model, *_ = edges(size=600)
    del model["sources"]["screen"]  # leaves heavy ties, and one source that no consensus can beat
    result = evaluate(model)
    held, row = result["predictions"], result["summary"].iloc[0]
    assert row.auroc == pytest.approx(metrics.roc_auc_score(held.gold == "positive", held.positive))
    assert row.average_precision == pytest.approx(
        metrics.average_precision_score(held.gold == "positive", held.positive)
    )
    assert "does not beat its best input" in result["verdict"][0]


def test_folds_are_seeded_and_stratified(evaluated):
    sizes = evaluated["predictions"].groupby(["gold", "fold"]).size().unstack()
    assert (sizes.max(axis=1) - sizes.min(axis=1)).max() <= 1
    model, _ = proteome(echo=0.8)
    assert evaluate(model)["folds"].equals(evaluated["folds"])
    assert not evaluate(model, seed=1)["folds"].equals(evaluated["folds"])


def test_isoforms_and_overlapping_groups_stay_together():
    rows = table("id location", *((f"G{gene}.{isoform}", PLACES[gene % 6]) for gene in range(60) for isoform in (1, 2)))
    tool = {"kind": "categorical", "file": rows.to_pandas(), "independent": True}
    model = {"task": "location", "gold": rows, "sources": {"tool": tool}}
    groups = table("id group", ("g0.1", "x"), ("G6", "x"), ("G6", "y"), ("G12", "y"), ("G18", "y"))
    for folds in (evaluate(model, groups=groups)["folds"], evaluate(model | {"groups": groups})["folds"]):
        by_gene = folds.groupby(folds.id.str.split(".").str[0]).fold
        assert by_gene.nunique().max() == 1
        assert by_gene.first()[["G0", "G6", "G12", "G18"]].nunique() == 1
    with pytest.raises(PysubaError, match=r"too few groups .* to fill 61 folds"):
        evaluate(model, folds=61)


def test_evaluating_leaves_the_evidence_as_it_was():
    with pysuba.open(DEMO / "interaction/model.toml") as study:
        study.evaluate(2, groups=DEMO / "interaction/complexes.tsv")
        study.evaluate(2)
        assert study.sql("select count(*) - count(distinct features) from features").fetchall() == [(0,)]


def leaked(model):
    """How far fold 1's predictions move when its own labels change, with the folds held as they were."""
    with pysuba.open(model) as study:
        before = study.evaluate().predictions.df().query("fold == 1")
        study.sql("create table dealt_before as from pysuba.fold_of")
        study.sql("update dealt_before set categories = 4, mask = 128 where fold = 0")
        study.sql(
            "update pysuba.labels set categories = 4, mask = 128 "
            "where entity in (select entity from dealt_before where fold = 0)"
        )
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(
                "pysuba.inference.evaluation.folds.in_folds",
                lambda db, name, *_: (db.create(name, "from dealt_before"), False),
            )
            after = study.evaluate().predictions.df().query("fold == 1")
    return np.abs(before[SIX] - after[SIX]).max().max()


def test_held_out_labels_reach_neither_the_fit_nor_the_neighbour_tallies(monkeypatch):
    model, _ = proteome()
    assert leaked(model) == 0
    honest = folding.features_of
    monkeypatch.setattr(folding, "features_of", lambda *arguments: honest(*arguments[:-1], GOLD))  # sees every label
    assert leaked(model) > 0.01


def test_a_sources_own_gold_cannot_show_held_out_labels():
    model, real, *_ = edges(size=300)
    screen = model["sources"]["screen"]
    flipped = evaluate(model)["folds"].sort_values("a").fold.to_numpy() == 1

    def predictions(labels):
        own = screen | {"gold": model["universe"].append_column("label", pa.array(labels))}
        return evaluate(model | {"sources": {"screen": own}})["predictions"].query("fold == 1").positive

    assert predictions(real).equals(predictions(real ^ flipped))


def test_the_real_data_meets_its_targets(shared):
    summary = evaluate(shared / "arabidopsis/model.toml")["summary"].set_index("model")
    assert summary.log_loss["calibrated"] <= 0.54 * summary.log_loss["naive"]
    assert summary.accuracy["calibrated"] >= summary.accuracy["naive"] + 0.035
    assert summary.calibration_error["calibrated"] <= 0.03


def test_a_second_gold_standard_of_locations_judges_the_runs_own_probabilities():
    rows = table("id location", *((f"G{gene}", PLACES[gene % 6]) for gene in range(90)))
    calls = table("id location", *((f"G{gene}", PLACES[(gene + (gene % 5 == 0)) % 6]) for gene in range(90)))
    with pysuba.open(
        {"task": "location", "gold": rows[:60], "sources": {"tool": {"kind": "categorical", "file": calls}}}
    ) as study:
        run, evaluation = study.run().calls.df(), study.evaluate(test=rows)
        held = evaluation.predictions.df().set_index("id")
        assert evaluation.summary.df().accuracy[0] == pytest.approx(24 / 30)
        with pytest.raises(PysubaError, match="unknown locations: nowhere land"):
            study.evaluate(test=table("id location", ("G80", "nowhere land"), ("G81", "nucleus")))
    assert set(held.index) == {f"G{gene}" for gene in range(60, 90)}
    np.testing.assert_allclose(held[SIX], run.set_index("id").loc[held.index, SIX])


def test_a_second_gold_standard_passes_over_proteins_with_no_location():
    rows = [(f"G{gene}", PLACES[gene % 6]) for gene in range(90)]
    calls = table("id location", *((f"G{gene}", PLACES[(gene + (gene % 5 == 0)) % 6]) for gene in range(90)))
    gold = {"file": table("id location", *rows[:60]), "names": {"pending": ""}}
    second = table("id location", *rows[60:87], ("G87", "unknown"), ("G88", "pending"), ("G89", "unclear, nucleus"))
    model = {"task": "location", "gold": gold, "sources": {"tool": {"kind": "categorical", "file": calls}}}
    with pysuba.open(model) as study:
        held = study.evaluate(test=second, method="naive").predictions.df().set_index("id")
    assert set(held.index) == {f"G{gene}" for gene in (*range(60, 87), 89)}
    assert held.gold["G89"] == "nucleus"
