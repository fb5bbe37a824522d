"""The table of results in a browser, judged by the catalogue's queries."""

import csv
import io
from pathlib import Path

import pytest

import pysuba
from tests.report.reading import rows, words, written
from tests.report.synthetic import table

THIRTY = [f"P{number:03}" for number in range(5, 215, 7)]


def copied(page):
    """Every matching row, without the header."""
    page.click("#copy")
    page.wait_for_selector("#copy:has-text('Copied')")
    return list(csv.reader(io.StringIO(page.evaluate("navigator.clipboard.readText()")), delimiter="\t"))[1:]


def test_the_table_sorts_and_turns_pages(proteins, protein_report, browse):
    page = browse(protein_report)
    expected = [f"{p:.3f}" for (p,) in proteins.sql("select nucleus from calls order by 1 desc").fetchall()]
    page.click("#calls th button:has-text('nucleus')")
    page.click("#next")
    assert [row[5] for row in rows(page, "calls")] == expected[10:20]
    page.click("#calls th button:has-text('nucleus')")
    assert [row[5] for row in rows(page, "calls")] == expected[:-11:-1]


def test_a_pasted_list_gives_its_rows_what_is_missing_and_its_make_up(proteins, protein_report, browse):
    page = browse(protein_report)
    composition = proteins.query("composition", proteins=",".join(THIRTY)).select("category, proteins, universe_share")
    expected = [[name, str(count), f"{share:.0%}"] for name, count, share in composition.fetchall()]
    for separator in ("\n", "\r\n", ", ", ";", "\t", " ", '", "'):
        page.fill("#search", separator.join([*THIRTY, "NOWHERE", THIRTY[0].lower(), "P00", "unscored1"]))
        assert page.text_content("#found") == "1–10 of 30"
        assert "Not found in any input (2): NOWHERE, P00." in words(page, "#notes")
        assert "not in the universe, and so not scored (1): UNSCORED1." in words(page, "#notes")
        assert [[name, count, share] for name, _, count, _, share in rows(page, "make-up")] == expected
    assert [row[0] for row in copied(page)] == THIRTY


def test_the_download_holds_every_matching_row_as_the_run_writes_it(proteins, protein_report, browse):
    page = browse(protein_report)
    with page.expect_download() as download:
        page.click("#download")
    header, *saved = csv.reader(Path(download.value.path()).read_text().splitlines(), delimiter="\t")
    calls = proteins.sql("select * from calls order by id")
    assert header == calls.columns
    assert [
        (id, call or None, *(float(p) if p else None for p in rest)) for id, call, *rest in saved
    ] == calls.fetchall()


def test_a_compartment_and_a_threshold_give_the_proteome_query(proteins, protein_report, browse):
    page = browse(protein_report)
    expected = [id for id, *_ in proteins.query("proteome", category="plastid", above=0.3).fetchall()]
    assert 10 < len(expected) < 100
    for typed in ("plastid 0.3", "Chloroplast > .3", "plastid above 0.30"):
        page.fill("#search", typed)
        assert page.text_content("#found") == f"1–10 of {len(expected)}"
    page.fill("#search", "")
    page.select_option("#category", "plastid")
    page.fill("#above", "0.3")
    assert [row[0] for row in copied(page)] == expected
    assert page.text_content("#filter") == "with a probability of at least 0.3 for plastid"


def test_words_for_locations_aliases_and_parts_of_ids(proteins, protein_report, browse):
    page = browse(protein_report)
    called = dict(proteins.query("compartments").select("category, called").fetchall())
    for typed, count, note in [
        ("chloroplast", called["plastid"], "chloroplast counts as plastid."),
        ("ER", called["secretory"], "ER counts as secretory."),
        ("plasma membrane", called["secretory"], "plasma membrane counts as secretory."),
        ("rbcs1", 1, "rbcs1 is P010."),
        ("ER, RUBISCO", 2, "ER is P011. RUBISCO is P012."),
        ("p01", 10, ""),
        ("P010.1", 1, ""),
    ]:
        page.fill("#search", typed)
        assert page.text_content("#found").endswith(f" of {count}")
        assert note in words(page, "#notes")
    for typed, why in [("cell plate", "in none of this model's categories"), ("UNSCORED1", "not in the universe")]:
        page.fill("#search", typed)
        assert page.text_content("#found") == "Nothing matches"
        assert why in words(page, "#notes")
        assert page.is_hidden("#entry")


def test_a_protein_has_its_own_pairs_and_not_those_of_longer_ids(pairs, pair_report, browse):
    page = browse(pair_report)
    page.fill("#search", "b1")
    partners = [partner for partner, *_ in pairs.query("protein", id="B1").fetchall()]
    assert [({a, b} - {"B1"}).pop() for a, b, _ in copied(page)] == partners
    page.fill("#search", "B1 A002")
    assert "no pair of these" in words(page, "#notes")
    page.fill("#search", "B1\nA001\nA038\nA002")
    assert page.text_content("#found") == f"1–10 of {len(partners) + 1}"
    assert sum(int(row[2]) for row in rows(page, "make-up")) == len(partners) + 1
    page.check("#within")
    assert sorted(sorted(row[:2]) for row in rows(page, "calls")) == [["A001", "B1"], ["A038", "B1"]]


def test_a_row_lets_keys_through(protein_report, browse):
    page = browse(protein_report)
    page.evaluate("swallowed = []; addEventListener('keydown', key => key.defaultPrevented && swallowed.push(key.key))")
    page.click("#calls tbody tr")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.text_content("#entry-title").startswith("P001")
    before = page.evaluate("scrollY")
    for key in ("Control+c", "Control+f", "PageDown"):
        page.keyboard.press(key)
    assert page.evaluate("swallowed") == []
    page.wait_for_function("before => scrollY > before", arg=before)


@pytest.mark.parametrize(("typed", "count"), [("\n".join(THIRTY), 30), ("", 10)], ids=["a search", "no search"])
def test_printing_lists_the_whole_search_and_names_it(protein_report, browse, typed, count):
    page = browse(protein_report)
    page.fill("#search", typed)
    page.evaluate("""addEventListener('beforeprint', () => printed = [
        document.querySelectorAll('#calls tbody tr').length, document.getElementById('searched').textContent])""")
    page.pdf(page_ranges="1")
    assert page.evaluate("printed") == [count, typed and f"Search: {', '.join(THIRTY)}"]
    assert len(rows(page, "calls")) == 10


def test_a_pair_is_drawn_among_its_partners(tmp_path, browse):
    edges = [("A", "B"), ("A", "S1"), ("B", "S1"), ("S2", "A"), ("S2", "B"), ("A", "C"), ("C", "D")]
    listed = table(tmp_path, "edges.csv", ["a", "b"], edges)
    source = {"kind": "membership", "tpr": 0.6, "fpr": 0.1, **listed}
    with pysuba.open({"task": "interaction", "prior": 0.5, "universe": listed, "sources": {"list": source}}) as study:
        page = browse(written(study, tmp_path))
    page.fill("#search", "B, A")
    assert page.text_content("#partners") == "A has 3 other partners in the table and B has 2. They share 2."
    drawn = page.locator("#neighbourhood line title").all_text_contents()
    assert sorted(drawn) == sorted(f"{a} and {b}: 0.857" for a, b in edges[:-1])
