"""The distributions that a source's features may have in each class. A kind's template names one."""

from pysuba.inference.families.base import Family, Statistics, log, measured
from pysuba.inference.families.beta import Beta
from pysuba.inference.families.counts import Bernoulli, Categorical, Poisson
from pysuba.inference.families.gaussian import Gaussian, Logarithms
from pysuba.model.source import DerivedSource, Source

__all__ = ["Family", "Statistics", "family_of", "log", "measured"]

_FAMILIES = {family.__name__.lower(): family for family in (Categorical, Bernoulli, Poisson, Beta, Gaussian)}


def family_of(source: Source) -> Family:
    return Logarithms(source) if isinstance(source, DerivedSource) else _FAMILIES[source.family](source)
