"""Predictors' own output. The texts are synthetic, laid out as each tool documents."""

import csv

import pytest

from pysuba.model.categories import PRESETS, Categories

MULOCDEEP = (
    ">P1:\tNucleus:0.1\tCytoplasm:0.1\tSecreted:0\tMitochondrion:0\tMembrane:0.75\tEndoplasmic:5e-2\tPlastid:0\t"
    "Golgi_apparatus:0\tLysosome:0\tPeroxisome:0\tprediction:Membrane|Endoplasmic|\n"
)
SECRETED = {"secretory": 0.75}
# For each format: a text, and each protein's (call, score, probabilities summed by category).
SCORED = {
    "deeploc": (
        "Protein_ID,Localizations,Signals,Membrane types,Cytoplasm,Nucleus,Lysosome/Vacuole,Transmembrane\n"
        "P1,Cytoplasm|Nucleus,,Soluble,0.5,0.75,0.25,0.9\n",
        {"P1": ("cytosol,nucleus", 0.75, {"cytosol": 0.5, "nucleus": 0.75, "secretory": 0.25})},
    ),
    "targetp": (
        "# TargetP-2.0\tOrganism: Plant\tTimestamp: 1\n# ID\tPrediction\tnoTP\tSP\tmTP\tcTP\tluTP\tCS Position\n"
        "P1\tluTP\t0.25\t0\t0\t0.25\t0.5\tCS pos: 24-25. AXA-AA. Pr: 0.5\n"
        "# TargetP-2.0\tOrganism: Plant\tTimestamp: 2\n# ID\tPrediction\tnoTP\tSP\tmTP\tcTP\tluTP\tCS Position\n"
        "P2\tnoTP\t0.75\t0\t0.25\t0\t0\t\n",
        {"P1": ("plastid", 0.5, {"plastid": 0.75}), "P2": ("", 0.25, {"mitochondrion": 0.25})},
    ),
    "signalp 5": (
        "# SignalP-5.0\tOrganism: euk\tTimestamp: 1\n# ID\tPrediction\tSP(Sec/SPI)\tOTHER\tCS Position\n"
        "P1\tSP(Sec/SPI)\t0.75\t0.25\tCS pos: 20-21. AXA-AA. Pr: 0.5\nP2\tOTHER\t0\t1\t\n",
        {"P1": ("secretory", 0.75, SECRETED), "P2": ("", 0, {})},
    ),
    "signalp 6": (
        "# SignalP-6.0\tOrganism: Other\tTimestamp: 1\n"
        "# ID\tPrediction\tOTHER\tSP(Sec/SPI)\tLIPO(Sec/SPII)\tCS Position\n"
        "P1\tLIPO\t0.25\t0.25\t0.5\tCS pos: 20-21. Pr: 0.5\n",
        {"P1": ("secretory", 0.75, SECRETED)},
    ),
    "mitofates": (
        "Sequence ID\tProbability of presequence\tPrediction\tNet charge\n"
        "P1\t0.75\tPossessing mitochondrial presequence\t0.1\t\nP2\t0.000\tNo mitochondrial presequence\t0\t\n",
        {"P1": ("mitochondrion", 0.75, {"mitochondrion": 0.75}), "P2": ("", 0, {})},
    ),
    "localizer": (
        "# -----\n# LOCALIZER 1.0.5 Predictions (-p mode) \n# -----\n"
        "Identifier\tChloroplast   \tMitochondria  \tNucleus\n"
        "P1        \tY (0.75 | 1-40)\t-       \tY (KRKR,RKKR)\nP2        \t-      \t-      \t-      \n"
        "------------\n# Proteins analyzed: 2 from file: in.fasta\n\n# Number of proteins with cTP: 1 (50.0%)\n",
        {"P1": ("nucleus,plastid", 1, {"plastid": 0.75, "nucleus": 1}), "P2": ("", 0, {})},
    ),
    "wolfpsort": (
        "# k used for kNN is: 16\nP1 cyto_nucl 7, nucl 6, cyto 6, E.R. 2\nP2 E.R. 12\n",
        {
            "P1": ("cytosol,nucleus", 7 / 16, {"nucleus": 0.375, "cytosol": 0.375, "secretory": 0.125}),
            "P2": ("secretory", 0.75, SECRETED),
        },
    ),
    "wolfpsort web": (
        "P1 details E.R._golg: 7, golg: 6, E.R.: 6, mito: 4\n",
        {"P1": ("secretory", 7 / 16, {"secretory": 0.75, "mitochondrion": 0.25})},
    ),
    "mulocdeep": (MULOCDEEP, {"P1": ("secretory", 0.75, {"nucleus": 0.1, "cytosol": 0.1, "secretory": 0.8})}),
}
TOPOLOGIES = {
    "deeptmhmm": "##gff-version 3\n# P1 Length: 90\n# P1 Number of predicted TMRs: 1\nP1\tsignal\t1\t20\t\t\t\t\n"
    "P1\tTMhelix\t40\t60\t\t\t\t\n//\n# P2 Length: 9\nP2\tinside\t1\t9\t\t\t\t\n//\nP3\tTMhelix\t1\t20\n",
    "deeptmhmm 3line": ">P1 | SP+TM\nMKLV\nSSMM\n>P2 | GLOB\nMK\nII\n>P3 | TM\nMK\nMM\n",
    "phobius": "SEQENCE ID   TM SP PREDICTION\nP1   1  Y n5-16c21/22o37-59i\nP2   0  0 o\nP3  10  0 i35-57o\n",
    "phobius long": "ID   P1\nFT   SIGNAL        1     21\nFT   TOPO_DOM     22     36       NON CYTOPLASMIC.\n"
    "FT   TRANSMEM     37     59\n//\nID   P2\nFT   TOPO_DOM 1 9 CYTOPLASMIC.\n//\nID   P3\nFT   TRANSMEM 3 25\n//\n",
    "tmhmm": "P2\tlen=9\tExpAA=0.01\tFirst60=0.01\tPredHel=0\tTopology=o\n"
    "P3\tlen=94\tExpAA=22.44\tFirst60=22.44\tPredHel=1\tTopology=i7-29o\n",
    "tmhmm long": "# P2 Length: 9\n# P2 Number of predicted TMHs:  0\nP2\tTMHMM2.0\toutside\t     1     9\n"
    "P3\tTMHMM2.0\tinside\t     1     6\nP3\tTMHMM2.0\tTMhelix\t     7    29\n",
}


def categories_of(text):
    places = Categories(PRESETS["suba6"])
    _, mask = places.masks(text or "", {}) or (0, 0)
    return ",".join(name for bit, name in enumerate(places.names) if mask >> bit & 1)


@pytest.mark.parametrize("name", SCORED)
def test_a_call_and_its_probabilities(read, name):
    text, expected = SCORED[name]
    reading = read(text)
    assert (reading.table.format, reading.table.kind) == (name.split()[0], "probabilities")
    columns, found = reading.table.roles["values"], {}
    for id, call, score, *values in reading.rows("id", "location", "score", *columns):
        sums = {}
        for column, value in zip(columns, map(float, values), strict=True):
            sums[categories_of(column)] = sums.get(categories_of(column), 0) + value
        found[id] = (categories_of(call), float(score), {key: round(value, 9) for key, value in sums.items() if value})
    assert found == expected
    assert not reading.left_out


@pytest.mark.parametrize("name", TOPOLOGIES)
def test_topologies(read, name):
    expected = [("P1", "SP", "signal peptide and helix"), ("P2", None, "soluble"), ("P3", "plasma membrane", "helix")]
    reading = read(TOPOLOGIES[name])
    assert (reading.table.format, reading.left_out) == (name.split()[0], {})
    assert reading.rows("id", "location", "grade") == expected[name.startswith("tmhmm") :]


@pytest.mark.parametrize("text", [MULOCDEEP, SCORED["wolfpsort"][0], TOPOLOGIES["phobius"], TOPOLOGIES["tmhmm"]])
def test_a_line_that_is_not_the_tools_is_counted(read, text):
    assert read(text + "Killed by signal 9\n").left_out == {"malformed line": 1}


def test_published_predictions(read, shared):
    folder = shared / "formats/predictors"
    with (folder / "deeploc-2.1.csv").open() as file:
        rows = [(row["Protein_ID"], row["Localizations"]) for row in csv.DictReader(file)]
    assert read(folder / "deeploc-2.1.csv").rows("id", "location") == rows
    assert len(read(folder / "deeploc-2.1.csv").table.roles["values"]) == 10
    for name, telltale, call in [("signalp-6.txt", "\tSP\t", "SP"), ("mulocdeep.txt", ":Membrane|", "Cell membrane")]:
        assert read(folder / name).rows("location").count((call,)) == (folder / name).read_text().count(telltale) > 0
    assert read(folder / "mitofates.txt").rows("location") == [(None,)] * 399
    text, grades = (folder / "DeepTMHMM.gff3").read_text(), read(folder / "DeepTMHMM.gff3").rows("grade")
    assert sum("helix" not in grade for (grade,) in grades) == text.count("TMRs: 0")
    assert sum("signal" in grade for (grade,) in grades) == text.count("\tsignal\t")
