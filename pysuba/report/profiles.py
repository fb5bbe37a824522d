"""A source's several measurements of each protein, made ready to chart."""

import json
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pysuba.engine.templates import Sql
from pysuba.errors import PysubaError
from pysuba.evidence.staged import Evidence
from pysuba.evidence.vocabulary import LISTED
from pysuba.explore.bench import Workbench
from pysuba.inference.blocks import gather
from pysuba.report.markup import packed
from pysuba.support.arrays import Array
from pysuba.support.files import bundled

MOST_MEASUREMENTS = 120  # that are drawn as a line. More are an embedding, whose order means nothing.
UNLIKE_SCALES = 30  # If one measurement varies this many times as much as another, all are standardised.
CONFIDENT = 0.9  # a probability
MISSING = 255  # as a byte for the page


@dataclass(frozen=True)
class Profiles:
    """Arrays are by protein, and then by measurement or by category."""

    names: list[str]  # of the measurements
    ids: list[str]
    values: Array  # NaN where missing
    calls: Array  # the likeliest call, or "" for none
    markers: Array  # whether the protein stands for each category

    @cached_property
    def standardised(self) -> Array:
        return np.asarray((self.values - np.nanmean(self.values, axis=0)) / np.nanstd(self.values, axis=0))

    @cached_property
    def has_one_scale(self) -> bool:
        spreads = np.nanstd(self.values, axis=0)
        return bool(spreads.max() < UNLIKE_SCALES * spreads.min())

    @property
    def lines(self) -> Array:
        """The values as they are drawn."""
        return self.values if self.has_one_scale else self.standardised

    @cached_property
    def line_range(self) -> tuple[float, float]:
        return usual_range(self.lines)

    @cached_property
    def components(self) -> tuple[Array, Array]:
        """Each protein's first two principal components, and their shares of the variance."""
        filled = np.nan_to_num(self.standardised)  # A missing value is taken to be the mean.
        filled = np.pad(filled, [(0, 0), (0, max(0, 2 - len(self.names)))])
        variances, directions = np.linalg.eigh(filled.T @ filled)
        leading = directions[:, :-3:-1]
        leading = leading * np.sign(leading[np.abs(leading).argmax(axis=0), [0, 1]])  # An eigenvector has no sign.
        return filled @ leading, variances[:-3:-1] / variances.sum()

    def for_page(self) -> dict[str, str]:
        """By the keys that assets/location/profiles.js reads."""
        parts = [(places[:, None], usual_range(places)) for places in self.components[0].T]
        parts += [(self.lines, self.line_range)] * (len(self.names) <= MOST_MEASUREMENTS)
        shares = np.hstack([np.clip((values - low) / (high - low), 0, 1) for values, (low, high) in parts])
        places = np.nan_to_num(np.rint(shares * (MISSING - 1)), nan=MISSING).astype(np.uint8)
        return {"proteins": packed(json.dumps(self.ids).encode()), "places": packed(places.tobytes(), is_text=False)}


def read_profiles(workbench: Workbench, evidence: Evidence, source: str) -> Profiles:
    """With no gold standard, the confident calls stand in for markers."""
    db, number = workbench.db, list(evidence.sources).index(source)
    rows = Sql(f"(select * from {evidence.feature_rows} where source = {number})")
    measured = workbench.prepare_query(bundled("sql") / "report/profiled.sql", {"feature_rows": rows})
    entities = db.create("report_profiled", measured)
    proteins = db.rows(f"select * exclude (entity) from {entities} order by entity")
    features = gather(db, evidence, entities, rows)[source] if proteins else {}
    in_file_order = [name for name in (*evidence.sources[source].value_names, *features) if name in features]
    varying = {name: features[name] for name in in_file_order if name != LISTED and _varies(features[name])}
    if not varying:
        raise PysubaError(f'source "{source}" has no measurement that varies among the scored proteins.')
    ids, calls, chances, gold = map(np.array, zip(*proteins, strict=True))
    if evidence.labelled:
        markers = (gold[:, None] >> np.arange(len(evidence.categories)) & 1).astype(bool)
    else:
        markers = (calls[:, None] == evidence.categories) & (chances[:, None] >= CONFIDENT)
    return Profiles(list(varying), ids.tolist(), np.transpose(list(varying.values())), calls, markers)


def _varies(values: Array) -> bool:
    return bool(np.fmax.reduce(values) > np.fmin.reduce(values))


def usual_range(values: Array) -> tuple[float, float]:
    """The ends of an axis that a few wild values do not stretch. Those are drawn at its edge."""
    low, high = np.nanquantile(values, [0.002, 0.998])
    spare = 0.06 * (high - low) or 1
    return float(low - spare), float(high + spare)
