"""What a threshold calls, and how often such calls are wrong on labels that the fit did not see."""

import math

from pysuba.engine.base import Engine
from pysuba.engine.database import Database
from pysuba.errors import PysubaError
from pysuba.evidence.staged import Evidence
from pysuba.model.file import Method

FOLDS = 5  # as `evaluate` has by default
FEW_CALLS = 30
Z = 1.96


def error_rate_in_words(db: Engine, evidence: Evidence, method: Method, threshold: float, *, borrowed: bool) -> str:
    """Cross-validates, as `evaluate` does."""
    from pysuba.inference.evaluation.folds import cross_validate
    from pysuba.inference.evaluation.tables import at_thresholds

    unmeasured = "Their error rate is unmeasured"
    if borrowed:
        return f"{unmeasured}, since the weights were learned in another run."
    if not isinstance(db, Database):
        return f"{unmeasured}, since cross-validation needs DuckDB."
    if not evidence.labelled:
        return f"{unmeasured}, since there are no labels."
    try:
        held = cross_validate(db, evidence, method, folds=FOLDS, seed=0, ablate=False, compare=False)
    except PysubaError as error:
        return f"{unmeasured}, since {str(error).splitlines()[0]}"
    noun = evidence.task.noun
    for row in at_thresholds(held, held.consensus[method], evidence.task, [threshold]):
        rate, most = row["error_rate"], _upper_limit(row["error_rate"], row["tested"])
        counts = f"{row['wrong']:,.0f} of the {row['called']:,.0f} held-out {noun}s that reach it are wrong"
        words = (
            f"Cross-validated, {counts}: {rate:.1%} (at most {most:.1%}, with 95% confidence)."
            if row["tested"] >= FEW_CALLS
            else f"Cross-validated, {counts}. That is too few to give a rate, which may be up to {most:.0%}."
        )
        if evidence.model.prior != "gold":
            return f"{words} That is at the gold standard's own prior. At the stated one, the rate is unmeasured."
        return f"{words} Calls of {noun}s that are unlike the labelled ones may be wrong more often."
    return f"{unmeasured}, since no held-out {noun} of the gold standard reaches it."


def _upper_limit(rate: float, count: int) -> float:
    """Wilson's."""
    spread = Z * math.sqrt(rate * (1 - rate) / count + (Z / count) ** 2 / 4)
    return (rate + Z**2 / (2 * count) + spread) / (1 + Z**2 / count)
