"""Each source's features, which have names, and are numbered once."""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render
from pysuba.errors import PysubaError
from pysuba.model.source import Source

LISTED = "listed"  # the feature that every entity has, of which the source says anything
CONFIDENCE = "confidence"  # a predictor's own score for its call
MOST_FEATURES = 20_000  # of one source
_COLUMNS = {"position": "integer", "source": "integer", "feature": "varchar", "family": "varchar"}
_COLUMNS |= {"row_count": "bigint"} | dict.fromkeys(("lowest", "highest", "zero", "unit", "magnitude"), "double")


class Feature(NamedTuple):
    """One row of the vocabulary's table. Its family sees a value as (value - zero) / unit."""

    position: int
    source: int
    name: str
    family: str
    row_count: int
    lowest: float | None
    highest: float | None
    zero: float
    unit: float
    magnitude: float  # a power of two by which values are divided while they are summed, so that no sum overflows


@dataclass(frozen=True)
class Vocabulary:
    table: Sql
    features: dict[str, list[Feature]]  # by source. The first of each is LISTED

    @classmethod
    def of(
        cls,
        db: Engine,
        name: str,
        rows: Sql,
        sources: dict[str, Source],
        categories: list[str],
        earlier: "Vocabulary | None" = None,
    ) -> "Vocabulary":
        """Numbers the features in `rows` as the work table `name`, after those of an `earlier` vocabulary."""
        features = dict(earlier.features) if earlier else {}
        seen: dict[int, dict[str, tuple[int, float | None, float | None]]] = {}
        for number, feature, *summary in db.rows(render("evidence/seen", rows=rows)):
            seen.setdefault(number, {})[feature] = tuple(summary)
        position = sum(map(len, features.values()))
        for number, (source_name, source) in enumerate(sources.items(), len(features)):
            found = seen.get(number, {})
            names = _in_order({*found, *(categories if source.template.features_are_categories else ())}, categories)
            if len(names) > MOST_FEATURES:
                raise PysubaError(
                    f'source "{source_name}" has {len(names):,} features, and the limit is {MOST_FEATURES:,}. '
                    "Merge or leave out the rare ones."
                )
            features[source_name] = []
            for feature in names:
                count, low, high = found.get(feature, (0, None, None))
                zero, one = (0.0, 1.0) if feature == LISTED else source.limits
                largest = max(abs(low or 0), abs(high or 0))
                magnitude = 2.0 ** math.frexp(largest)[1] if source.family == "gaussian" or largest > 1e9 else 1.0
                features[source_name].append(
                    Feature(position, number, feature, source.family, count, low, high, zero, one - zero, magnitude)
                )
                position += 1
        return cls(db.put(name, _COLUMNS, [feature for each in features.values() for feature in each]), features)

    @classmethod
    def read(cls, db: Engine, table: Sql, sources: list[str]) -> "Vocabulary":
        """From the table that `of` made."""
        features: dict[str, list[Feature]] = {name: [] for name in sources}
        for feature in map(Feature._make, db.rows(f"select * from {table} order by position")):
            features[sources[feature.source]].append(feature)
        return cls(table, features)

    @property
    def size(self) -> int:
        return sum(map(len, self.features.values()))

    def names(self, source: str) -> list[str]:
        return [feature.name for feature in self.features[source]]


def _in_order(names: set[str], categories: list[str]) -> list[str]:
    """Sets of categories go in the order of their bitmaps, and other names as people sort them: F2 before F10."""
    bits = {category: 1 << place for place, category in enumerate(categories)} | {"none": 0}

    def key(name: str) -> tuple[float, list[str], str]:
        mask = sum(bits.get(part, math.inf) for part in name.split(","))
        return mask, [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)], name

    return [LISTED, *sorted(names - {LISTED}, key=key)]
