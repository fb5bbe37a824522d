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
from pysuba.evidence import Evidence
from pysuba.evidence.staged import LABELS
from pysuba.inference.arrays import gathered
from pysuba.inference.features import Vocabulary
from pysuba.inference.learning import Lessons
from pysuba.inference.posterior import Fit, called, posterior
from pysuba.inference.training import Labels, dealt, sampled
from pysuba.model.file import Method
from pysuba.model.kinds.base import Array, Named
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
    vocabulary = Vocabulary.of(db, evidence, "calibrated")
    db.create("dealt", dealt(evidence, LABELS, folds, seed))
    tested = db.create("tested", render("inference/evaluation/tested", sample=sampled(LABELS, vocabulary)))
    labels = Labels.of(db, evidence, tested)
    entities, families = gathered(db.batches(f"select entity, turn from {tested} order by entity"))
    if len(set(labels.fold)) < folds:
        raise PysubaError(
            f"the gold standard has only {len(set(families))} groups that can be held out, too few for {folds} folds.\n"
            "Use fewer folds or smaller groups. Ids that differ only after a final dot are one gene's isoforms."
        )
    held = HeldOut(labels, entities, families, {}, {}, {}, {}, np.zeros_like(labels.gold))

    turn, stopped = threading.Lock(), threading.Event()

    def predict(fold: int) -> list[dict[str, Array]]:
        with turn:  # the folds share one connection, and its work tables
            lessons, features = _split(db, evidence, vocabulary, fold)
        fits = {"calibrated": lessons.fit("calibrated"), "naive": lessons.fit("naive")}
        naive, chosen = fits["naive"], fits[method]
        contributions = {name: naive.contribution(name, features[name]) for name in evidence.sources}
        consensus = {name: fit.probabilities(features) for name, fit in fits.items()}
        held.calls[:, labels.fold == fold] = called(consensus[method], chosen.call_ratio)
        alone = {
            name: replace(naive, sources={name: source}).probabilities(features)
            for name, source in evidence.sources.items()
        }
        without = {
            name: lessons.without(name).fit(method, chosen).probabilities(features)
            for name in evidence.sources
            if ablate and not stopped.is_set()
        }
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


def _split(db: Database, evidence: Evidence, vocabulary: Vocabulary, fold: int) -> tuple[Lessons, dict[str, Named]]:
    """What the other folds teach, and this fold's features. Neither can see a label of this fold."""
    visible = Sql(f"(select entity, mask, categories, scored from pysuba.dealt where fold <> {fold})")
    hidden = Sql(f"(select entity from pysuba.dealt where fold = {fold})")
    matrix = evidence.stored
    if recounted := evidence.features(visible, only_from_gold=True):
        from_gold = [number for number, source in enumerate(evidence.sources.values()) if source.reads_gold]
        features = render("inference/matrix", features=recounted)
        select = render("inference/evaluation/fold_matrix", stored=matrix, recounted=features, from_gold=from_gold)
        matrix = db.create("fold_matrix", select)
    lessons = Lessons.of(db, evidence, vocabulary, "calibrated", visible, matrix, hidden)
    return lessons, vocabulary.gather(db, Sql(f"(select entity from pysuba.tested where fold = {fold})"), matrix)


def _vote(naive: Fit, features: dict[str, Named], contributions: dict[str, Array]) -> Array:
    """Each source that speaks votes for the class that it favours. The prior, as one more vote, breaks ties."""
    votes = naive.prior[:, None]
    for name, values in contributions.items():
        speaks = (features[name]["listed"] > 0) | (len(values) == 2)  # with two classes, silence is an answer too
        votes = votes + called(values, None) * (speaks & (np.ptp(values, axis=0) > 0))
    return posterior(np.log(votes))
