"""From a model's inputs to tables of evidence, labels and features."""

from pysuba.evidence.families import families_from
from pysuba.evidence.staged import Evidence
from pysuba.evidence.staging import stage

__all__ = ["Evidence", "families_from", "stage"]
