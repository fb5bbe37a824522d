"""Each chart's numbers, against counts made here from the raw input."""

from collections import Counter

import numpy as np
import pytest

import pysuba
from pysuba.report.charts import Charts, calls, performance, scores, sources
from pysuba.report.drawing.marks import Boxes, Text
from tests.report.synthetic import read

CATEGORIES = ["cytosol", "mitochondrion", "nucleus", "peroxisome", "plastid", "secretory"]


def category(location):
    return location.replace("golgi", "secretory")


def marks(panel, sort):
    return [mark for mark in panel.marks if isinstance(mark, sort)]


@pytest.fixture(scope="module")
def findings(proteins):
    return Charts(proteins, folds=2).findings


@pytest.fixture(scope="module")
def gold(protein_model):
    return {id: category(location) for id, location in read(protein_model["gold"])}


@pytest.mark.parametrize(("source", "unit"), [("signal", "are labelled proteins"), ("gfp", "are reports")])
def test_a_sankey_diagram_counts_the_rows_in_its_stated_unit(findings, protein_model, gold, source, unit):
    labelled = {tuple(row) for row in read(protein_model["sources"][source]) if row[0] in gold}
    said, known = Counter(category(row[1]) for row in labelled), Counter(gold[row[0]] for row in labelled)
    chart = sources.sankey(findings, source)
    [panel] = chart.panels
    assert [name for _, name in panel.y.names] == [f"{name} ({said[name]})" for name in CATEGORIES]
    assert [name for _, name in panel.right_names] == [f"{name} ({known[name]})" for name in CATEGORIES]
    assert source in chart.title
    assert unit in chart.subtitle


@pytest.mark.parametrize(("source", "outcomes", "unit"), [("signal", 7, "shares"), ("gfp", 0, "rates, in reports")])
def test_a_heat_map_holds_smoothed_counts_and_says_so(findings, protein_model, gold, source, outcomes, unit):
    labelled = {tuple(row) for row in read(protein_model["sources"][source]) if row[0] in gold}
    counts, sizes = Counter((gold[row[0]], category(row[1])) for row in labelled), Counter(gold.values())
    chart = sources.frequencies(findings, source)
    [panel] = chart.panels
    assert [text.text for text in marks(panel, Text)] == [
        f"{(counts[known, said] + 1) / (sizes[known] + outcomes):.2f}"
        for known in CATEGORIES
        for _, said in panel.x.names
    ]
    assert f"smoothed {unit}" in chart.subtitle


def test_the_confusion_matrix_holds_each_labelled_protein_once(findings, gold):
    counts = [int(text.text) for text in marks(performance.confusion(findings).panels[0], Text)]
    assert dict(zip(CATEGORIES, np.reshape(counts, (6, 6)).sum(axis=1), strict=True)) == Counter(gold.values())


def test_the_summary_charts_count_the_calls(proteins, findings):
    rows = proteins.sql("select call, probability from calls where call is not null").fetchall()
    called = Counter(name for call, _ in rows for name in call.split(","))
    [bars] = marks(calls.compartments(findings).panels[0], Boxes)
    assert bars.width == [called[name] for name in CATEGORIES]
    [bars] = marks(calls.histogram(findings).panels[0], Boxes)
    assert list(bars.height) == list(np.histogram([chance for _, chance in rows], 20, (0, 1))[0])


@pytest.mark.parametrize("method", ["calibrated", "naive"])
def test_a_score_histogram_counts_each_labelled_pair_once(pair_model, method):
    score = {(a, b): float(value) for a, b, value in read(pair_model["sources"]["screen"])}
    by_label = [[score[a, b] for a, b, label in read(pair_model["gold"]) if label == wanted] for wanted in "10"]
    with pysuba.open(pair_model, threads=1) as study:
        panels = scores.histograms(Charts(study, method).findings, "screen").panels
    for panel, values in zip(panels, by_label, strict=True):
        [bars] = marks(panel, Boxes)
        expected, edges = np.histogram(values, 40, (panel.x.start, panel.x.end))
        assert list(bars.x) == pytest.approx(edges[:-1] if method == "calibrated" else edges[:-1][expected > 0])
        heights = np.array(bars.height)[np.array(bars.height) > 0]
        assert len(values) * heights / heights.sum() == pytest.approx(expected[expected > 0])
        assert f"(n = {len(values)})" in panel.headings[0]
