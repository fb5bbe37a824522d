"""Puts scores on the scale of their ranks, so that any increasing or decreasing transform gives the same fit."""

from collections.abc import Container
from dataclasses import replace

import numpy as np
from msgspec import structs

from pysuba.inference.families.beta import SCORE
from pysuba.inference.families.ranks import RankedScore, Ranks
from pysuba.inference.posterior import Fit
from pysuba.inference.training.sample import Sample
from pysuba.inference.training.statistics import Sums
from pysuba.model.file import Model
from pysuba.model.kinds import Score


def on_ranks(
    model: Model, sums: Sums, sample: Sample, *, like: Fit | None = None, only: Container[str] | None = None
) -> tuple[Model, Sums]:
    """The model and its sums, with each learned score ranked among the sample's, or as the fit `like` ranks it."""
    sources, features = dict(model.sources), dict(sums.features)
    gold = sample.gold if len(sample.gold) else np.arange(sums.sizes.shape[1])[:, None] == 0 * sample.fold
    weights = (sample.fold == np.arange(len(sums.sizes))[:, None])[:, None] * (gold * sample.weight)
    for name, source in model.sources.items():
        own = sample.features[name]
        if isinstance(source, Score) and not source.fixed and SCORE in own and (only is None or name in only):
            theirs = like.sources.get(name) if like else None
            sources[name] = theirs if isinstance(theirs, RankedScore) else RankedScore.of(source, own[SCORE])
            features[name] = features[name] | {SCORE: Ranks(sources[name]).sums(own, weights)}
    return structs.replace(model, sources=sources), replace(sums, features=features)
