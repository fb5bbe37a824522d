"""Profiles, probabilities, grades and a user's own kind, in the report and its charts."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

import pysuba
from pysuba import PysubaError
from pysuba.report.charts import sources
from pysuba.report.palette import colours
from tests.report.reading import assert_explains, images, texts, words, written
from tests.report.synthetic import PLACES, location_model, profile_source, read, table

OWN_KIND = """{# Domains.
   roles: id, domain
   family: poisson
   unit: domains #}
select entity, domain as feature, count(*) as value from {{ evidence }} as evidence group by all"""


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("kinds"), np.random.default_rng(4)
    model, ids = location_model(folder, predictors=()), [f"P{number:03}" for number in range(200)]
    (folder / "domains.sql").write_text(OWN_KIND)
    domains = [(id, f"PF{number % 3 if random.random() < 0.6 else 9}") for number, id in enumerate(ids)]
    chances = [(id, *random.dirichlet(1 + np.eye(6)[number % 6]).round(3)) for number, id in enumerate(ids)]
    grades = [(id, random.choice(["high", "low"])) for id in ids]
    model["sources"] = {
        "fractions": {"kind": "profile", **profile_source(folder)},
        "pfam": {"kind": str(folder / "domains.sql"), **table(folder, "pfam.csv", ["id", "domain"], domains * 2)},
        "deep": {"kind": "probabilities", **table(folder, "deep.csv", ["id", *PLACES], chances)},
        "tissue": {"kind": "grade", **table(folder, "tissue.csv", ["id", "grade"], grades)},
    }
    return model


@pytest.fixture(scope="module")
def study(model):
    with pysuba.open(model, threads=1) as study:
        yield study


@pytest.fixture(scope="module")
def measured(model):
    return np.array([[float(cell or "nan") for cell in row[1:]] for row in read(model["sources"]["fractions"])])


def test_marker_profiles_are_the_markers_medians_in_the_files_order(study, measured):
    panels = study.charts.profiles("fractions", "p003").axes
    for place, axes in enumerate(panels):
        median, own = (line.get_ydata() for line in axes.lines)
        assert median == pytest.approx(np.nanmedian(measured[:160][place::6], axis=0))
        assert own == pytest.approx(measured[3], nan_ok=True)
    assert len(panels) == 6


def test_the_map_is_scikit_learns_pca_coloured_by_call(study, measured):
    expected = PCA(2).fit_transform(np.nan_to_num(scale(measured)))
    calls = [call.split(",")[0] for (call,) in study.sql("select call from calls order by id limit 230").fetchall()]
    drawn = [
        (dots.get_facecolor()[0, :3], dot)
        for dots in study.charts.map("fractions").axes[0].collections
        for dot in dots.get_offsets()
    ]
    palette = colours(study.charts.findings.categories)
    assert len(drawn) == len(expected)
    for shade, dot in drawn:
        distances = np.linalg.norm(expected - dot, axis=1)
        assert distances.min() < 1e-6
        assert "#" + bytes(np.rint(255 * shade).astype(np.uint8)).hex() == palette[calls[distances.argmin()]].lower()


def test_a_users_own_kind_is_counted_in_its_own_unit(study, model):
    counts = Counter(domain for id, domain in read(model["sources"]["pfam"]) if id < "P160")
    chart = sources.sankey(study.charts.findings, "pfam")
    assert {name for _, name in chart.panels[0].y.names} == {f"{name} ({count})" for name, count in counts.items()}
    assert "Numbers are domains" in chart.subtitle


def test_only_a_profile_has_a_map_and_it_has_no_flows(study):
    with pytest.raises(PysubaError, match="gives no profile"):
        study.charts.map("deep")
    with pytest.raises(PysubaError, match="Draw its map"):
        study.charts.sankey("fractions")
    with pytest.raises(PysubaError, match="no measurement of P235"):
        study.charts.profiles("fractions", "P235")


def test_the_page_draws_the_chosen_protein_over_the_markers(study, measured, tmp_path, browse):
    page = browse(written(study, tmp_path, folds=2))
    assert_explains(page, study.explain("P003"))
    assert page.locator(".markers .chosen").count() == 6
    line = page.locator(".markers .chosen").first.get_attribute("d")
    assert line.count("M") == 2
    heights = [float(step.split(",")[1]) for step in line.split("h0")[:-1]]
    assert np.corrcoef(heights, np.delete(measured[3], 2))[0, 1] < -0.999
    with page.expect_download() as download:
        page.click(".map + figcaption .save")
    assert "Map of fractions" in texts(Path(download.value.path()).read_text())

    odd = study.explain(f"P{np.nanmax(np.abs(measured - 1 - 2 * np.eye(8)[np.arange(230) % 6]), axis=1).argmax():03}")
    assert odd.steps[-1].source == "softening"
    assert_explains(page, odd)

    assert_explains(page, study.explain("P235"))
    assert page.locator(".profile .chosen").count() == 0
    assert "has no measurement of P235" in words(page, ".profile summary")
    assert {f"Frequencies for {name}" for name in ("pfam", "deep", "tissue")} <= set(images(page))
    assert "counts of domains (pfam)" in words(page, "#methods")
