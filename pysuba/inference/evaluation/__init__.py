"""Cross-validation: how good the probabilities are on labels that the model has not seen."""

from pysuba.inference.evaluation.tables import TABLES, evaluate

__all__ = ["TABLES", "evaluate"]
