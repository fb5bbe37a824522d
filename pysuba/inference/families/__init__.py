"""The distributions that a source's features may have in each class. A kind's template names one."""

from pysuba.inference.families.base import Family, Statistics, log, measured
from pysuba.inference.families.beta import Beta
from pysuba.inference.families.counts import Bernoulli, Categorical, Poisson
from pysuba.inference.families.gaussian import Gaussian
from pysuba.inference.families.network import Derived, Hubs, Topology
from pysuba.inference.families.ranks import RankedScore, Ranks
from pysuba.model.source import DerivedSource, Source

__all__ = ["Family", "Statistics", "family_of", "log", "measured"]

_FAMILIES = {family.__name__.lower(): family for family in (Categorical, Bernoulli, Poisson, Beta, Gaussian)}
_DERIVED = {"hubs": Hubs, "topology": Topology}


def family_of(source: Source) -> Family:
    if isinstance(source, DerivedSource):
        return _DERIVED.get(source.kind, Derived)(source)
    return Ranks(source) if isinstance(source, RankedScore) else _FAMILIES[source.family](source)
