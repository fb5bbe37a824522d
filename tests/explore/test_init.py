"""`init` drafts the model that a user would write, and the draft runs as it is."""

import itertools
import random
import tomllib
from pathlib import Path

import pandas as pd
import pytest

import pysuba
from tests.support import cli
from tests.worlds import DEMO, PLACES, SIX, run

NETWORK, CROP, FRACTIONATION = DEMO / "interaction", DEMO / "crop", DEMO / "fractionation"
IDS = [f"GENE{number:03}" for number in range(240)]
TRUTH = dict(zip(IDS, itertools.cycle(PLACES)))


class Drafted(dict):
    """A draft's fields, which can be run."""

    def calls(self, method=None):
        return run(dict(self), method)

    def file(self, key):
        return Path(self[key]["file"]).name

    @property
    def kinds(self):
        return {name: source["kind"] for name, source in self.get("sources", {}).items()}


def drafted(*inputs, **options):
    text = pysuba.init(*inputs, **options)
    assert "# To run" not in text
    draft = Drafted(tomllib.loads(text))
    draft.text = text
    return draft


@pytest.fixture
def write(tmp_path):
    def written(name, header, rows):
        lines = [header.split("|")] * bool(header) + list(rows)
        (tmp_path / name).write_text("".join("\t".join(map(str, line)) + "\n" for line in lines))
        return tmp_path / name

    return written


def noisy_calls(seed, ids=IDS, places=PLACES):
    rng = random.Random(seed)
    return [(id, TRUTH[id] if rng.random() < 0.7 and TRUTH[id] in places else rng.choice(places)) for id in ids]


def rows_of(path):
    return [line.split("\t") for line in path.read_text().splitlines()]


def true_pairs():
    complexes = itertools.groupby(rows_of(NETWORK / "complexes.tsv")[1:], key=lambda row: row[1])
    return [pair for _, rows in complexes for pair in itertools.combinations([id for id, _ in rows], 2)]


def test_the_demos_models_are_what_init_drafts():
    network = [NETWORK / name for name in ("string.links.txt.gz", "irefindex.mitab.txt.gz", "edges.txt")]
    for inputs, same_as in [
        ([DEMO / "location/subacon.sql.gz"], DEMO / "location/subacon.sql.gz"),
        ([NETWORK / "complexes.tsv", *network], NETWORK / "model.toml"),
        ([FRACTIONATION / "fractions.csv", FRACTIONATION / "markers.tsv"], FRACTIONATION / "model.toml"),
        ([CROP / name for name in ("wolfpsort.txt", "deeploc.csv", "targetp.txt")], CROP / "model.toml"),
    ]:
        pd.testing.assert_frame_equal(drafted(*inputs).calls(), run(same_as, None))


def test_the_order_of_files_does_not_matter():
    files = [CROP / name for name in ("uniprot.tsv", "deeploc.csv", "embeddings.tsv")]
    draft = drafted(*files)
    assert draft.text == pysuba.init(*reversed(files))
    assert draft.file("gold") == draft.file("aliases") == "uniprot.tsv"
    assert draft.kinds == {"deeploc": "probabilities", "embeddings": "profile"}
    assert draft.calls().index[0] == "CROP0001"


def test_the_command_takes_a_task_and_a_gold_standard_and_tells_what_to_check(write):
    tools = [write(f"{name}.tsv", "id|location", noisy_calls(seed)) for seed, name in enumerate(("one", "two"))]
    assert "To check: no input was taken for a gold standard" in cli("init", *tools).stderr
    draft = Drafted(tomllib.loads(cli("init", *tools, "--gold", tools[1], "--task", "location").stdout))
    assert (draft.file("gold"), draft.kinds) == ("two.tsv", {"one": "predictor"})
    with pytest.raises(pysuba.PysubaError, match="cannot be the gold standard"):
        pysuba.init(tools[0], gold=tools[1], task="interaction")
    with pytest.raises(pysuba.PysubaError, match="neither a file"):
        pysuba.init(tools[0], gold="missing.tsv")


def test_a_predictor_is_never_the_gold_standard(write):
    signal = write("signal.tsv", "id|location", [(id, "plastid") for id in IDS if TRUTH[id] == "plastid"])
    scored = write("short.tsv", "id|location|score", [(*row, 0.5) for row in noisy_calls(1, IDS[:60])])
    full = write("full.tsv", "id|location", noisy_calls(2))
    assert "gold" not in drafted(signal, scored, full)
    assert drafted(signal, scored, full, write("mine.tsv", "", list(TRUTH.items())[:90])).file("gold") == "mine.tsv"


def supplement(places, unlabelled="unknown"):
    rng = random.Random(0)
    for number, id in enumerate(IDS):
        place = number % len(places)
        marker = places[place] if number >= 150 else unlabelled
        fractions = [round(rng.gauss(3 * (fraction == place), 1), 2) for fraction in range(6)]
        yield number + 1, id, rng.randrange(900), rng.random() * 9, marker, places[place], rng.random(), *fractions


HEADER = "id|Accession|# AAs|calc. pI|markers|svm|svm.scores|127N|127C|128N|128C|129N|129C"


@pytest.mark.parametrize("unlabelled", ["unknown", "", "non-marker"])
def test_a_supplementary_table_gives_markers_and_a_profile_and_nothing_else(write, unlabelled):
    table = write("table.tsv", HEADER, supplement(["nucleus", "ER", "vacuole", "rhoptries"], unlabelled))
    draft = drafted(table)
    assert draft["gold"]["columns"] == {"id": "Accession", "location": "markers"}
    assert [source["values"] for source in draft["sources"].values()] == [HEADER.split("|")[7:]]
    assert list(draft["categories"]) == ["endoplasmic reticulum", "nucleus", "vacuole", "rhoptries"]
    assert draft.calls().call[IDS[3:150:4]].eq("rhoptries").mean() > 0.8


def test_markers_are_no_source_beside_another_gold_standard(write):
    table = write("table.tsv", HEADER, supplement(PLACES))
    markers = write("more_markers.tsv", "id|location", list(TRUTH.items())[:30])
    draft = drafted(table, markers, gold=write("mine.tsv", "id|location", list(TRUTH.items())[30:130]))
    assert draft.kinds == {"table": "profile"}
    assert "Left out, more_markers" in draft.text


@pytest.mark.parametrize(
    ("spelled", "places", "categories"),
    [
        ("AT1G{:05}", PLACES[:3], "suba6"),
        ("YAL{:03}W", PLACES[:3], "fungal"),
        ("ENSG{:011}", PLACES[:3], "animal"),
        ("GENE{}", PLACES, "suba6"),
        ("GENE{}", [*PLACES[:4], "lysosome"], "animal"),
        ("GENE{}", [*PLACES[:4], "vacuole"], "fungal"),
    ],
)
def test_categories_suit_the_organism(write, spelled, places, categories):
    rows = [(spelled.format(number), place) for number, (_, place) in enumerate(noisy_calls(0, places=places))]
    assert drafted(write("tool.tsv", "id|location", rows))["categories"] == categories


def test_a_category_that_a_source_calls_stays_without_labels(write):
    gold = write("gold.tsv", "id|location", [row for row in list(TRUTH.items())[:150] if row[1] != "plastid"])
    tools = [write(f"tool{seed}.tsv", "id|location", noisy_calls(seed)) for seed in range(3)]
    assert list(drafted(gold, *tools).calls().columns[2:]) == SIX


def test_unknown_names_are_written_out(write):
    rows = [*noisy_calls(0), ("A", "phenotype 1"), ("B", "mitochondrionn")]
    draft = drafted(write("tool.tsv", "id|location", rows))
    assert draft["sources"]["tool"]["names"] == {"mitochondrionn": "mitochondrion", "phenotype 1": ""}


def test_probabilities_may_be_wide_or_long(write):
    cells = [(id, place, 0.5 if place == TRUTH[id] else 0.1) for id in IDS for place in PLACES]
    wide = [(id, 300, *(cell[2] for cell in row)) for id, row in itertools.groupby(cells, key=lambda cell: cell[0])]
    drafts = [
        drafted(write("tool.tsv", "id|location|p", cells)),
        drafted(write("other.tsv", "|".join(["id", "length", *PLACES]), wide)),
    ]
    assert [list(draft.kinds.values()) for draft in drafts] == [["probabilities"]] * 2
    pd.testing.assert_frame_equal(*(draft.calls() for draft in drafts))


@pytest.mark.parametrize(("header", "order"), [("id|orthologue", 1), ("", 1), ("", -1)])
def test_orthologues_carry_calls_to_another_organism(write, header, order):
    calls = write("calls.tsv", "id|location", [(f"AT1G{number:05}", TRUTH[id]) for number, id in enumerate(IDS)])
    links = [(f"Zm00001d{number:06}", f"AT1G{number:05}")[::order] for number in range(60)]
    draft = drafted(write("links.tsv", header, links), calls)
    assert list(draft["sources"]) == ["calls"]
    assert draft.calls().call["Zm00001d000004"] == "plastid"


def test_two_columns_that_join_the_other_inputs_are_aliases(write):
    tool = write("tool.tsv", "id|location", noisy_calls(0))
    gold = write("gold.tsv", "id|location", [(f"P{10000 + number}", TRUTH[IDS[number]]) for number in range(120)])
    links = write("links.tsv", "", [(id, f"P{10000 + number}") for number, id in enumerate(IDS)])
    draft = drafted(links, gold, tool)
    assert (draft.file("aliases"), draft.file("gold")) == ("links.tsv", "gold.tsv")
    assert list(draft.calls().index) == IDS


def test_isoforms_are_merged_only_where_that_makes_inputs_meet(write):
    worms = write("edges.tsv", "a|b|score", [("C02F5.1", "K07C11.2", 0.9), ("C02F5.9", "K07C11.2", 0.1)])
    for other in [("knl-1", "air-1"), ("C02F5.3", "K07C11.2")]:
        assert "isoforms" not in drafted(worms, write("other.tsv", "a|b", [("C02F5.1", "K07C11.2"), other]))
    tool = write("tool.tsv", "id|location", [(f"{id}.1", place) for id, place in noisy_calls(0)])
    assert drafted(tool, write("gold.tsv", "id|location", list(TRUTH.items())[:99]))["isoforms"] == "merge"


def test_genes_that_differ_in_case_stay_apart(write):
    draft = drafted(write("edges.tsv", "a|b|score", [("dl", "cact", 0.9), ("Dl", "cact", 0.1), ("Dl", "N", 0.8)]))
    assert len(draft.calls()) == 3


def test_a_doubtful_header_is_settled_by_the_other_inputs(write):
    names = ["".join(letters) for letters in itertools.product("QWXZ", repeat=3)]
    edges = write("edges.tsv", "a|b|score", [(a, b, 0.5) for a, b in itertools.pairwise(names)])
    rows = [(f"{a}-{b}".lower(), b.lower()) for a, b in zip(names[:20:2], names[1:20:2], strict=True)]
    scores = write("more.tsv", "a|b", [(b, a) for a, b in rows])
    for first, header in [(("One Side", "Other Side"), True), ((rows[0][1].title(), "Other Side"), False)]:
        draft = drafted(edges, scores, write("pairs.tsv", "", [first, *rows[1:]]))
        assert draft["sources"]["pairs"]["header"] is header
        assert "To check, in pairs: header is a guess" in draft.text


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("source,target,weight\nA,B,0.9\nB,C,0.1\n", ("A", "B")),
        (",from,to,Spec,SaintScore\n0,A,B,3,0.9\n1,B,C,70,0.1\n2,C,D,9,0.5\n", ("A", "B")),
        ("a\tb\tp_value\nA\tB\t1e-30\nB\tC\t0.9\n", ("A", "B")),
        ("Bait,Prey,counts\nA,B,350\nA,C,2\n", ("A", "B")),
        ("851 852 0.9\n852 853 0.1\n", ("851", "852")),
    ],
)
def test_a_scored_network_needs_no_labels_and_no_parameters(tmp_path, text, first):
    (tmp_path / "edges.csv").write_text(text)
    draft = drafted(tmp_path / "edges.csv")
    assert not {"prior", "range", "beta"} & {*draft, *draft["sources"]["edges"]}
    assert draft.calls().probability.idxmax() == first


def test_labels_of_pairs_in_any_form_give_the_same_model(write):
    edges, true = NETWORK / "edges.txt", set(true_pairs())
    known = {id for pair in true for id in pair}
    pairs = [(a, b) for a, b, _ in rows_of(edges) if {a, b} <= known]
    forms = [
        [write("members.txt", "", rows_of(NETWORK / "complexes.tsv")[1:])],
        [write("numbered.txt", "", [(name.split()[-1], id) for id, name in rows_of(NETWORK / "complexes.tsv")[1:]])],
        [write("pairs.tsv", "a|b|class", [(*pair, "non-" * (pair not in true) + "interacting") for pair in pairs])],
        [
            write("gold_negative.tsv", "", [pair for pair in pairs if pair not in true]),
            write("gold_positive.tsv", "", [pair for pair in pairs if pair in true]),
        ],
    ]
    expected = drafted(edges, NETWORK / "complexes.tsv").calls("naive")
    for files in forms:
        pd.testing.assert_frame_equal(drafted(*files, edges).calls("naive"), expected)


@pytest.mark.parametrize(("column", "in_sql"), [("Organism", "Organism"), ("#Species", '"#Species"')])
def test_a_catalogue_is_read_in_the_networks_species_and_ids(write, column, in_sql):
    members = [[f"SYNP{start + step:04}" for step in range(6)] for start in range(0, 390, 6)]
    rows = [(number, "Mouse", f"Q{number:05}", ";".join(ids)) for number, ids in enumerate(members)]
    rows += [(number, "Human", f"P{number:05}", f"ABC{number};DEF{number}") for number in range(100, 200)]
    corum = write("all.txt", f"ComplexID|{column}|subunits(UniProt IDs)|subunits(Gene name)", rows)
    gold = drafted(corum, NETWORK / "edges.txt")["gold"]
    assert (gold["where"], gold["columns"]) == (f"{in_sql} = 'Mouse'", {"id": "subunits(Gene name)"})


def test_baits_and_preys_are_taken_in_the_same_sort_of_id(write):
    rows = [(a, f"Q{b[4:]}0", b, 300, score) for a, b, score in rows_of(NETWORK / "edges.txt")]
    draft = drafted(write("apms.tsv", "Bait gene|Prey accession|Prey gene|Prey length|log2FC", rows))
    assert draft["sources"]["apms"]["columns"] == {"a": "Bait gene", "b": "Prey gene", "score": "log2FC"}
    assert "so a protein counts as two" in pysuba.init(write("mixed.tsv", "Bait|Prey", [row[:2] for row in rows]))


def test_one_table_may_have_both_scores_and_labels(write):
    true = set(true_pairs())
    rows = [(a, b, 1 if (a, b) in true else -1, score) for a, b, score in rows_of(NETWORK / "edges.txt")]
    draft = drafted(write("edges.tsv", "a|b|truth|strength", rows))
    assert draft["gold"]["columns"] == {"label": "truth"}
    assert draft["sources"]["edges"]["columns"] == {"score": "strength"}


def test_a_short_gene_list_is_not_the_universe(write):
    tool = write("tool.tsv", "id|location", noisy_calls(0))
    for length, is_universe in [(20, False), (200, True)]:
        assert ("universe" in drafted(tool, write("genes.txt", "", [[id] for id in IDS[:length]]))) == is_universe


def test_each_sheet_of_a_workbook_is_an_input(tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        pd.read_csv(FRACTIONATION / "fractions.csv").to_excel(book, sheet_name="Table S1", index=False)
        pd.read_table(FRACTIONATION / "markers.tsv").to_excel(book, sheet_name="Markers", index=False)
    draft = drafted(tmp_path / "book.xlsx")
    assert (draft["gold"]["sheet"], draft.kinds) == ("Markers", {"table_s_1": "profile"})


def test_a_profile_alone_says_what_it_lacks():
    assert "# To run: no source names a category" in pysuba.init(FRACTIONATION / "fractions.csv")


def test_the_arabidopsis_files(shared):
    folder = shared / "arabidopsis"
    names = ["genes.tsv", "gold.tsv", "exp-locations.csv", "biogrid.txt", "coexpression.parquet"]
    draft = drafted(*(folder / name for name in names), *folder.glob("predictors/*"))
    pd.testing.assert_frame_equal(draft.calls("naive"), run(folder / "model.toml"))
    assert "gold" not in drafted(folder / "suba4-export.xlsx")


@pytest.mark.parametrize("name", ["location.toml", "network.toml"])
def test_the_human_files(shared, name):
    def described(model):
        parts = [model[key] | {"kind": key} for key in ("universe", "gold", "aliases")] + [*model["sources"].values()]
        return sorted((Path(part["file"]).name, part["kind"], part.get("where"), part.get("absent")) for part in parts)

    written = tomllib.loads((shared / "human" / name).read_text())
    files = [written["universe"]["file"], *(file for file, *_ in described(written))]
    assert described(drafted(*(shared / "human" / file for file in files))) == described(written)


@pytest.mark.parametrize(
    ("name", "markers", "values"),
    [("Dunkley2006.csv.gz", "pd.markers", 16), ("yeast-hyperLOPIT-2018.csv.gz", "markers", 40)],
)
def test_published_supplementary_tables(shared, name, markers, values):
    draft = drafted(shared / "formats" / name)
    assert draft["gold"]["columns"]["location"] == markers
    assert [len(source["values"]) for source in draft["sources"].values()] == [values]


@pytest.mark.parametrize(("one", "other", "case"), [("dl", "Dl", "exact"), ("MDM2", "mdm2", "ignore")])
def test_fly_genes_are_kept_apart_and_a_slip_in_a_human_symbol_is_not(tmp_path, one, other, case):
    (tmp_path / "edges.tsv").write_text(f"a\tb\tscore\n{one}\tX1\t0.9\n{other}\tX2\t0.4\nX1\tX2\t0.2\n")
    assert f'case = "{case}"' in pysuba.init(tmp_path / "edges.tsv")
