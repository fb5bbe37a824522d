"""Predicts each fold from the others."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from threadpoolctl import threadpool_limits

from pysuba.engine.database import Database
from pysuba.engine.templates import Sql, macros, render
from pysuba.errors import PysubaError, listing
from pysuba.evidence.features import features_of, whole_labels
from pysuba.evidence.scores import unfit_for_betas
from pysuba.evidence.staged import LABELS, Evidence
from pysuba.inference.blocks import Features, gather
from pysuba.inference.evaluation.ablation import without_each
from pysuba.inference.evaluation.held_out import HeldOut, simpler_models
from pysuba.inference.families.beta import MARGIN
from pysuba.inference.learning import TrainingData, start_for
from pysuba.inference.posterior import Fit
from pysuba.inference.training.folding import in_folds, influence
from pysuba.inference.training.sample import sampled
from pysuba.model.file import Method
from pysuba.model.tasks import called
from pysuba.support.arrays import Named
from pysuba.support.progress import progress

MOST_AT_ONCE = 3  # folds. Each holds its own training matrix.


def cross_validate(
    db: Database, evidence: Evidence, method: Method, *, folds: int, seed: int, ablate: bool, compare: bool = True
) -> HeldOut:
    """With `compare`, other models predict too, and `evidence` must have its derived sources whatever the method."""
    recounted = [evidence.rows[name].number for name in evidence.read_gold]
    select = render("inference/evaluation/labelled_features", rows=evidence.feature_rows, but=recounted)
    db.create("labelled_features", select)
    held = _folds(db, evidence, folds, seed)
    if method == "agreement":  # It sees no label, so one fit serves every fold.
        agreed, universe = TrainingData.learn(db, evidence, method)
        features = gather(db, evidence, Sql("pysuba.tested"))
        held.consensus[method] = agreed.probabilities(features)
        held.calls[:] = called(held.consensus[method], None)
        held.without.update(without_each(universe, agreed, features) if ablate else {})
        if not compare:
            return held

    learned: Method = "calibrated" if compare else method
    start = start_for(db, evidence) if learned == "calibrated" else None
    unfit = unfit_for_betas(db, evidence, MARGIN) if compare else {}
    if unfit:
        held.remarks.append(f"Naive Bayes cannot take the scale of {listing(unfit)}, so here it has their ranks.")
    one_at_a_time, stopped = threading.Lock(), threading.Event()

    def predict(fold: int) -> dict[str, Named]:
        with one_at_a_time:  # The folds share one connection, and its work tables.
            training, features = split(db, evidence, fold, folds, start, learned)
        fit = training.fit(learned)
        predictions = simpler_models(training, features, unfit) if compare else {"consensus": {}}
        predictions["consensus"] = {learned: fit.probabilities(features)} | predictions["consensus"]
        if method != "agreement":
            fit = fit if method == learned else training.fit(method)
            held.calls[:, held.labels.fold == fold] = called(predictions["consensus"][method], fit.call_ratio)
            predictions["without"] = without_each(training, fit, features) if ablate and not stopped.is_set() else {}
        return predictions

    workers = min(db.threads, MOST_AT_ONCE)
    with progress("Cross-validating", folds) as done, threadpool_limits(1), ThreadPoolExecutor(workers) as pool:
        try:
            for fold, predictions in enumerate(pool.map(predict, range(folds))):
                held.record(held.labels.fold == fold, predictions)
                done(fold + 1)
        finally:
            stopped.set()
    return held


def split(
    db: Database, evidence: Evidence, fold: int, folds: int, agreed: Fit | None = None, method: Method = "calibrated"
) -> tuple[TrainingData, Features]:
    """What the other folds teach, and this fold's features. Neither can see a label of this fold, or one set aside."""
    parts = macros("inference/evaluation/split")
    visible, hidden = Sql(parts.visible(fold, aside=folds)), Sql(parts.hidden(fold, aside=folds))
    recounted = Sql(f"({features_of(evidence.model, evidence.rows, evidence.read_gold, whole_labels(visible))})")
    db.create("recounted_features", render("inference/evaluation/labelled_features", rows=recounted, but=[]))
    rows, tested = Sql(parts.feature_rows()), Sql(parts.tested(fold))
    training = TrainingData.of(db, evidence, method, visible, rows, hidden, agreed)
    return training, gather(db, evidence, tested, rows)


def _folds(db: Database, evidence: Evidence, folds: int, seed: int) -> HeldOut:
    """Makes the work tables `fold_of`, of all the labels, and `tested`, of those that are predicted."""
    sample = sampled(LABELS, evidence)
    _, whole_groups = in_folds(db, "fold_of", evidence, LABELS, folds, seed, sample)
    held = HeldOut.of(
        db, evidence, db.create("tested", render("inference/evaluation/tested", sample=sample, aside=folds))
    )
    sorts = db.rows(f"select distinct is_complex from {evidence.groups}") if evidence.groups else []
    has_complexes, has_own_groups = (True,) in sorts, (False,) in sorts
    if len(set(held.labels.fold)) < folds or (has_own_groups and not whole_groups):
        raise PysubaError(
            f"the gold standard has too few groups that can be held out to fill {folds} folds.\n"
            "Use fewer folds or smaller groups. Ids that differ only after a final dot are one gene's isoforms."
        )
    if (damped := influence(db, evidence, sample, Sql("pysuba.tested"))) is not None:
        held.beyond_giants = damped == 1
    if whole_groups:
        held.gold_mix = np.array([evidence.class_sizes[name] for name in evidence.categories]) / evidence.labelled
        [(aside,)] = db.rows(f"select count(*) from pysuba.fold_of where fold = {folds}")
        held.split = "complexes" if has_complexes and evidence.model.split == "complexes" else "groups"
        positive = np.average(held.labels.gold[0], weights=held.labels.weight)
        held.remarks.append(
            f"Whole {held.split} were held out. Of {evidence.labelled:,} labelled pairs, {aside:,} join two folds "
            f"and were set aside, so {positive:.0%} of the rest are positive, against {held.gold_mix[0]:.0%} of all."
        )
    elif has_complexes:
        why = "" if evidence.model.split == "random" else f", as the complexes are too few to fill {folds} folds"
        held.remarks.append(f"Pairs were held out at random{why}. This flatters the model on complexes that are new.")
    return held
