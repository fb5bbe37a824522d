"""The two tasks. A task says what an entity is and what its classes are, so that nothing else need ask which it is."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal

import numpy as np

from pysuba.engine.templates import Sql, macros
from pysuba.errors import PysubaError
from pysuba.model.categories import PAIR_CLASSES, PRESETS
from pysuba.model.inputs import COMPLEXES, Form
from pysuba.support.arrays import Array

TaskName = Literal["location", "interaction"]
Members = dict[str, list[str]]


class Task:
    """Its SQL is in sql/tasks/NAME.sql. Probabilities are arrays by class and entity."""

    name: ClassVar[TaskName]
    noun: ClassVar[str]  # what an entity is called
    roles: ClassVar[tuple[str, ...]]  # the roles whose ids name an entity
    ids_in_words: ClassVar[str]  # what a user gives to name an entity
    came_true: ClassVar[str]  # what is said of entities whose call was right
    label_role: ClassVar[str]  # the role that gives an entity's class
    gold_forms: ClassVar[list[Form]]
    other_list_forms: ClassVar[list[Form]] = []  # ways to list entities, other than one to a row
    skill: ClassVar[str]  # the measure by which models are compared
    ranking_measures: ClassVar[bool] = False  # whether entities can be ranked from one class to the other
    several_classes: ClassVar[bool] = False  # whether one entity may be in several classes
    has_locations: ClassVar[bool] = False  # whether its classes are categories of locations
    has_edges: ClassVar[bool] = False  # whether its entities are the edges of a network
    derived: ClassVar[tuple[str, ...]] = ()  # the sources in sql/derived that the calibrated method adds
    finds_universe_by_sorting: ClassVar[bool] = False  # whether the universe is too large to look each row up in
    crosses_groups: ClassVar[bool] = False  # whether an entity may have proteins in two folds, and so be set aside
    prior_forms: ClassVar[str]
    advice_for_an_empty_class: ClassVar[str]

    @property
    def sql(self) -> Any:
        """The macros of its template."""
        return macros(f"tasks/{self.name}")

    @property
    def ids(self) -> Sql:
        """The columns that name an entity in the tables that users see."""
        return Sql(", ".join(self.roles))

    def members(self, categories: str | Members | None) -> Members:
        """Each class's locations, from the model's `categories`."""
        raise NotImplementedError

    def prior_from(self, chance: float) -> list[float] | None:
        """Each class's prior, if one number can give that."""
        return None

    def prior_in_words(self, prior: dict[str, float]) -> str:
        raise NotImplementedError

    def entity_of(self, proteins: Sequence[int]) -> int:
        """The number of the entity that these proteins make, as the macro `pair` computes it for two."""
        return sum(protein << 32 * place for place, protein in enumerate(sorted(proteins, reverse=True)))

    def proteins(self, entities: Array, flipped: Array) -> dict[str, Array]:
        """The number of the protein in each of `roles`."""
        raise NotImplementedError

    def columns(self, chances: Array, call_ratio: float | None) -> dict[str, Array]:
        """What the macro `calls` reads, given the share of the top probability at which a further class is called."""
        raise NotImplementedError

    def subject_and_rival(self, chances: Array) -> Array:
        """For each entity, the class that its call is about and the one that it is weighed against."""
        raise NotImplementedError

    def headline(self, ids: Sequence[str], probabilities: dict[str, float], subject: str, rival: str) -> str:
        raise NotImplementedError


class Location(Task):
    name = "location"
    noun = "protein"
    roles = ("id",)
    ids_in_words = "one protein's id"
    came_true = "were called right"
    label_role = "location"
    gold_forms: ClassVar[list[Form]] = [Form(("id", "location"))]
    skill = "accuracy"
    several_classes = True
    has_locations = True
    prior_forms = "a table by category"
    advice_for_an_empty_class = (
        "No source calls it either. Add gold proteins there, or list all the other categories under [categories]."
    )

    def members(self, categories: str | Members | None) -> Members:
        return categories if isinstance(categories, dict) else PRESETS[categories or "suba6"]

    def prior_in_words(self, prior: dict[str, float]) -> str:
        return ", ".join(f"{name} {share:.3g}" for name, share in prior.items())

    def proteins(self, entities: Array, flipped: Array) -> dict[str, Array]:
        return {"id": entities}

    def columns(self, chances: Array, call_ratio: float | None) -> dict[str, Array]:
        likeliest = chances.argmax(axis=0)
        return {
            "likeliest": likeliest,
            "also_called": (1 << np.arange(len(chances))) @ called(chances, call_ratio) - (1 << likeliest),
            "probability": chances.max(axis=0),
            **{f"p{number}": values for number, values in enumerate(chances)},
        }

    def subject_and_rival(self, chances: Array) -> Array:
        return np.argsort(-chances, axis=0, kind="stable")[:2]

    def headline(self, ids: Sequence[str], probabilities: dict[str, float], subject: str, rival: str) -> str:
        return f"{ids[0]}: {subject} {probabilities[subject]:.4g}, then {rival} {probabilities[rival]:.4g}"


class Interaction(Task):
    name = "interaction"
    noun = "pair"
    roles = ("a", "b")
    ids_in_words = "the ids of both proteins of a pair"
    came_true = "were real"
    label_role = "label"
    gold_forms: ClassVar[list[Form]] = [Form(("a", "b", "label")), Form(("a", "b")), COMPLEXES]
    other_list_forms: ClassVar[list[Form]] = [COMPLEXES]
    skill = "auroc"
    ranking_measures = True
    has_edges = True
    derived = ("hubs", "topology")
    finds_universe_by_sorting = True
    crosses_groups = True
    prior_forms = 'a number between 0 and 1, such as "1/600"'
    advice_for_an_empty_class = (
        "It needs both: give labels, complexes, or a list of some but not all of the universe's pairs."
    )

    def members(self, categories: str | Members | None) -> Members:
        if categories is not None:
            raise PysubaError('categories belongs to task = "location". Remove it.')
        return {name: [name] for name in PAIR_CLASSES}

    def prior_from(self, chance: float) -> list[float] | None:
        return [chance, 1 - chance] if 0 < chance < 1 else None

    def prior_in_words(self, prior: dict[str, float]) -> str:
        return f"{prior['positive']:.3g} that a pair is real"

    def proteins(self, entities: Array, flipped: Array) -> dict[str, Array]:
        lower, higher = entities >> 32, entities & 0xFFFFFFFF
        first = np.where(flipped, higher, lower)
        return {"a": first, "b": lower + higher - first}

    def columns(self, chances: Array, call_ratio: float | None) -> dict[str, Array]:
        return {"probability": chances[0]}

    def subject_and_rival(self, chances: Array) -> Array:
        return np.asarray(np.indices(chances.shape)[0])

    def headline(self, ids: Sequence[str], probabilities: dict[str, float], subject: str, rival: str) -> str:
        return f"{' and '.join(ids)} interact with probability {probabilities[subject]:.4g}"


def called(probabilities: Array, ratio: float | None) -> Array:
    """Which classes are called, by class and entity."""
    likeliest = np.arange(len(probabilities))[:, None] == probabilities.argmax(axis=0)
    return np.asarray(likeliest if ratio is None else likeliest | (probabilities >= ratio * probabilities.max(axis=0)))


TASKS: dict[str, Task] = {task.name: task for task in (Location(), Interaction())}
