"""Predicts each fold from the others."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from pysuba.engine.database import Database
from pysuba.engine.templates import Sql, render
from pysuba.errors import PysubaError
from pysuba.evidence.features import features_of, whole_labels
from pysuba.evidence.staged import LABELS, Evidence
from pysuba.inference.ablation import without_each
from pysuba.inference.blocks import Features, gather
from pysuba.inference.learning import TrainingData, start_for
from pysuba.inference.posterior import Fit, posterior
from pysuba.inference.training import Labels, in_folds, sampled
from pysuba.model.file import Method
from pysuba.model.tasks import called
from pysuba.support.arrays import Array, gathered
from pysuba.support.progress import progress

MOST_AT_ONCE = 3  # folds. Each holds its own training matrix


@dataclass(frozen=True)
class HeldOut:
    """Predictions for labelled entities, each made without its label. Arrays are by class and entity."""

    labels: Labels
    entities: NDArray[np.int64]
    families: NDArray[np.int64]
    consensus: dict[str, Array]  # calibrated, naive and vote
    alone: dict[str, Array]  # each source by itself
    without: dict[str, Array]  # the consensus less each source, if asked for
    contributions: dict[str, Array]  # each source's naive log-likelihood
    calls: NDArray[np.bool_]


def cross_validate(db: Database, evidence: Evidence, method: Method, *, folds: int, seed: int, ablate: bool) -> HeldOut:
    """`evidence` has its derived sources."""
    db.create(
        "labelled_features",
        render(
            "inference/evaluation/labelled_features",
            rows=evidence.feature_rows,
            but=[evidence.rows[name].number for name in evidence.read_gold],
        ),
    )
    db.create("fold_of", in_folds(evidence, LABELS, folds, seed))
    tested = db.create("tested", render("inference/evaluation/tested", sample=sampled(LABELS, evidence)))
    labels = Labels.of(db, evidence, tested)
    entities, families = gathered(db.batches(f"select entity, family_number from {tested} order by entity"))
    if len(set(labels.fold)) < folds:
        raise PysubaError(
            f"the gold standard has only {len(set(families))} groups that can be held out, too few for {folds} folds.\n"
            "Use fewer folds or smaller groups. Ids that differ only after a final dot are one gene's isoforms."
        )
    held = HeldOut(labels, entities, families, {}, {}, {}, {}, np.zeros_like(labels.gold))

    start = start_for(db, evidence)
    if method == "agreement":  # It sees no label, so one fit serves every fold.
        agreed, universe = TrainingData.learn(db, evidence, method)
        features = gather(db, evidence, tested)
        held.consensus[method] = agreed.probabilities(features)
        held.calls[:] = called(held.consensus[method], None)
        held.without.update(without_each(universe, agreed, features) if ablate else {})

    one_at_a_time, stopped = threading.Lock(), threading.Event()

    def predict(fold: int) -> list[dict[str, Array]]:
        with one_at_a_time:  # the folds share one connection, and its work tables
            training, features = split(db, evidence, fold, start)
        fits = {"calibrated": training.fit("calibrated"), "naive": training.fit("naive")}
        naive, chosen = fits["naive"], fits.get(method)
        contributions = {name: naive.contribution(name, features) for name in evidence.model.sources}
        consensus = {name: fit.probabilities(features) for name, fit in fits.items()}
        if chosen:
            held.calls[:, labels.fold == fold] = called(consensus[method], chosen.call_ratio)
        alone = {
            name: replace(naive, sources={name: source}).probabilities(features)
            for name, source in evidence.model.sources.items()
        }
        without = without_each(training, chosen, features) if chosen and ablate and not stopped.is_set() else {}
        return [consensus | {"vote": _vote(naive, features, contributions)}, alone, without, contributions]

    wholes = held.consensus, held.alone, held.without, held.contributions
    workers = min(db.threads, MOST_AT_ONCE)
    with progress("Cross-validating", folds) as done, threadpool_limits(1), ThreadPoolExecutor(workers) as pool:
        try:
            for fold, parts in enumerate(pool.map(predict, range(folds))):
                for whole, part in zip(wholes, parts, strict=True):
                    for name, values in part.items():
                        whole.setdefault(name, np.zeros(labels.gold.shape))[:, labels.fold == fold] = values
                done(fold + 1)
        finally:
            stopped.set()
    return held


def split(db: Database, evidence: Evidence, fold: int, agreed: Fit | None = None) -> tuple[TrainingData, Features]:
    """What the other folds teach, and this fold's features. Neither can see a label of this fold."""
    visible = Sql(f"(select entity, mask, categories, scored from pysuba.fold_of where fold <> {fold})")
    hidden = Sql(f"(select entity from pysuba.fold_of where fold = {fold})")
    recounted = Sql(f"({features_of(evidence.model, evidence.rows, evidence.read_gold, whole_labels(visible))})")
    db.create("recounted_features", render("inference/evaluation/labelled_features", rows=recounted, but=[]))
    rows = Sql("(select * from pysuba.labelled_features union all select * from pysuba.recounted_features)")
    tested = Sql(f"(select entity from pysuba.tested where fold = {fold})")
    return TrainingData.of(db, evidence, "calibrated", visible, rows, hidden, agreed), gather(
        db, evidence, tested, rows
    )


def _vote(naive: Fit, features: Features, contributions: dict[str, Array]) -> Array:
    """Each source that speaks votes for the class that it favours. The prior, as one more vote, breaks ties."""
    votes = naive.prior[:, None]
    for name, values in contributions.items():
        speaks = (features[name]["listed"] > 0) | (len(values) == 2)  # with two classes, silence is an answer too
        votes = votes + called(values, None) * (speaks & (np.ptp(values, axis=0) > 0))
    return posterior(np.log(votes))
