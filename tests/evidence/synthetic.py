"""A small synthetic proteome and network, with evidence of several kinds, as data frames."""

import numpy as np
import polars as pl

import pysuba

CATEGORIES = ["cytosol", "mitochondrion", "nucleus"]
SIZE, LABELLED = 150, 90
IDS = [f"P{number:03}" for number in range(SIZE)]
TRUTH = np.arange(SIZE) % 3
GOLD = pl.DataFrame({"id": IDS, "location": np.array(CATEGORIES)[TRUTH]})[:LABELLED]
PAIRS = pl.DataFrame({"a": IDS, "b": IDS[7:] + IDS[:7]})
IS_REAL = TRUTH == 0


def located(**sources):
    """A model of locations with these sources."""
    categories = {name: [name] for name in CATEGORIES}
    inputs = {"universe": {"file": pl.DataFrame({"id": IDS})}, "gold": {"file": GOLD}}
    return {"task": "location", "categories": categories, **inputs, "sources": sources}


def paired(**sources):
    """A model of interactions with these sources."""
    gold = PAIRS.with_columns(label=IS_REAL.astype(int))[:LABELLED]
    return {"task": "interaction", "universe": {"file": PAIRS}, "gold": {"file": gold}, "sources": sources}


def without(model, *keys):
    return {key: value for key, value in model.items() if key not in keys}


def noisy_truth(seed, right=0.75):
    """Each protein's class as a fallible source sees it."""
    random = np.random.default_rng(seed)
    return np.where(random.random(SIZE) < right, TRUTH, random.integers(3, size=SIZE))


def chances(seed=0):
    """A predictor's probabilities, with a column for each category."""
    shapes = 1 + 3 * np.eye(3)[noisy_truth(seed)]
    draws = np.random.default_rng(seed).gamma(shapes) + 0.05
    return pl.DataFrame({"id": IDS} | dict(zip(CATEGORIES, (draws / draws.sum(axis=1, keepdims=True)).T, strict=True)))


def profile(seed=0, columns=6):
    random = np.random.default_rng(seed)
    values = random.normal(size=(3, columns))[TRUTH] + random.normal(size=(SIZE, columns))
    return pl.DataFrame({"id": IDS} | {f"F{number}": column for number, column in enumerate(values.T, 1)})


def posterior(model, method=None, **options):
    """The probabilities of a run, by entity and class."""
    with pysuba.open(model) as study:
        return numbers(study.run(method, **options).calls.pl())


def numbers(calls):
    return calls.select(CATEGORIES if "id" in calls.columns else "probability").to_numpy()


def query(model, select, method="naive"):
    with pysuba.open(model) as study:
        study.run(method)
        return study.sql(select).fetchall()


def features(model):
    """The features of a model's only source, other than being listed."""
    rows = query(model, "select * exclude (source) from features where feature <> 'listed'")
    return {row[:-1]: row[-1] for row in rows}
