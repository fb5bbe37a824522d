"""The report in a browser, judged by `explain`, `calls` and `evaluate`."""

import hashlib
import json
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import pysuba
from pysuba import PysubaError
from pysuba.cli import commands
from pysuba.report.entries import entries
from tests.report.reading import assert_explains, images, rows, words, written
from tests.report.synthetic import interaction_model, location_model, table

MARKUP = "</script><b/id=x>"


def test_a_protein_is_found_and_opens_as_explain_has_it(proteins, protein_report, browse):
    page = browse(protein_report)
    for id in ("P007", "P100", "P239", "P202"):
        explanation = proteins.explain(id)
        assert_explains(page, explanation)
        assert rows(page, "chances") == [[name, "", f"{p:.3f}"] for name, p in explanation.probabilities.items()]
        assert ("No source says anything" in page.text_content("#entry-note")) == (id == "P239")
    shade = page.eval_on_selector('[id^="shade-4-"] path', "shape => getComputedStyle(shape).opacity")
    assert float(shade) == pytest.approx(explanation.probabilities["plastid"], abs=1e-4)
    assert page.get_attribute("#waterfall a", "href") == "https://pubmed.ncbi.nlm.nih.gov/9202/"

    page.fill("#search", "P000")
    assert page.locator("#waterfall a").count() == 20
    assert words(page, "#waterfall small").endswith("and 5 more")
    page.fill("#search", "P001")
    assert words(page, "#waterfall small") == "Papers: 9950; Dean et al., 2017"
    assert page.locator("#waterfall a").all_text_contents() == ["9950"]


def test_the_page_states_the_evaluation_and_its_inputs(proteins, protein_report, browse):
    page = browse(protein_report)
    assert proteins.evaluate(2).verdict[0] in words(page, "#summary")
    assert "No source says anything about 1 of the proteins" in words(page, "#summary")
    [gold] = [path for path in proteins.inputs if path.name == "gold.csv"]
    assert ["gold.csv", hashlib.sha256(gold.read_bytes()).hexdigest()] in rows(page, "checksums")
    assert json.loads(page.text_content("pre")) == proteins.latest().evidence.model.as_dict()
    assert len(images(page)) == 12
    with page.expect_download() as download:
        page.click(".save")
    assert "not among those to be scored: 1" in words(page, "#inputs")
    assert "Proteins called" in Path(download.value.path()).read_text()
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_names_stay_text_and_long_ones_fit_a_phone_and_unknown_places_get_bars(tmp_path, browse):
    long = "$\\x$ the flagellum with its basal body and the pocket around it"
    model = location_model(tmp_path, predictors=[f"{MARKUP}$\\x$"], places=["head", "tail"], prefix=f"={MARKUP}")
    model |= {"categories": {MARKUP: ["head"], long: ["tail"]}, "method": "naive"}
    with pysuba.open(model) as study:
        page = browse(written(study, tmp_path, folds=2), width=360)
        assert_explains(page, study.explain(f"={MARKUP}005"))
    assert page.locator("#x, #cell").count() == 0
    assert [row[0] for row in rows(page, "chances")] == [MARKUP, long]
    page.fill("#search", f"={MARKUP}004 ={MARKUP}005")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.click("#copy")
    assert f"\n'={MARKUP}005\t" in page.evaluate("navigator.clipboard.readText()")
    assert len(images(page)) == 8


def test_a_kept_run_of_pairs_is_reported_without_its_files(tmp_path, browse):
    with pysuba.open(interaction_model(tmp_path)) as study:
        study.run(db=tmp_path / "kept.duckdb")
        explanations = [study.explain("B10", "A010"), study.explain("A311", "B15")]
    for path in tmp_path.glob("*.csv"):
        path.unlink()
    with pysuba.open(tmp_path / "kept.duckdb") as study:
        page = browse(written(study, tmp_path, folds=2))
    for explanation in explanations:
        assert_explains(page, explanation)
    assert {"Precision and recall", "Scores from screen"} < set(images(page))
    assert re.search("ranks among.*unusually many partners", words(page, "#methods blockquote"))
    assert "screen.csv" in dict(rows(page, "checksums"))


def test_a_model_without_gold_says_so_and_many_pairs_show_a_top_slice(tmp_path, browse, monkeypatch):
    monkeypatch.setattr("pysuba.report.entries.MOST_ENTRIES", 25)
    model = interaction_model(tmp_path) | {"prior": "1/600"}
    del model["gold"]
    model["sources"]["screen"]["beta"] = {"positive": [5, 2], "negative": [2, 5]}
    model["sources"]["curated"] |= {"tpr": 0.6, "fpr": 0.1}
    with pysuba.open(model) as study:
        page = browse(written(study, tmp_path))
        assert page.text_content("#found") == "1–10 of 25"
        [last] = study.sql("select a, b from calls order by probability desc limit 1 offset 24").fetchall()
        assert_explains(page, study.explain(*last))
    assert "the 25 pairs with the highest probability, of 400" in words(page, "#results")
    assert "not cross-validated: the model has no gold standard" in words(page, "#summary")
    assert all(any(column) for column in zip(*rows(page, "inputs"), strict=True))
    page.fill("#search", "B1")
    assert "of 11 pairs listed" in words(page, "#notes")


def test_the_methods_and_the_commands_repeat_a_run_with_a_threshold(tmp_path, browse, monkeypatch):
    monkeypatch.chdir(tmp_path)
    location_model(tmp_path, places=["cytosol", "nucleus"])
    Path("my model.toml").write_text(
        """
        task = "location"
        prior = { cytosol = 0.3, nucleus = 0.7 }
        categories = { cytosol = ["cytosol"], nucleus = ["nucleus"] }
        universe.file = "universe.csv"
        gold.file = "gold.csv"
        sources.signal = { kind = "categorical", file = "predictor0.csv" }
        """
    )
    with pysuba.open("my model.toml") as study:
        expected = study.run("naive", threshold=0.75).calls.fetchall()
        page = browse(written(study, tmp_path, folds=2))
    methods = words(page, "#methods blockquote")
    assert "highest probability was below 0.75 got no call" in methods
    assert "and not with the stated one" in methods
    assert "maximum entropy" not in methods
    for command in page.locator("#commands code").all_text_contents():
        assert CliRunner().invoke(commands, shlex.split(command)[1:]).exit_code == 0
    with pysuba.open("repeated.duckdb") as study:
        assert sorted(study.sql("from calls").fetchall()) == expected
    assert words(browse(tmp_path / "report.html"), "#methods blockquote") == methods


def test_a_run_by_agreement_through_orthologues_claims_no_labels(tmp_path, browse):
    model = location_model(tmp_path, predictors="abc")
    del model["gold"]
    same = [(f"P{number:03}", f"P{number:03}") for number in range(240)]
    model["sources"]["c"]["via"] = table(tmp_path, "orthologues.csv", ["id", "orthologue"], same)
    with pysuba.open(model) as study:
        page = browse(written(study, tmp_path))
        assert_explains(page, study.explain("P007"))
    methods = words(page, "#methods blockquote")
    assert "No labels were used" in methods
    assert "The evidence of c was carried over" in methods
    assert "prior was estimated" in methods
    assert not re.search("naive Bayes|trained on|Neighbours|cross-validation", methods)
    assert "Agreement cannot see mistakes" in words(page, "#summary")
    assert all(any(column) for column in zip(*rows(page, "inputs"), strict=True))


def test_saved_weights_and_ten_categories(tmp_path, browse):
    places = ["cytosol", "er", "extracellular", "golgi", "mito", "nucleus", "peroxisome", "pm", "plastid", "vacuole"]
    model = location_model(tmp_path, places=places) | {"categories": "suba10", "method": "naive"}
    with pysuba.open(model) as study:
        study.run(save=tmp_path / "weights.json")
    del model["gold"]
    with pysuba.open(model) as study:
        study.run(weights=tmp_path / "weights.json")
        page = browse(written(study, tmp_path))
        assert_explains(page, study.explain("P003"))
    assert "not cross-validated: the weights were saved" in words(page, "#summary")
    assert page.eval_on_selector_all('[id^="shade-"]', "all => new Set(all.map(g => g.id.split('-')[1])).size") == 10


def test_too_few_labels_and_many_sources_are_stated(tmp_path, browse, monkeypatch):
    monkeypatch.setattr("pysuba.report.page.MOST_SOURCES", 3)
    model = location_model(tmp_path, predictors="abcd", places=["cytosol", "nucleus"], labelled=4)
    model |= {"categories": {"cytosol": ["cytosol"], "nucleus": ["nucleus"]}, "method": "naive"}
    with pysuba.open(model) as study:
        page = browse(written(study, tmp_path))
    page.wait_for_selector("details:not([open]) img[src]", state="attached")
    page.click("details.source:not([open]) summary")
    assert page.eval_on_selector("img[data-packed]", "image => image.decode().then(() => image.naturalWidth)")
    assert "not cross-validated: the gold standard has too few" in words(page, "#summary")
    assert "Only the first 3 of 4 sources" in words(page, "#sources")
    assert page.locator(".source").count() == 3


def test_entries_that_pack_too_large_are_cut_to_fit(pairs, monkeypatch):
    monkeypatch.setattr("pysuba.report.entries.MOST_BYTES", 5000)
    listed = entries(pairs.charts.findings)
    assert 50 < listed.count < 400
    assert sum(map(len, listed.packed.values())) <= 5000


def test_a_refused_report_leaves_the_old_file(pairs, tmp_path):
    with pytest.raises(PysubaError, match=r"ends in \.html"):
        pairs.report(tmp_path / "report.pdf")
    (tmp_path / "report.html").write_text("old")
    with pytest.raises(PysubaError, match="at least 2 folds"):
        pairs.report(tmp_path / "report.html", folds=1)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
