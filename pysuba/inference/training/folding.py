"""Splits labels into folds. For pairs, no complex or group is on both sides, and the pairs that cross are set aside."""

from collections import Counter, defaultdict

import numpy as np

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render
from pysuba.evidence.staged import Evidence
from pysuba.inference.training.partition import partition
from pysuba.support.arrays import Array, gathered

GIANT_SHARE, GIANT_MULTIPLE = 0.03, 5  # of all positive pairs, and of a middling complex's
_SIDES = {"protein": "integer", "family": "varchar", "side": "integer"}


def in_folds(
    db: Engine, name: str, evidence: Evidence, labels: Sql, folds: int, seed: int, sample: Sql | None = None
) -> tuple[Sql, bool]:
    """Stores the labels, each with its fold, and says whether groups of pairs were held out whole.

    A pair that is set aside has the fold `folds`. The groups are balanced on `sample`, which is part of `labels`.
    """
    sides = _sides(db, evidence, sample or labels, folds, seed) if evidence.groups else None
    if sides:
        families = render(
            "inference/training/sides", families=Sql(evidence.families), sides=db.put("sides", _SIDES, sides)
        )
        members = evidence.task.sql.in_families(labels, Sql(f"({families})"), aside=folds)
    else:
        members = evidence.task.sql.in_families(labels, Sql(evidence.families))
    table = db.create(
        name, render("inference/training/folds", members=members, sided=bool(sides), folds=folds, seed=seed)
    )
    return table, bool(sides)


def influence(db: Engine, evidence: Evidence, sample: Sql, pairs: Sql | None = None) -> Array | None:
    """How much each of `pairs`, or of `sample`, counts in a fit: less than 1 if it touches a giant of the sample."""
    values = {"groups": evidence.groups, "labels": sample, "share": GIANT_SHARE, "multiple": GIANT_MULTIPLE}
    if not (evidence.groups and (giants := db.rows(render("inference/training/giants", **values)))):
        return None
    [entities] = gathered(db.batches(f"select entity from {pairs or sample} order by entity"))
    (proteins, weights), ends = zip(*giants, strict=True), _ends(evidence, entities)
    by_protein = np.ones(max(*proteins, ends.max()) + 1)
    by_protein[list(proteins)] = weights
    # A negative pair is weighed as a positive one is, so the weights do not shift what any evidence means.
    return np.asarray(np.sqrt(by_protein[ends].prod(axis=1)))


def _sides(db: Engine, evidence: Evidence, sample: Sql, folds: int, seed: int) -> list[tuple[int, str, int]] | None:
    """Each grouped protein's largest group and its fold, unless the groups are too few to fill the folds."""
    wanted = "" if evidence.model.split == "complexes" else "where not is_complex"
    members = sorted(db.rows(f"select is_complex, name, protein from {evidence.groups} as members {wanted}"))
    if not members:
        return None
    sizes = Counter((is_complex, name) for is_complex, name, _ in members)
    groups, groups_of = [group for group, _ in sizes.most_common()], defaultdict(list)
    numbers = {group: number for number, group in enumerate(groups)}
    for is_complex, name, protein in members:
        groups_of[protein].append(numbers[is_complex, name])

    entities, categories = gathered(db.batches(f"select entity, categories from {sample} as labels order by entity"))
    ends = _ends(evidence, entities)
    fold_of = partition(ends, groups_of, len(groups), folds, seed).tolist()
    sides = {protein: {fold_of[group] for group in own} for protein, own in groups_of.items()}
    filled, none = set(), set[int]()
    for (a, b), category in zip(ends.tolist(), categories.tolist(), strict=True):
        if len(touched := sides.get(a, none) | sides.get(b, none)) < 2:
            filled |= {(fold, category) for fold in touched or range(folds)}
    # Every fold needs something to test, and both classes left to learn from.
    by_class = Counter(category for _, category in filled)
    if len({fold for fold, _ in filled}) < folds or min(by_class[1], by_class[2]) < 2:
        return None
    return [
        (protein, groups[min(groups_of[protein])][1], min(own) if len(own) == 1 else folds)
        for protein, own in sides.items()
    ]


def _ends(evidence: Evidence, entities: Array) -> Array:
    """A row for each pair, with the numbers of its two proteins."""
    return np.column_stack(list(evidence.task.proteins(entities, flipped=np.zeros(len(entities), bool)).values()))
