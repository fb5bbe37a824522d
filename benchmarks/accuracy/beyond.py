"""Whether probabilities hold beyond the gold standard, and what can be told of a list."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from sklearn.ensemble import RandomForestClassifier

import pysuba
from benchmarks.accuracy import real
from benchmarks.accuracy.truth import Evidence, Truth, judged
from benchmarks.harness import Bench
from benchmarks.harness import pysuba as command
from benchmarks.markdown import cost, table, times, verdict

FOLDS = 5
LISTS = 100


def imaging(bench: Bench) -> Iterator[str]:
    """Trains on the human markers, and tests on proteins that microscopists placed."""
    model, results = real.model("human", "location.toml"), {}
    markers = Truth.of_model(model)
    truth = Truth.of(pl.read_csv(real.DATA / "human" / "imaging.tsv", separator="\t"), markers.categories, "location")
    for name, soften in (("softened", True), ("unsoftened", False)):
        with pysuba.open(model | {"soften": soften}) as study:
            results[name], evidence = judged(truth.chances(study.run()), truth.gold), Evidence.of(study)
    values = np.array([values for own in evidence.features.values() for values in own.values()]).T
    forest = RandomForestClassifier(50 if bench.quick else 500, random_state=0)
    forest.fit(values[evidence.rows_of(markers.labels)], markers.gold.argmax(axis=1))
    votes = (
        forest.predict_proba(values[evidence.rows_of(truth.labels)]) * forest.n_estimators + 1
    )  # Zero would be infinitely wrong.
    results["random forest"] = judged(votes / votes.sum(axis=1, keepdims=True), truth.gold)
    rows = [
        {"model": name}
        | {key: f"{value:.3f}" if key in ("accuracy", "log loss") else f"{value:.0f}" for key, value in each.items()}
        for name, each in results.items()
    ]
    soft, plain = results["softened"], results["unsoftened"]
    loss, wrong, sure = (
        soft["log loss"] / plain["log loss"],
        soft["wrong"] / plain["wrong"],
        soft["sure"] / len(truth.gold),
    )
    targets = [
        verdict(f"Log loss is {loss:.2f} of the unsoftened, at most 0.8", loss <= 0.8),
        verdict(f"Sure mistakes are {wrong:.2f} as many, at most 0.4", wrong <= 0.4),
        verdict(f"{sure:.0%} are still sure, at least 10%", sure >= 0.1),
    ]
    yield table(rows, f"{'. '.join(targets)}.", f"{len(truth.gold)} human proteins placed by microscopy")


def withheld(bench: Bench) -> Iterator[str]:
    """Each fifth of the labels is really removed in turn, so that those entries are softened as unlabelled ones are."""
    models = {
        "human": real.model("human", "location.toml"),
        **{name: real.model(name) for name in ("arabidopsis", "yeast")},
    }
    rows = []
    for name, model in models.items():
        soft, plain = _withheld_losses(model, 1 if bench.quick else FOLDS)
        target = ("at most 0.38", soft <= 0.38) if name == "human" else ("loses at most 0.01", soft <= plain + 0.01)
        rows.append(
            {"labels": name, "softened": f"{soft:.3f}", "unsoftened": f"{plain:.3f}", "target": verdict(*target)}
        )
    yield table(rows, title="Log loss on withheld labels")


def _withheld_losses(model: dict, folds: int) -> np.ndarray:
    with pysuba.open(model) as study:
        labels = study.sql("from gold order by all").pl()
        categories = list(study.run().prior)
    pairs = model["task"] == "interaction"
    labels = labels if pairs else labels.filter("in_universe")
    fold, losses = np.random.default_rng(0).permutation(len(labels)) % FOLDS, np.zeros((folds, 2))
    for number in range(folds):
        known, truth = labels.filter(fold != number), Truth.of(labels.filter(fold == number), categories)
        gold = known.select("a", "b", label="categories") if pairs else known.select("id", location="locations")
        for place, soften in enumerate((True, False)):
            with pysuba.open(model | {"gold": {"file": gold}, "soften": soften}) as study:
                result = study.run()
                if pairs:
                    aligned = truth.labels.join(result.calls.pl(), ["a", "b"], "left", maintain_order="left")
                    chances = np.column_stack([aligned["probability"], 1 - aligned["probability"]])
                else:
                    chances = truth.chances(result)
            losses[number, place] = judged(chances, truth.gold)["log loss"]
    return losses.mean(axis=0)


def make_up(bench: Bench) -> Iterator[str]:
    """Lists of withheld Arabidopsis proteins, each with a random mix of compartments and random abundances."""
    model, random, rows = real.model("arabidopsis"), np.random.default_rng(0), []
    labelled = Truth.of_model(model)
    known = random.random(len(labelled.gold)) < 0.5
    truth = labelled.taken(~known)
    shares, classes = truth.gold / truth.gold.sum(axis=1, keepdims=True), len(truth.categories)
    with pysuba.open(model | {"gold": labelled.taken(known).as_gold()}) as study:
        for size in (100, 10):
            errors = []
            for _ in range(bench.size(LISTS)):
                chance = shares @ (random.dirichlet(np.ones(classes)) / shares.mean(axis=0))
                drawn, abundance = (
                    random.choice(len(shares), size, False, chance / chance.sum()),
                    random.lognormal(size=size),
                )
                proteins = dict(zip(truth.labels["id"][drawn], abundance, strict=True))
                found = study.query("composition", proteins=proteins).pl()[:classes]
                true = {"": shares[drawn].mean(axis=0), "weighted_": abundance @ shares[drawn] / abundance.sum()}
                errors.append([_errors(found, prefix, share) for prefix, share in true.items()])
            for by, (calls, estimate, inside) in zip(("count", "abundance"), np.mean(errors, axis=0), strict=True):
                figure = verdict(f"{estimate:.1f}, at most 5", estimate <= 5) if size == 100 else f"{estimate:.1f}"
                rows.append(
                    {"list": size, "by": by, "calls": f"{calls:.1f}", "estimate": figure, "coverage": f"{inside:.2f}"}
                )
    yield table(rows, "Errors are in points, averaged over compartments and lists.", "A list's make-up")


def _errors(found: pl.DataFrame, prefix: str, true: np.ndarray) -> list[float]:
    names = (f"{prefix}share", *(f"estimated_{prefix}{end}" for end in ("share", "low", "high")))
    calls, estimate, low, high = (found[name].to_numpy() for name in names)
    return [
        100 * np.abs(calls - true).mean(),
        100 * np.abs(estimate - true).mean(),
        np.mean((low <= true) & (true <= high)),
    ]


def interval_cost(bench: Bench) -> Iterator[str]:
    rows = []
    for name in ("arabidopsis/model.toml", "yeast/model.toml", "human/location.toml", "human/network.toml"):
        plain, more = bench.race(
            *(command("run", real.DATA / name, *flag, "-o", "out.tsv") for flag in ([], ["--intervals"]))
        )
        ratio = more.seconds / plain.seconds
        rows.append(
            {
                "model": name,
                "run": cost(plain),
                "with intervals": cost(more),
                "ratio, at most 2×": verdict(times(ratio), ratio <= 2),
            }
        )
    yield table(rows, title="The cost of intervals")
