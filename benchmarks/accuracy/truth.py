"""A run's probabilities and features beside labels that it did not see."""

from dataclasses import dataclass

import numpy as np
import polars as pl

import pysuba
from pysuba.engine.templates import Sql
from pysuba.inference.blocks import gather
from pysuba.inference.families import family_of

SURE = 0.9


@dataclass(frozen=True)
class Truth:
    """Labelled proteins. Arrays are by protein and category."""

    labels: pl.DataFrame  # id, and locations joined by commas
    categories: list[str]
    gold: np.ndarray

    @classmethod
    def of(cls, labels: pl.DataFrame, categories: list[str], column: str = "categories") -> "Truth":
        gold = np.array([[name in each.split(",") for name in categories] for each in labels[column]])
        return cls(labels, categories, gold)

    @classmethod
    def of_model(cls, model: dict) -> "Truth":
        with pysuba.open(model) as study:
            labels = study.sql("from gold where in_universe order by id").pl()
            return cls.of(labels, list(study.latest().evidence.categories))

    def taken(self, rows: np.ndarray) -> "Truth":
        return Truth(self.labels.filter(rows), self.categories, self.gold[rows])

    def as_gold(self) -> dict:
        return {"file": self.labels.select("id", location="locations")}

    def chances(self, result: pysuba.Result) -> np.ndarray:
        aligned = self.labels.select("id").join(result.calls.pl(), "id", "left", maintain_order="left")
        return aligned.select(self.categories).to_numpy()


def judged(chances: np.ndarray, gold: np.ndarray) -> dict[str, float]:
    """The usual measures, and the mistakes among the calls that are sure."""
    right, top = gold[np.arange(len(gold)), chances.argmax(axis=1)], chances.max(axis=1)
    losses = -(gold * np.log(np.maximum(chances, 1e-15))).sum(axis=1) / gold.sum(axis=1)
    return {
        "accuracy": right.mean(),
        "log loss": losses.mean(),
        "sure": (top >= SURE).sum(),
        "wrong": (~right)[top >= SURE].sum(),
        "promised": (1 - top)[top >= SURE].sum(),
    }


@dataclass(frozen=True)
class Evidence:
    """What a study's latest run saw of every entity, for the peers. The last axis is the entities."""

    names: pl.DataFrame  # the ids
    features: dict[str, dict[str, np.ndarray]]
    votes: np.ndarray  # by source and class, at face value

    @classmethod
    def of(cls, study: pysuba.Study) -> "Evidence":
        evidence, entities = study.latest().evidence.plain, Sql("(select entity from pysuba.entities)")
        features, task = gather(study.db, evidence, entities), evidence.task
        names = study.db.relation(f"select {task.ids} from ({task.sql.named(entities)}) order by entity").pl()
        votes = []
        for name, source in evidence.sources.items():
            if task.ranking_measures:
                support = family_of(source).support(features[name])
                votes.append([support, 1 - support])
            elif not source.template.reads_gold:
                votes.append(family_of(source).votes(features[name], evidence.categories))
        return cls(names, features, np.array(votes))

    def rows_of(self, labels: pl.DataFrame) -> np.ndarray:
        numbered = self.names.with_row_index("row")
        return labels.join(numbered, self.names.columns, "left", maintain_order="left")["row"].to_numpy()
