"""A bounded sample of the labelled entities, dealt into folds that keep families together."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pysuba.database import Database
from pysuba.evidence import Evidence
from pysuba.inference.arrays import gathered
from pysuba.inference.features import Vocabulary
from pysuba.kinds.base import Array, Named
from pysuba.templates import Sql, render, rows_of

MOST_ROWS = 50_000
MOST_CELLS = 10_000_000


@dataclass(frozen=True)
class Sample:
    """Labelled entities, in the order of their numbers."""

    features: dict[str, Named]
    gold: NDArray[np.bool_]  # by class and entity
    weight: Array  # how many labelled entities each stands for
    fold: NDArray[np.int32]

    @classmethod
    def of(cls, db: Database, evidence: Evidence, vocabulary: Vocabulary, table: Sql, matrix: Sql) -> "Sample":
        categories, weight, fold = gathered(db.batches(f"select categories, weight, fold from {table} order by entity"))
        gold = categories >> np.arange(len(evidence.categories))[:, None] & 1 == 1
        return cls(vocabulary.gather(db, table, matrix), gold, weight, fold)

    @property
    def shares(self) -> Array:
        """Each entity's one unit of truth, shared equally among its gold classes."""
        return np.asarray(self.gold / self.gold.sum(axis=0))


def sampled(labels: Sql, vocabulary: Vocabulary) -> Sql:
    """As many of the labels as fit in memory, each with its weight."""
    return Sql(f"({render('model/sample', labels=labels, most=min(MOST_ROWS, MOST_CELLS // vocabulary.size))})")


def dealt(evidence: Evidence, labels: Sql, folds: int, seed: int) -> Sql:
    """The labels, each with its fold."""
    return render("model/folds", members=evidence.task.in_families(labels, Sql("pysuba.families")), folds=folds, seed=seed)


def create_families(db: Database, evidence: Evidence) -> None:
    """Groups that share a gene become one family, so this takes the components of the graph of groups."""
    joined = None
    if evidence.model.groups:
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        column = "group" if "group" in db.columns("pysuba.input_groups") else "complex"
        genes, ends = np.unique(np.array(db.rows(render("model/group_links", column=column)), dtype=str), return_inverse=True)
        graph = coo_array((np.ones(ends.size // 2), ends.reshape(-1, 2).T), shape=(len(genes), len(genes)))
        _, component = connected_components(graph, directed=False)
        firsts = genes[np.unique(component, return_index=True)[1]]
        members = zip(genes.tolist(), firsts[component].tolist(), strict=True)
        joined = db.create("joined_genes", rows_of({"gene": "varchar", "family": "varchar"}, members))
    db.create("families", render("model/families", joined=joined))
