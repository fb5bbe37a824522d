"""The kinds of evidence, by the name that a model file gives them."""

from pysuba.kinds.base import Source
from pysuba.kinds.membership import Membership
from pysuba.kinds.predictors import Categorical, Multilabel, Predictor
from pysuba.kinds.score import Score
from pysuba.kinds.tallies import Coexpression, Interactions, Publications

KINDS: dict[str, type[Source]] = {
    str(kind.__struct_config__.tag): kind
    for kind in (Categorical, Multilabel, Predictor, Publications, Interactions, Coexpression, Membership, Score)
}

__all__ = ["KINDS", "Predictor", "Source"]
