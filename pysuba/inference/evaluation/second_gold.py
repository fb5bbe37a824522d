"""Judges a run by a second gold standard, on the entities that its own does not label."""

from dataclasses import replace

from msgspec import structs

from pysuba.engine.database import Database
from pysuba.engine.templates import Sql, render
from pysuba.errors import PysubaError, listing
from pysuba.evidence.binding.binder import Binder
from pysuba.evidence.binding.bound import Bound
from pysuba.evidence.ids.lookup import respelled
from pysuba.evidence.scores import unfit_for_betas
from pysuba.evidence.staged import Evidence
from pysuba.inference.blocks import gather
from pysuba.inference.evaluation.ablation import without_each
from pysuba.inference.evaluation.held_out import HeldOut, simpler_models
from pysuba.inference.families.beta import MARGIN
from pysuba.inference.training.folding import in_folds
from pysuba.inference.training.sample import sampled
from pysuba.inference.weights.saved import Weights
from pysuba.model.categories import Categories, lookup_keys
from pysuba.model.inputs import COMPLEXES, Input
from pysuba.model.tasks import called

WHAT = "the second gold standard"


def judge(db: Database, evidence: Evidence, weights: Weights, gold: Input, *, ablate: bool) -> HeldOut:
    """The run's own probabilities, with its prior and any softening, for the entities that only `gold` labels."""
    labels, known = _labels(db, evidence, gold)
    in_folds(db, "fold_of", replace(evidence, groups=None), labels, folds=1, seed=0)
    tested = db.create("tested", render("inference/evaluation/tested", sample=sampled(labels, evidence), aside=1))
    held, fit, features = HeldOut.of(db, evidence, tested), weights.fit, gather(db, evidence, tested)
    if evidence.task.ranking_measures and not held.labels.gold.any(axis=1).all():
        raise PysubaError(f"{WHAT} leaves pairs of only one class to test. {evidence.task.advice_for_an_empty_class}")
    held.record(slice(None), simpler_models(weights.training, features, unfit_for_betas(db, evidence, MARGIN)))
    chances = fit.probabilities(features, unlabelled=True)
    held.consensus = {fit.method: chances} | {name: each for name, each in held.consensus.items() if name != fit.method}
    held.split = "test"
    held.calls = called(chances, fit.call_ratio)
    held.without = without_each(weights.training, fit, features) if ablate else {}
    held.remarks.append(f"Tested on {held.labels.weight.sum():,.0f} {evidence.task.noun}s of {gold.origin}.")
    if known:
        held.remarks.append(f"Another {known:,} are left out, because the model's own gold standard labels them.")
    return held


def _labels(db: Database, evidence: Evidence, gold: Input) -> tuple[Sql, int]:
    """A table of the labels that are new, and the number of those that are not."""
    model, task = evidence.model, evidence.task
    gold = structs.replace(gold, names=(model.gold.names if model.gold else {}) | gold.names)
    places = Categories(model.members, model.other_locations)
    bound = Binder(db, places, "test", structs.replace(model, gold=gold)).bind(WHAT, gold, task.gold_forms)
    others = [role for role in bound.wanted if role not in bound.ids]
    rows = respelled(model, bound.rows, bound.ids, others, members=bound.form == COMPLEXES)
    cells = _cells(db, bound, places) if "location" in others else None
    coded = db.create("test_rows", render("inference/evaluation/test_rows", rows=rows, roles=bound.wanted, cells=cells))
    select = task.sql.labels(coded, bound.wanted, Sql("pysuba.universe_rows"))
    labels = db.create("test_labels", render("inference/evaluation/test_labels", labels=select))
    counts: dict[bool, int] = dict(db.rows(f"select is_new, count(*) from {labels} group by is_new"))
    if not counts:
        raise PysubaError(
            f"{WHAT}, {gold.origin}, labels no {task.noun} of the universe. "
            "Check that its ids are of the same kind, or give the model [aliases]."
        )
    if True not in counts:
        raise PysubaError(
            f"the model's own gold standard labels every {task.noun} that {gold.origin} does, so none is left to test."
        )
    return Sql(f"(select entity, mask, categories, scored from {labels} where is_new)"), counts.get(False, 0)


def _cells(db: Database, bound: Bound, places: Categories) -> Sql:
    """A query of (cell, categories) for each location name in each distinct cell."""
    own_words = lookup_keys(bound.spec.names)
    numbered = [(bound.number, word) for word in own_words]
    select = render("staging/locations/names", located=[bound.only("location")], own_words=numbered)
    names = db.create("test_location_names", select)
    found = {name: places.locations_of(name, own_words) for (name,) in db.rows(f"select distinct name from {names}")}
    if unknown := sorted(name for name, locations in found.items() if locations is None):
        raise PysubaError(
            f"{WHAT} has unknown locations: {listing(unknown, 20)}.\n"
            "Correct them, give their meanings in the model's [gold.names], or list them in other_locations."
        )
    meanings = [(name, places.categories_of(locations)) for name, locations in found.items() if locations]
    table = db.put("test_meanings", {"name": "varchar", "categories": "bigint"}, meanings)
    return Sql(f"(select cell, categories from {names} join {table} using (name))")
