"""Charts from Python, and what a notebook shows."""

import subprocess
import sys

import numpy as np
import pytest
from scipy import stats

import pysuba
from pysuba import PysubaError
from pysuba.model.categories import PRESETS, Categories
from pysuba.report.charts import Charts, performance, sources
from pysuba.report.charts.cell import Cell
from pysuba.report.charts.common import label
from pysuba.report.drawing.figure import as_figure
from pysuba.report.drawing.svg import as_svg
from pysuba.report.palette import colours
from tests.report.reading import texts
from tests.report.synthetic import location_model


def test_a_chart_saves_in_each_format(proteins, tmp_path):
    chart = proteins.charts.cell("P004")
    for name, start in {"cell.svg": b"<?xml", "cell.png": b"\x89PNG", "cell.pdf": b"%PDF"}.items():
        chart.savefig(tmp_path / name, dpi=30)
        assert (tmp_path / name).read_bytes().startswith(start)
    secretory = chart.findobj(lambda mark: (mark.get_gid() or "").startswith("shade-5-"))
    assert {shape.get_alpha() for shape in secretory} == {proteins.explain("P004").probabilities["secretory"]}


def test_the_waterfall_ends_at_the_posterior_odds(pairs):
    last, chance = pairs.charts.waterfall("A010", "B10").axes[0].patches[-1], pairs.explain("A010", "B10").probability
    assert last.get_x() + last.get_width() == pytest.approx(np.log(chance / (1 - chance)))


def test_the_comparison_plots_the_evaluation(pairs):
    axes = Charts(pairs, folds=2).comparison("log_loss").axes[0]
    losses = dict(pairs.evaluate(2).summary.select("model, log_loss").fetchall())
    names = [tick.get_text() for tick in axes.get_yticklabels()]
    plotted = dict(zip(names, [dot.get_offsets()[0, 0] for dot in axes.collections], strict=True))
    assert plotted["Naive Bayes"] == pytest.approx(losses["naive"])
    assert plotted["curated"] == pytest.approx(losses["curated"])


def test_betas_are_the_fitted_densities_over_unit_histograms(pair_model):
    with pysuba.open(pair_model, threads=1) as study:
        panels = Charts(study, "naive").scores("screen").axes
        parameters = study.latest().weights.fit.parameters["screen"]
    for axes, *shape in zip(panels, parameters["alpha"], parameters["beta"], strict=True):
        x, density = axes.lines[0].get_data()
        assert density == pytest.approx(stats.beta.pdf(x, *shape))
        assert sum(bar.get_width() * bar.get_height() for bar in axes.patches) == pytest.approx(1)


@pytest.mark.parametrize("describe", [sources.sankey, sources.frequencies, performance.comparison])
def test_the_page_and_matplotlib_show_the_same_words(proteins, describe):
    drawing = describe(Charts(proteins, folds=2).findings, "mcc" if describe is performance.comparison else "gfp")
    in_page = texts(as_svg(drawing))
    assert drawing.title in in_page
    assert sorted(in_page) == sorted(texts(as_figure(drawing)._repr_svg_()))


@pytest.mark.parametrize(
    ("members", "present", "absent"),
    [
        (PRESETS["suba10"], {"Plastid", "Cell wall", "Vacuole"}, {"Lysosome"}),
        (
            {"nuclei": ["nuclear"], "acidic": ["lysosome", "endosome"]},
            {"Nucleus", "Lysosome"},
            {"Plastid", "Cell wall"},
        ),
    ],
)
def test_the_cell_has_the_organisms_own_parts(members, present, absent):
    parts = set(Cell(Categories(members)).owners)
    assert present <= parts
    assert not absent & parts


def test_long_names_wrap_and_keep_both_ends():
    assert label("endoplasmic reticulum and Golgi lumen") == "endoplasmic reticulum\nand Golgi lumen"
    assert label("endoplasmic_reticulum_membrane") == "endoplasmic_reticulum_\nmembrane"
    assert len({label(f"{start} {'membrane ' * 9}{end}") for start in "ab" for end in "cd"}) == 4


def test_charts_follow_the_latest_run_and_keep_names_as_text(tmp_path):
    name = "$\\x$\x01<b>"
    with pysuba.open(location_model(tmp_path, predictors=[name], papers=True)) as study:
        for method in ("naive", "calibrated"):
            study.run(method)
            heights = [bar.get_height() for bar in study.charts.histogram().axes[0].patches]
            assert heights == [row[2] for row in study.query("histogram").fetchall()]
        assert "$\\x$ <b>" in texts(study.charts.waterfall("P001")._repr_svg_())
        shown = study.explain("P000")._repr_html_() + study.run("naive")._repr_html_() + study.evaluate(2)._repr_html_()
        assert "<small>dean et al., 2017</small>" in study.explain("P001")._repr_html_()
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


def test_the_page_and_a_notebook_table_need_no_matplotlib():
    check = "import sys, pysuba.report.notebook, pysuba.report.page; assert 'matplotlib' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)
