"""The kinds of evidence, by the name that a model file gives them."""

from pysuba.model.kinds.base import Source
from pysuba.model.kinds.membership import Membership
from pysuba.model.kinds.predictors import Categorical, Multilabel, Predictor
from pysuba.model.kinds.score import Score
from pysuba.model.kinds.tallies import Coexpression, Interactions, Publications

KINDS: dict[str, type[Source]] = {
    str(kind.__struct_config__.tag): kind
    for kind in (Categorical, Multilabel, Predictor, Publications, Interactions, Coexpression, Membership, Score)
}

__all__ = ["KINDS", "Predictor", "Source"]
