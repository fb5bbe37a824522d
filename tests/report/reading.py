"""Reads a report in the browser, and a chart's SVG."""

from xml.etree import ElementTree

import pytest


def rows(page, table):
    cells = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    return page.eval_on_selector_all(f"#{table} tbody tr", cells)


def words(page, selector):
    return " ".join(page.text_content(selector).split())


def images(page):
    """The title of each figure that the browser could draw."""
    return page.eval_on_selector_all("img", "all => all.filter(image => image.naturalWidth).map(image => image.alt)")


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


def assert_explains(page, explanation):
    page.fill("#search", " ".join(reversed(explanation.ids)).lower())
    assert page.text_content("#entry-title") == explanation.title
    for (said, _, log_odds, so_far), step in zip(rows(page, "waterfall"), explanation.steps, strict=True):
        assert said.startswith(f"{step.source} {step.evidence}"), (said, step.evidence)
        assert float(log_odds.replace("−", "-")) == pytest.approx(step.log_odds, abs=0.00501)
        assert float(so_far) == pytest.approx(step.probability, abs=0.000501)
    verdict, shown = explanation.verdict, words(page, "#verdict")
    assert f"ources for it{verdict.supporters}" in shown
    if verdict.low is not None:
        assert f"90% interval{verdict.low:.3f} to {verdict.high:.3f}" in shown
    if verdict.supporters:
        assert f"Without {' and '.join(verdict.strongest)}, the strongest{verdict.without_strongest:.3f}" in shown
    if verdict.like_it:
        assert f"Of {verdict.like_it:,} held-out" in shown
        assert f"like it{min(verdict.hit_rate, 1):.0%}" in shown
    assert page.is_visible("#no-record") == (not verdict.like_it)


def written(study, folder, **options):
    study.report(folder / "report.html", **options)
    return folder / "report.html"
