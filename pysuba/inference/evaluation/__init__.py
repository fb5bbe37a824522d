"""How good the probabilities are on labels that the model has not seen."""

from pysuba.inference.evaluation.folds import cross_validate
from pysuba.inference.evaluation.second_gold import judge
from pysuba.inference.evaluation.tables import TABLES, tabulate

__all__ = ["TABLES", "cross_validate", "judge", "tabulate"]
