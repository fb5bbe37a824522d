"""From a model's inputs to tables of evidence, labels and features."""

from pysuba.evidence.staged import Evidence
from pysuba.evidence.staging import stage

__all__ = ["Evidence", "stage"]
