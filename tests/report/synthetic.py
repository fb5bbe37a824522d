"""Small seeded models, in which each source is right some of the time."""

import csv
from pathlib import Path

import numpy as np

PLACES = ["cytosol", "mitochondrion", "nucleus", "peroxisome", "plastid", "golgi"]


def table(folder, name, header, rows):
    with (folder / name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return {"file": str(folder / name)}


def location_model(folder, *, predictors=("signal",), papers=False, places=PLACES, prefix="P", size=240, labelled=160):
    """No source speaks of the last protein."""
    random = np.random.default_rng(1)
    ids = [f"{prefix}{number:03}" for number in range(size)]
    truth = np.arange(size) % len(places)

    def guesses(skill):
        guessed = np.where(random.random(size) < skill, truth, random.integers(len(places), size=size))
        return [(id, places[guess]) for id, guess in zip(ids[:-1], guessed, strict=False)]

    sources = {
        name: {"kind": "categorical", **table(folder, f"predictor{number}.csv", ["id", "location"], guesses(0.6))}
        for number, name in enumerate(predictors)
    }
    if papers:
        reports = [(*guess, 9000 + number) for number, guess in enumerate(guesses(0.8))][::2]
        reports += [(ids[0], places[0], paper) for paper in ["<i>thesis</i>", *range(9900, 9923)]]
        reports += [(ids[1], places[1], paper) for paper in ["Dean et al., 2017", 9950]]
        reports += [("UNSCORED1", places[0], 9951)]
        sources["gfp"] = {"kind": "publications", **table(folder, "gfp.csv", ["id", "location", "paper"], reports)}
    gold = [(id, places[place]) for id, place in zip(ids[:labelled], truth, strict=False)]
    return {
        "task": "location",
        "universe": table(folder, "universe.csv", ["id"], [[id] for id in ids]),
        "gold": table(folder, "gold.csv", ["id", "location"], gold),
        "sources": sources,
    }


def profile_source(folder, size=240, places=6, fractions=8):
    """Each compartment peaks in a fraction of its own. P003 lacks its third value, and the last ten proteins all."""
    values = np.random.default_rng(3).normal(1, 0.2, (size - 10, fractions))
    values[np.arange(len(values)), np.arange(len(values)) % places] += 2
    rows = [[f"P{number:03}", *row] for number, row in enumerate(values.round(3))]
    rows[3][3] = ""
    return table(folder, "fractions.csv", ["id", *(f"F{fractions - number}" for number in range(fractions))], rows)


def read(input):
    """An input's rows, straight from its file."""
    with Path(input["file"]).open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file))[1:]


def interaction_model(folder, size=400):
    """Half the pairs are spelled with the later id first. B1 is the start of other ids, as YDR363W is of YDR363W-A."""
    random = np.random.default_rng(2)
    pairs = [(f"A{number:03}", f"B{number % 37}")[:: 1 if number % 2 else -1] for number in range(size)]
    real = random.random(size) < 0.4
    scores = np.where(real, random.beta(5, 2, size), random.beta(2, 5, size)).round(4)
    screen = table(folder, "screen.csv", ["a", "b", "score"], [(*p, x) for p, x in zip(pairs, scores, strict=True)])
    listed = [pair for pair, chance in zip(pairs, np.where(real, 0.6, 0.1), strict=True) if random.random() < chance]
    labels = [(*pair, int(label)) for pair, label in zip(pairs[:300], real, strict=False)]
    return {
        "task": "interaction",
        "universe": screen,
        "gold": table(folder, "gold.csv", ["a", "b", "label"], labels),
        "sources": {
            "screen": {"kind": "score", **screen},
            "curated": {"kind": "membership", **table(folder, "curated.csv", ["a", "b"], listed)},
        },
    }
