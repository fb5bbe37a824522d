"""The files that predictors of location, of targeting signals and of membrane topology write."""

import re
from functools import partial
from typing import Any

from pysuba.io.readers.described import Headed, Headless
from pysuba.io.readers.table import LEFT_OUT
from pysuba.io.readers.text import TextFile

_WOLF_SITES = ("chlo", "cysk", "cyto", "E.R.", "extr", "golg", "lyso", "mito", "nucl", "pero", "plas", "vacu")
_WOLF_SITE = f"(?:{'|'.join(map(re.escape, _WOLF_SITES))})"
_GAP = r"[\s,;]+"  # a spreadsheet may have saved the file with its own separator


def _wolf_settings(file: TextFile) -> dict[str, Any]:
    stated = re.search(r"kNN\sis:\s*(\d+)", file.sample.text)
    return {"neighbours": int(stated[1]) if stated else 0, "site": _WOLF_SITE}


# A predictor writes a row for every protein that it was given, so a missing row says nothing.
_table = partial(Headed, kind="probabilities", absent="ignore", score_range=(0, 1), is_portable=True)
_lines = partial(Headless, kind="probabilities", absent="ignore", score_range=(0, 1))
_topology = partial(Headless, kind="grade", absent="ignore", adds=("id", "location", "grade", LEFT_OUT))

FORMATS = (
    _table(
        name="deeploc",
        mark="localizations",
        fields={
            "id": "proteinid",
            "location": "localizations",
            "values": "cytoplasm|nucleus|extracellular|cellmembrane|mitochondrion|plastid|endoplasmicreticulum"
            "|lysosomevacuole|golgiapparatus|peroxisome",
        },
        needs=("id", "location", "values"),
        template="predictors/likeliest",
        adds_numbers=("score",),
    ),
    _table(
        name="targetp",
        mark="prediction",
        fields={"id": "id", "location": "prediction", "values": "sp|mtp|ctp|lutp", "transit": "mtp"},
        needs=("id", "location", "transit"),
        template="predictors/likeliest",
        adds_numbers=("score",),
    ),
    _table(
        name="signalp",
        mark="prediction",
        fields={"id": "id", "prediction": "prediction", "other": "other", "signal": "spsecspi"},
        needs=("id", "prediction", "other", "signal"),
        template="predictors/signalp",
        adds=("location",),
        adds_numbers=("score", "SP"),
    ),
    _table(
        name="mitofates",
        mark="presequence",
        fields={"id": "sequenceid", "probability": "probabilityofpresequence", "prediction": "prediction"},
        needs=("id", "probability", "prediction"),
        template="predictors/mitofates",
        adds=("location",),
        adds_numbers=("score", "mitochondrion"),
    ),
    _table(
        name="localizer",
        mark="identifier",
        fields={"id": "identifier", "cTP": "chloroplast", "mTP": "mitochondria", "nuclear": "nucleus"},
        needs=("id", "cTP", "mTP", "nuclear"),
        template="predictors/localizer",
        adds=("location", LEFT_OUT),
        adds_numbers=("score", "cTP", "mTP", "nuclear"),
        is_portable=False,
    ),
    _lines(
        name="wolfpsort",
        marks=("kNN", *_WOLF_SITES),
        line=rf"# k used for kNN|[^\s,;]+\s+(details\s+)?{_WOLF_SITE}(_{_WOLF_SITE})?:? \d[\d.]*(, |\s*$)",
        template="predictors/wolfpsort",
        adds=("id", "location", LEFT_OUT),
        adds_numbers=("score", *_WOLF_SITES),
        settings=_wolf_settings,
    ),
    _lines(
        name="mulocdeep",
        marks=("prediction:",),
        line=rf">.*{_GAP}Nucleus:\d.*{_GAP}prediction:",
        template="predictors/mulocdeep",
        adds=("id", "location", LEFT_OUT),
        adds_numbers=(
            *("score", "Nucleus", "Cytoplasm", "Secreted", "Mitochondrion", "Cell membrane", "Endoplasmic"),
            *("Plastid", "Golgi_apparatus", "Lysosome", "Peroxisome"),
        ),
    ),
    _topology(
        name="deeptmhmm",
        marks=("TMRs", " | "),
        line=r"# .* Number of predicted TMRs:|>.* \| (GLOB|SP|TM|SP\+TM|BETA)\s*$",
        template="predictors/deeptmhmm",
    ),
    _topology(
        name="tmhmm",
        marks=("TMHs", "ExpAA"),
        line=rf"# .* Number of predicted TMHs:|.*{_GAP}len=\d+{_GAP}ExpAA=",
        template="predictors/tmhmm",
    ),
    _topology(
        name="phobius",
        marks=("PREDICTION", "CYTOPLASMIC"),
        line=rf"SEQU?ENCE{_GAP}ID{_GAP}TM{_GAP}SP{_GAP}PREDICTION|FT +(TOPO_DOM|DOMAIN) +\d+ +\d+ +(NON )?CYTOPLASMIC",
        template="predictors/phobius",
    ),
)
