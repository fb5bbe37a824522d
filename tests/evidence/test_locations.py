"""Which location a name stands for, and what becomes of one that nobody knows."""

import tomllib

import pytest

from pysuba import PysubaError
from pysuba.model.categories import PRESETS, Categories
from pysuba.model.location_terms import TERMS
from tests.worlds import cell, only, run, source, table

OWN = {"core": ["nucleus"], "pores": ["nuclear_pore"], "acid": ["lysosome", "vesicles"], "green": ["chloroplast"]}


def categories_of(text, members, **names):
    places = Categories(PRESETS[members] if isinstance(members, str) else members)
    masks = places.masks(text, names)
    return masks and [name for bit, name in enumerate(places.names) if masks[1] >> bit & 1]


@pytest.mark.parametrize(
    ("text", "members", "expected"),
    [
        ("Nucleoli fibrillar center", "animal", ["nucleus"]),
        ("Vesicles", "animal", ["lysosome"]),
        ("Vesicles", "suba6", []),
        ("Lysosome/Vacuole", "fungal", ["vacuole"]),
        ("cyto_nucl", "suba6", ["cytosol", "nucleus"]),
        ("E.R._golg", "suba10", ["endoplasmic reticulum", "golgi"]),
        ("cTP", "suba6", ["plastid"]),
        ("SP", "animal", ["endoplasmic reticulum", "extracellular", "golgi", "lysosome", "plasma membrane"]),
        ("GO:0005743", "fungal", ["mitochondrion"]),
        ("Cytoplasm > cytoskeleton > something new", "animal", ["cytosol"]),
        ("Nucleus > nuclear pore complex", OWN, ["pores"]),
        ("nuclear membrane", OWN, ["core"]),
        ("vacuole", OWN, ["acid"]),
        ("plastid", OWN, ["green"]),
        ("vesicles", {"vesicles": ["endosome"], "rest": ["golgi"]}, ["vesicles"]),
        ("cytoplasmic membrane", "suba6", None),
        ("membrane", "suba6", None),
        ("unclassified", "suba6", None),
    ],
)
def test_names_fall_into_the_nearest_category(text, members, expected):
    assert categories_of(text, members) == expected


def test_no_name_belongs_to_two_terms():
    def names(terms):
        return [name for term in terms for name in (*term.names, *names(term.parts))]

    assert len(names(TERMS)) == len(set(names(TERMS)))


def test_a_kept_runs_locations_keep_their_bits():
    locations = ["vacuole", "nucleus", "lysosome", "vesicle", "nucleolus"]
    places = Categories.stored({"acid": ["lysosome"], "core": ["nucleus"]}, list(locations))
    assert [places.masks(name, {}) for name in locations] == [(1, 0), (2, 2), (4, 1), (8, 0), (16, 0)]


def test_each_member_of_a_set_keeps_one_bit():
    places = Categories(PRESETS["suba6"], order=["Ribosome", "cytosol", "chloroplast"])
    assert [places.masks(name, {}) for name in ("ribosome", "cytosol", "plastid")] == [(1, 1), (2, 1), (4, 16)]


def with_calls(*calls, **options):
    rows = [(f"P{number}", call) for number, call in enumerate(calls, 1)]
    return only("tool", file=table("id location", *rows), **options)


def test_an_inputs_own_words_mean_nothing_to_other_inputs():
    names = {"M": "mitochondrion", "Sec/SPI": "secretory", "plastid": "", "green": "plastid, mitochondrion"}
    own = with_calls("m", "green", "Green; plastid", "Sec/SPI", "plastid", names=names)
    usual = with_calls("mitochondrion", "plastid,mitochondrion", "plastid,mitochondrion", "golgi", None)
    assert run(own).equals(run(usual))
    assert categories_of("Sec/SPI", "suba6", **names) == ["secretory"]


def test_unknown_markers_are_no_labels():
    rows = [("P1", "mitochondrion"), ("P3", "plastid"), ("P4", "Golgi apparatus (GO:0005794)")]
    marked = table("id location", *rows, ("P2", "unknown"), ("P5", "Unclassified"))
    assert run(cell(gold=marked)).equals(run(cell(gold=table("id location", *rows))))


def test_unknown_names_are_reported_together_with_a_block_to_paste():
    model = with_calls("zone 1", "zone 1;plastd", "GO:0005738", "exosome")
    model["sources"]["my tool"] = source("predictor", "id location", ("P1", 'the "rim"'))
    with pytest.raises(PysubaError) as raised:
        run(model)
    block = str(raised.value).partition("\n\n")[2]
    assert '"zone 1" = ""  # 2 rows' in block
    pasted = tomllib.loads(block)["sources"]
    assert pasted["tool"]["names"] == {"zone 1": "", "plastd": "plastid", "go:0005738": "", "exosome": ""}
    for name, keys in pasted.items():
        model["sources"][name] |= keys
    assert len(run(model)) == 8


def test_names_must_lead_to_a_location():
    with pytest.raises(PysubaError, match=r'"M" = "mitocondrion" in names.* Did you mean "mitochondrion"'):
        run(with_calls("plastid", names={"M": "mitocondrion"}))
