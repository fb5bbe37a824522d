"""Charts from Python, and what a notebook shows."""

import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy import stats

import pysuba
from pysuba import PysubaError
from pysuba.report.charts import Charts
from pysuba.report.palette import colours
from tests.report.synthetic import location_model


def texts(chart):
    return [text.text for text in ElementTree.fromstring(chart._repr_svg_()).findall(".//{*}text")]


def test_a_chart_saves_in_each_format(proteins, tmp_path):
    chart = proteins.charts.cell("P004")
    for name, start in {"cell.svg": b"<?xml", "cell.png": b"\x89PNG", "cell.pdf": b"%PDF"}.items():
        chart.savefig(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    [vacuole] = chart.findobj(lambda mark: (mark.get_gid() or "").startswith("shade-5-3-"))
    assert vacuole.get_alpha() == proteins.explain("P004").probabilities["secretory"]


def test_the_waterfall_ends_at_the_posterior_odds(pairs):
    last, chance = pairs.charts.waterfall("A010", "B10").axes[0].patches[-1], pairs.explain("A010", "B10").probability
    assert last.get_x() + last.get_width() == pytest.approx(np.log(chance / (1 - chance)))


def test_the_comparison_plots_the_evaluation(pairs):
    axes = Charts(pairs, folds=2).comparison("log_loss").axes[0]
    losses = dict(pairs.evaluate(2).summary.select("model, log_loss").fetchall())
    plotted = dict(
        zip((tick.get_text() for tick in axes.get_yticklabels()), axes.collections[1].get_offsets()[:, 0], strict=True)
    )
    assert plotted["Naive Bayes"] == pytest.approx(losses["naive"])
    assert plotted["curated"] == pytest.approx(losses["curated"])


def test_betas_are_the_fitted_densities_over_unit_histograms(pairs):
    parameters = pairs.latest().weights.fit.parameters["screen"]
    for axes, *shape in zip(pairs.charts.scores("screen").axes, parameters["alpha"], parameters["beta"], strict=True):
        x, density = axes.lines[0].get_data()
        assert density == pytest.approx(stats.beta.pdf(x, *shape))
        assert sum(bar.get_width() * bar.get_height() for bar in axes.patches) == pytest.approx(1)


def test_the_sankey_counts_the_gold_standard(proteins):
    assert {"cytosol (27)", "secretory (26)"} <= set(texts(proteins.charts.sankey("signal")))


def test_charts_follow_the_latest_run_and_keep_names_as_text(tmp_path):
    name = "$\\x$\x01<b>"
    with pysuba.open(location_model(tmp_path, predictors=[name], papers=True)) as study:
        for method in ("naive", "calibrated"):
            study.run(method)
            heights = [bar.get_height() for bar in study.charts.histogram().axes[0].patches]
            assert heights == [row[2] for row in study.query("histogram").fetchall()]
        assert "$\\x$ <b>" in texts(study.charts.waterfall("P001"))
        shown = study.explain("P000")._repr_html_() + study.run("naive")._repr_html_() + study.evaluate(2)._repr_html_()
    assert shown.count("&lt;b&gt;") >= 3
    assert "<b>" not in shown
    assert "<i>" not in shown
    assert 'href="https://pubmed.ncbi.nlm.nih.gov/9000/"' in shown


@pytest.mark.parametrize(
    ("chart", "arguments", "message"),
    [
        ("cell", ["A010"], 'for task = "location"'),
        ("scores", ["curated"], "has no Betas"),
        ("sankey", ["scren"], 'Did you mean "screen"'),
        ("comparison", ["logloss"], 'Did you mean "log_loss"'),
    ],
)
def test_a_chart_that_does_not_apply_says_why(pairs, chart, arguments, message):
    with pytest.raises(PysubaError, match=message):
        getattr(pairs.charts, chart)(*arguments)


def test_a_compartment_keeps_its_colour_and_shares_it_with_no_other():
    custom = colours(["flagellum", "Plastid", "secretory", "endoplasmic reticulum", *"abcdef"])
    assert custom["Plastid"] == colours(["plastid", "cytosol"])["plastid"]
    assert len(set(custom.values())) == 10


def test_a_notebook_table_needs_no_matplotlib():
    check = "import sys, pysuba.report.notebook; assert 'matplotlib' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)
