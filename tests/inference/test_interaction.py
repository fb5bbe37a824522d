"""The naive interaction model, against hand-worked sums and scipy."""

import networkx
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy import stats
from scipy.optimize import root
from scipy.special import digamma, expit, logit, polygamma

import pysuba
from pysuba import PysubaError
from pysuba.inference.families import beta as score
from tests.worlds import DEMO, edges, network, only, run, source, table

FIXED = {"positive": [3, 1.5], "negative": [1, 2]}


def parameters(model, name="screen"):
    with pysuba.open(model | {"method": "naive"}) as study:
        return study.query("frequencies", source=name).df().set_index("category")


def labels(model):
    with pysuba.open(model) as study:
        return {a + b: label for a, b, label in study.sql("select a, b, categories from gold").fetchall()}


def scipy_beta(scores):
    return stats.beta.fit(np.clip(scores, 0.001, 0.999), floc=0, fscale=1)[:2]


def test_pairs_are_unordered_and_spelled_as_in_the_universe():
    assert set(run(network()).index) == {
        ("A", "B"),
        ("C", "A"),
        ("D", "E"),
        ("A", "D"),
        ("B", "E"),
        ("A", "F"),
        ("C", "C"),
    }


def test_the_three_forms_of_gold():
    assert labels(network()) == {
        "AB": "positive",
        "CA": "positive",
        "DE": "positive",
        "AD": "negative",
        "BE": "negative",
    }
    listed = labels(network(gold=table("a b", ("b", "a"), ("A", "C"), ("Y", "Z"))))
    assert {pair for pair, label in listed.items() if label == "positive"} == {"AB", "CA"}
    assert len(listed) == 7
    rows = [("B", "A", "yes"), ("A", "D", "0"), ("D", "E", "1"), ("E", "D", "0"), ("A", "F", "")]
    assert labels(network(gold=table("a b label", *rows))) == {"AB": "positive", "AD": "negative"}


def test_a_column_of_labels_is_never_taken_for_a_list():
    gold = table("source target interacts method", ("A", "B", True, "y2h"), ("A", "D", False, "y2h"))
    assert labels(network(gold=gold)) == {"AB": "positive", "AD": "negative"}


def test_a_complexs_members_may_share_a_cell():
    assert labels(network(gold=table("complex id", ("x", "A;B; C"), ("y", "D,E")))) == labels(network())


def test_a_complex_is_the_same_however_its_name_is_spaced():
    rows = ("big one", "A"), ("Big\u00a0one", "B"), (" big \t one", "C"), ("bigone", "D"), ("bigone", "E")
    assert labels(network(gold=table("complex id", *rows))) == labels(network())


def test_complexes_that_were_taken_for_pairs_get_advice(tmp_path):
    (tmp_path / "gold.tsv").write_text("A\tbig one\nB\tbig one\nC\tbig one\nD\tsmall one\nE\tsmall one\n")
    gold = {"file": tmp_path / "gold.tsv", "header": False}
    assert labels(network(gold=gold)) == labels(network())
    gold["file"].write_text("A\tX1\nB\tX2\nD\tX3\n")  # Nothing shows these to be complexes.
    with pytest.raises(PysubaError, match=r"columns = \{ id = 1, complex = 2 \}"):
        run(network(gold=gold))


def test_positives_picked_by_a_sources_own_score_are_circular():
    screen = network()["sources"]["screen"]
    with pytest.raises(PysubaError, match="circular"):
        run(network(gold={"file": screen["file"], "where": "score > 0.65"}, sources={"screen": screen}))


def test_rows_come_in_order_of_id_and_an_abc_holds_those_past_the_threshold(tmp_path):
    with pysuba.open(only("known", network())) as study:
        calls = study.run(threshold=0.6, output=tmp_path / "calls.abc").calls.fetchall()
    assert [a + b for a, b, *_ in calls] == ["AB", "CA", "AD", "AF", "BE", "CC", "DE"]
    assert sorted(networkx.read_weighted_edgelist(tmp_path / "calls.abc").edges) == [("A", "B"), ("A", "D"), ("D", "E")]


def test_membership_by_hand():
    calls = run(only("known", network())).probability  # listed: 2 of 3 positives, 1 of 2 negatives
    assert calls["A", "B"] == pytest.approx(3 * 3 / 5 / (3 * 3 / 5 + 2 * 2 / 4))
    assert calls["A", "F"] == pytest.approx(3 * 2 / 5 / (3 * 2 / 5 + 2 * 2 / 4))


def test_a_catalogue_of_complexes_can_be_a_source():
    catalogue = source("membership", "id complex", *zip("ABFC", "zzzw", strict=True), tpr=0.9, fpr=0.1, absent="ignore")
    calls = run(network(prior=0.5, sources={"other": catalogue})).probability
    assert dict(calls[calls > 0.6]) == pytest.approx({("A", "B"): 0.9, ("A", "F"): 0.9})


@pytest.mark.parametrize("shapes", [((5, 2), (2, 4)), ((0.3, 0.2), (0.1, 3)), ((400, 300), (1, 1))])
def test_betas_and_posteriors_equal_scipys(shapes):
    model, real, scores, listed = edges(positive=shapes[0], negative=shapes[1])
    model["sources"]["screen"]["regularisation"] = 0
    fits = [scipy_beta(scores[real]), scipy_beta(scores[~real])]
    np.testing.assert_allclose(parameters(model)[["alpha", "beta"]], fits, rtol=1e-6)

    def joint(rows, fit):
        rate, presence = (listed[rows].sum() + 1) / (rows.sum() + 2), (rows.sum() + 1) / (rows.sum() + 2)
        return (
            np.log(rows.mean() * presence)
            + stats.bernoulli.logpmf(listed, rate)
            + stats.beta.logpdf(np.clip(scores, 0.001, 0.999), *fit)
        )

    np.testing.assert_allclose(run(model).probability, expit(joint(real, fits[0]) - joint(~real, fits[1])), atol=1e-7)


def test_digamma_and_its_slope_equal_scipys():
    x = np.geomspace(1e-4, 1e6, 500)
    np.testing.assert_allclose(score.digamma(x), [digamma(x), polygamma(1, x)], rtol=1e-13, atol=1e-14)


def scored_twice(folder, copied, **filters):
    """An edge list with repeated pairs and two columns of scores, read from itself or from copies."""
    rng = np.random.default_rng(3)
    a, b = rng.zipf(1.3, (2, 4000)) % 90
    real = a % 3 == b % 3
    first, second = (np.where(rng.random(4000) < 0.8, rng.beta(2 + real, 3), np.nan) for _ in "12")
    rows = pd.DataFrame({"a": a, "b": b, "first": first, "second": second, "run": rng.integers(4, size=4000)})
    files = {name: folder / f"{name if copied else 'edges'}.csv" for name in ("edges", "first", "second")}
    for file in files.values():
        rows.to_csv(file, index=False)
    sources = {name: {"kind": "score", "file": files[name], "columns": {"score": name}} for name in ("first", "second")}
    return {
        "task": "interaction",
        "universe": {"file": files["edges"], **filters},
        "gold": pa.table({"a": a[:900], "b": b[:900], "label": real[:900]}),
        "sources": {name: keys | filters for name, keys in sources.items()},
    }


@pytest.mark.parametrize("method", ["naive", "calibrated"])
@pytest.mark.parametrize("filters", [{}, {"where": "run > 0"}])
def test_an_edge_lists_own_scores_count_as_they_would_in_other_files(tmp_path, method, filters):
    def results(copied):
        with pysuba.open(scored_twice(tmp_path, copied, **filters)) as study:
            calls = study.run(method).calls.df()
            assert study.explain(calls.a[0], calls.b[0]).probability == pytest.approx(calls.probability[0])
            return calls, *(study.sql(f"from {name} order by all").df() for name in ("summary", "features", "counts"))

    for own, copy in zip(results(copied=False), results(copied=True), strict=True):
        pd.testing.assert_frame_equal(own, copy)


def test_an_edge_lists_own_score_outside_its_range_names_the_source(tmp_path):
    model = scored_twice(tmp_path, copied=False)
    model["sources"]["second"]["range"] = [0, 0.5]
    with pytest.raises(PysubaError, match=r'source "second" has the score .* outside its range'):
        run(model)


def test_a_study_runs_again_by_either_method(tmp_path):
    model = scored_twice(tmp_path, copied=False)
    with pysuba.open(model) as study:
        results = [(method, study.run(method)) for method in ("calibrated", "naive", "calibrated")]
        for method, result in results:
            pd.testing.assert_frame_equal(result.calls.df().set_index(["a", "b"]).sort_index(), run(model, method))


def test_a_study_runs_with_weights_that_know_only_some_sources(tmp_path):
    model = scored_twice(tmp_path, copied=False)
    model["sources"]["apart"] = {"kind": "membership", "file": model["gold"][:300].select(["a", "b"])}
    expected = run(only("first", model), save=tmp_path / "first.json")
    with pysuba.open(model) as study:
        for _ in range(2):
            study.run()
            calls = study.run(weights=tmp_path / "first.json").calls.df()
            pd.testing.assert_frame_equal(calls.set_index(["a", "b"]).sort_index(), expected)


def test_known_parameters_are_recovered():
    model, *_ = edges(size=60_000)
    np.testing.assert_allclose(parameters(model)[["alpha", "beta"]], [(5, 2), (2, 4)], rtol=0.03)
    np.testing.assert_allclose(parameters(model, "known").listed, [0.7, 0.1], atol=0.01)


def test_regularisation_adds_draws_from_the_classes_pooled():
    model, real, scores, _ = edges(size=40)
    model["sources"]["screen"]["regularisation"] = 40
    np.testing.assert_allclose(
        parameters(model).loc["positive", ["alpha", "beta"]], scipy_beta([*scores[real], *scores]), rtol=1e-6
    )


@pytest.mark.parametrize("regularisation", [0, 10])
@pytest.mark.parametrize(
    "scores",
    [
        [0, 1, 1, 0, 0, 1],
        [0.5] * 6,
        [1] * 6,
        [0.9, 0.9, 0.9, 0.1, 0.1, 0.5],
        [0.9, None, None, 0.1, None, 0.5],
        [0.9, 0.8, None, None, None, 0.5],
    ],
)
def test_awkward_scores_still_fit(scores, regularisation):
    rows = zip("ACDABA", "BAEDEF", scores, strict=True)
    calls = run(
        network(sources={"screen": source("score", "a b score", *rows, regularisation=regularisation, absent="ignore")})
    )
    assert calls.probability.between(0, 1).all()
    if len(set(scores)) == 1:
        np.testing.assert_allclose(calls.probability, 0.6, atol=1e-5)


def test_a_run_with_no_labels_scales_clips_and_keeps_the_highest_duplicate():
    rows = [("A", "B", 20), ("B", "A", 70), ("A", "C", 100), ("C", "C", 0)]
    sources = {"screen": source("score", "a b score", *rows, range=[0, 100], beta=FIXED)}
    calls = run({"task": "interaction", "prior": "1/600", "sources": sources}, method=None)
    ratio = stats.beta.logpdf([0.7, 0.999, 0.001], 3, 1.5) - stats.beta.logpdf([0.7, 0.999, 0.001], 1, 2)
    np.testing.assert_allclose(calls.probability, expit(logit(1 / 600) + ratio))


def test_a_source_is_fitted_on_all_its_rows_against_its_own_gold_or_samples():
    model, real, scores, _ = edges()
    screen = model["sources"]["screen"] | {"regularisation": 0}
    bare = {"task": "interaction", "prior": 0.5, "universe": model["universe"][:5]}
    samples = pa.table({"score": scores, "label": real.astype(int)})
    for key, rows in {"gold": model["universe"].filter(real), "samples": samples}.items():
        fitted = parameters(bare | {"sources": {"screen": screen | {key: rows}}})
        np.testing.assert_allclose(
            fitted[["alpha", "beta"]], [scipy_beta(scores[real]), scipy_beta(scores[~real])], rtol=1e-6
        )
        assert fitted.listed.isna().all()


@pytest.mark.parametrize("copy", [False, True])
def test_learning_a_source_from_itself_is_an_error(copy):
    known = network()["sources"]["known"]
    gold = pa.table(known["file"].to_pydict()) if copy else known["file"]
    with pytest.raises(PysubaError, match=r'source "known" .* circular'):
        run(network(gold=gold, sources={"known": known}))
    assert len(run(network(gold=gold, sources={"known": known | {"tpr": 0.9, "fpr": 0.1}}))) == 7


def test_the_notebooks_set_up_equals_a_direct_calculation(tmp_path):
    folder = DEMO / "interaction"
    universe = (
        pd.read_csv(folder / "edges.txt", sep="\t", names=["a", "b", "x"]).set_index(["a", "b"]).x.clip(0.001, 0.999)
    )
    samples = pd.read_csv(folder / "samples.tsv", sep="\t")
    links = pd.read_csv(folder / "string.links.txt.gz", sep=" ").query("protein1 < protein2")
    string = pd.Series(links.combined_score.to_numpy() / 1000, [links.protein1.str[2:], links.protein2.str[2:]])
    mitab = pd.read_csv(folder / "irefindex.mitab.txt.gz", sep="\t", header=None)
    known = set(zip(mitab[0].str[10:], mitab[1].str[10:], strict=True))

    def log_ratio(at, scores, real):
        def fit(own):
            logs = [(f(own).sum() + 10 * f(scores).mean()) / (len(own) + 10) for f in (np.log, lambda x: np.log(1 - x))]
            return root(lambda shape: digamma(shape) - digamma(shape.sum()) - logs, scipy_beta(own), tol=1e-13).x

        return np.nan_to_num(stats.beta.logpdf(at, *fit(scores[real])) - stats.beta.logpdf(at, *fit(scores[~real])))

    odds = logit(1 / 600) + np.log(9) * (1 + universe.index.isin(known))
    odds += log_ratio(universe, samples.score.clip(0.001, 0.999), samples.label == 1)
    odds += log_ratio(string.reindex(universe.index), string, string.index.isin(known))
    np.testing.assert_allclose(
        run(folder / "notebook.toml", method=None, output=tmp_path / "weights.abc").probability, expit(odds), atol=1e-8
    )
    graph = networkx.read_weighted_edgelist(tmp_path / "weights.abc")
    assert graph.edges[universe.index[0]]["weight"] == pytest.approx(expit(odds[0]))


def test_the_yeast_network(shared):
    with pysuba.open(shared / "yeast/model.toml") as study:
        assert len(study.run().calls.fetchall()) == 14_317
        assert dict(study.sql("select categories, count(*) from gold group by all").fetchall()) == {
            "positive": 2550,
            "negative": 2164,
        }


def test_string_and_its_aliases_serve_an_edge_list_of_gene_symbols(shared):
    folder = shared / "yeast"
    model = {
        "task": "interaction",
        "prior": 0.5,
        "universe": table("a b", ("TFC3", "TFC1"), ("TFC3", "COX1"), ("TAF1", "TAF7")),
        "aliases": {"file": folder / "4932.protein.aliases.v12.0.txt.gz"},
        "sources": {
            "string": {"kind": "score", "file": folder / "4932.protein.physical.links.v12.0.txt.gz", "beta": FIXED}
        },
    }
    calls = run(model).probability
    assert calls["TFC3", "TFC1"] > 0.9
    assert calls["TAF1", "TAF7"] > 0.9  # TAF1 is also an old synonym of another protein
    assert calls["TFC3", "COX1"] == 0.5
