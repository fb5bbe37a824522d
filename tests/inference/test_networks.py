"""Topology, scores on any scale and folds of whole complexes, on a synthetic network of overlapping complexes."""

import igraph
import networkx
import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.metrics import log_loss, roc_auc_score

import pysuba
from pysuba.errors import PysubaError
from pysuba.evidence import derived
from tests.complexes import chained, model_of


def probabilities(model, **options):
    with pysuba.open(model) as study:
        return study.run(**options).calls.df().set_index(["a", "b"]).probability


EDGES, GOLD = chained()
OTHER = chained(seed=1)[0][["a", "b"]]
TWO_SOURCES = model_of(EDGES, GOLD, sources={"other": {"kind": "membership", "file": OTHER}})


@pytest.fixture(scope="module")
def plain():
    return probabilities(model_of(EDGES, GOLD))


@pytest.fixture(scope="module")
def study():
    with pysuba.open(TWO_SOURCES) as study:
        yield study


def shared_partners(study):
    study.latest()
    rows = study.db.rows(
        "select a.id, b.id, feature, value from pysuba.derived_features "
        "join pysuba.proteins as a on a.protein = entity >> 32 "
        "join pysuba.proteins as b on b.protein = entity & 4294967295 where feature similar to '(shared|fewer|more).*'"
    )
    return {(frozenset(pair), feature): value for *pair, feature, value in rows}


def test_shared_partners_are_those_that_networkx_counts(study):
    graphs = {
        f" in {name}": networkx.Graph(rows[["a", "b"]].values.tolist())
        for name, rows in (("screen", EDGES), ("other", OTHER))
    }
    graphs[""], expected = networkx.compose_all(graphs.values()), {}
    for suffix, graph in graphs.items():
        for a, b in zip(EDGES.a, EDGES.b, strict=True):
            if a in graph and b in graph and (shared := len(set(networkx.common_neighbors(graph, a, b)))):
                fewer, more = sorted(len(set(graph[one]) - {a, b}) for one in (a, b))
                counts = {"shared": shared, "fewer": fewer, "more": more}
                expected |= {(frozenset((a, b)), name + suffix): count for name, count in counts.items()}
    assert shared_partners(study) == expected


def test_a_dense_network_is_estimated_alike_in_any_order(monkeypatch, study):
    exact = pd.Series(shared_partners(study))
    monkeypatch.setattr(derived, "MOST_PATHS", 8 * len(EDGES))
    estimates = []
    for threads, edges in ((1, EDGES), (2, pd.concat([EDGES, EDGES[:99]]).sample(frac=1, random_state=0))):
        sources = {"other": TWO_SOURCES["sources"]["other"]}
        with pysuba.open(model_of(edges, GOLD, sources=sources), threads=threads) as bounded:
            estimates.append(shared_partners(bounded))
            assert any(step.evidence.startswith("about ") for step in bounded.explain("P0", "P1").steps)
    assert estimates[0] == estimates[1]
    counts = [key for key in exact.index if key[1] == "shared"]
    assert 0.7 < np.corrcoef([(exact[key], estimates[0].get(key, 0)) for key in counts], rowvar=False)[0, 1] < 1


def test_topology_is_a_step_of_its_own_that_helps(study):
    assert {"topology", "hubs"} < {step.source for step in study.explain("P0", "P1").steps}
    with pysuba.open(TWO_SOURCES | {"topology": False}) as without:
        assert "topology" not in {step.source for step in without.explain("P0", "P1").steps}
        losses = [each.evaluate(3, split="random").summary.df().log_loss[0] for each in (study, without)]
    assert losses[0] < 0.8 * losses[1]


def test_a_source_may_be_called_topology(plain):
    model = model_of(EDGES, GOLD)
    np.testing.assert_allclose(probabilities(model | {"sources": {"topology": model["sources"]["screen"]}}), plain)


@pytest.mark.parametrize("transform", [lambda s: 10 ** (-3 - 200 * s), lambda s: np.exp(60 * s), lambda s: 3 - 7 * s])
def test_a_scores_scale_changes_nothing_and_saved_weights_carry_it(transform, plain, tmp_path):
    """Each pair of the first fifty is listed again, with a worse score."""
    edges = pd.concat([EDGES, EDGES[:50].assign(score=EDGES.score[:50] / 2)])
    model = model_of(edges.assign(score=transform(edges.score)), GOLD)
    np.testing.assert_allclose(probabilities(model, save=tmp_path / "weights.json"), plain, atol=1e-9)
    del model["gold"]
    np.testing.assert_allclose(probabilities(model, weights=tmp_path / "weights.json"), plain, atol=1e-9)


def test_a_score_beyond_training_counts_as_the_most_extreme_one_in_it():
    edges = EDGES.assign(score=(EDGES.score * 20).round())
    highest = edges.score[edges.a.isin(GOLD.id) & edges.b.isin(GOLD.id)].max()
    edges = pd.concat([edges, pd.DataFrame({"a": list("UVW"), "b": list("XYZ"), "score": [highest, 357, np.inf]})])
    assert probabilities(model_of(edges, GOLD)).loc[list("UVW")].nunique() == 1


@pytest.mark.parametrize(
    ("column", "keys", "kept"),
    [
        ("score", {}, 0.9),
        ("score", {"best": "lowest"}, 0.1),
        ("FDR", {}, 0.1),
        ("pValue", {}, 0.1),
        ("-log10 p-value", {}, 0.9),
    ],
)
def test_without_labels_best_or_the_columns_name_picks_among_repeats(column, keys, kept):
    rows = pd.DataFrame({"a": ["A", "B"], "b": ["B", "A"], column: [0.1, 0.9]})
    screen = {"columns": {"score": column}, "beta": {"positive": [2, 1], "negative": [1, 2]}, **keys}
    model = {key: value for key, value in model_of(rows, None, screen=screen, prior=0.5).items() if key != "gold"}
    assert probabilities(model).item() == pytest.approx(kept)


def test_naive_stops_only_where_clipping_would_flatten_most_of_a_score():
    p_values = model_of(EDGES.assign(score=10 ** (-3 - 20 * EDGES.score)), GOLD)
    with pytest.raises(PysubaError, match=r'(?s)source "screen" has 100% of its scores within.*calibrated'):
        probabilities(p_values, method="naive")
    mostly_zero = EDGES.assign(score=EDGES.score.where(EDGES.score > 0.7, 0))
    assert probabilities(model_of(mostly_zero, GOLD), method="naive").nunique() > 100
    with pysuba.open(p_values) as study:
        evaluation = study.evaluate(3)
        held = evaluation.predictions.df().merge(EDGES)
        alone = evaluation.summary.df().set_index("model").auroc["screen"]
    assert alone >= roc_auc_score(held.gold == "positive", held.score) - 1e-12


def test_weights_are_refitted_for_a_list_too_short_to_have_a_shape(study, tmp_path):
    study.run(save=tmp_path / "weights.json")
    lone = pd.DataFrame({"a": list("ABC"), "b": list("XYZ"), "score": [0.2, 0.5, 0.9]})
    with pysuba.open({"task": "interaction", "sources": {"screen": {"kind": "score", "file": lone}}}) as short:
        result = short.run(weights=tmp_path / "weights.json")
        assert result.calls.df().probability.is_monotonic_increasing
        assert {step.source: step.log_odds for step in short.explain("C", "Z").steps}.get("topology", 0) == 0


@pytest.mark.parametrize("given", ["as gold", "as groups"])
@pytest.mark.parametrize("seed", [0, 1])
def test_folds_are_balanced_and_no_complex_touches_two(given, seed):
    together = GOLD.merge(GOLD, on="complex").set_axis(["a", "complex", "b"], axis=1).merge(EDGES)[["a", "b"]]
    gold, groups = (GOLD, None) if given == "as gold" else (together, GOLD)
    with pysuba.open(model_of(EDGES, gold)) as study:
        evaluation = study.evaluate(4, seed=seed, groups=groups)
        folds, labelled = evaluation.folds.df(), len(study.sql("from gold").df())
        called = evaluation.thresholds.df().set_index("threshold").loc[0]
        prior = study.run().prior["positive"]
    ends = folds.melt("fold", ["a", "b"], value_name="id").merge(GOLD)
    assert ends.groupby("complex").fold.nunique().max() == 1
    assert folds.fold.value_counts().max() < 1.5 * folds.fold.value_counts().min()
    assert f"{labelled - len(folds):,} join two folds" in " ".join(evaluation.verdict)
    assert 1 - called.error_rate == pytest.approx(prior)  # Error rates are at the mix of all the labels.


def test_random_folds_test_every_label_and_serve_where_complexes_are_few(study):
    evaluation = study.evaluate(2, split="random")
    assert (evaluation.split, len(evaluation.folds.df())) == ("random", len(study.sql("from gold").df()))
    with pysuba.open(model_of(EDGES, GOLD[:18])) as few:
        assert "too few to fill 5 folds" in " ".join(few.evaluate().verdict)


def test_a_giant_does_not_rule_the_fit_but_counts_in_the_prior():
    """Most positives are the giant's, and its scores run the wrong way."""
    edges, gold = chained(giant=60)
    giant = gold.id[gold.complex == "giant"]
    inside = edges.a.isin(giant) & edges.b.isin(giant)
    edges.loc[inside, "score"] = expit(np.random.default_rng(0).normal(-1, 1, inside.sum()))
    with pysuba.open(model_of(edges, gold, topology=False)) as study:
        result, labels = study.run(), study.sql("from gold").df()
        assert result.prior["positive"] == pytest.approx((labels.categories == "positive").mean())
        evaluation = study.evaluate(2, split="random")
        held, row = evaluation.predictions.df(), evaluation.without_giants.df().iloc[0]
    small = held[~held.a.isin(giant) & ~held.b.isin(giant)]
    assert row.auroc == pytest.approx(roc_auc_score(small.gold == "positive", small.positive))
    assert row.auroc > 0.6


def test_a_second_gold_standard_judges_the_run_on_what_is_new():
    first = GOLD[:120]
    with pysuba.open(model_of(EDGES, first)) as study:
        calls = study.run().calls.df()
        evaluation = study.evaluate(test=GOLD)
        held, row = evaluation.predictions.df().merge(calls), evaluation.summary.df().iloc[0]
        with pytest.raises(PysubaError, match="none is left to test"):
            study.evaluate(test=first)
    is_new = calls.a.isin(GOLD.id) & calls.b.isin(GOLD.id) & ~(calls.a.isin(first.id) & calls.b.isin(first.id))
    assert len(held) == is_new.sum()
    assert row.log_loss == pytest.approx(log_loss(held.gold == "positive", held.probability))


def test_graphml_has_steps_that_add_up_to_each_probability(study, tmp_path):
    result = study.run(output=tmp_path / "out.graphml")
    calls, graph = result.calls.df(), networkx.read_graphml(tmp_path / "out.graphml")
    edges = pd.DataFrame([graph[a][b] for a, b in zip(calls.a, calls.b, strict=True)])
    np.testing.assert_array_equal(edges.pop("probability"), calls.probability)
    np.testing.assert_allclose(expit(edges.sum(axis=1)), calls.probability)
    for step in study.explain("P0", "P1").steps:
        assert graph["P0"]["P1"][step.source] == pytest.approx(step.log_odds)
    assert igraph.Graph.Read_GraphML(str(tmp_path / "out.graphml")).es["topology"] == edges.topology.tolist()
    study.run()
    with pytest.raises(PysubaError, match="read again"):
        result.write(tmp_path / "stale.graphml")
