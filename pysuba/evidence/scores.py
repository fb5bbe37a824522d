"""Which end of a score is the good one, and whether Betas can describe it as it is."""

import re
from collections.abc import Iterable

from msgspec import structs

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render
from pysuba.errors import PysubaError
from pysuba.evidence.staged import Evidence
from pysuba.model.kinds import Score
from pysuba.model.source import Source

_LOWER_IS_BETTER = re.compile(
    r"(?i)(?<![a-z])([pqe][\W_]*val(ue)?s?|[a-z]?fdr|p[\W_]*adj\w*|adj\w*[\W_]*p\w*)(?![a-z])|^[pq]$"
)


def with_best(db: Engine, source: Source, rows: Sql, column: str, *, by_labels: bool) -> Source:
    """A score with its `best` settled: by the labels if they rank its rows, or else by the name of its column."""
    if not isinstance(source, Score) or source.best:
        return source
    lean = db.rows(render("staging/options/direction", evidence=rows))[0][0] if by_labels else 0
    words = re.sub("(?<=[a-z])(?=[A-Z])", " ", column)
    is_lower = lean < 0 if lean else _LOWER_IS_BETTER.search(words) and "log" not in column.lower()
    return structs.replace(source, best="lowest" if is_lower else "highest")


def unfit_for_betas(db: Engine, evidence: Evidence, margin: float) -> dict[str, str]:
    """The learned scores that a Beta on their own range cannot describe, each with the reason."""
    reasons = {}
    for name, source in evidence.model.sources.items():
        score = evidence.vocabulary.features[name][-1]
        if not isinstance(source, Score) or source.fixed or score.lowest is None or score.highest is None:
            continue
        low, high = source.limits
        inner = {"low": low + margin * (high - low), "high": high - margin * (high - low)}
        if score.lowest < low or score.highest > high:
            reasons[name] = outside_range(score.lowest if score.lowest < low else score.highest, source)
        elif score.lowest < inner["low"] or score.highest > inner["high"]:
            [(flattened,)] = db.rows(render("staging/options/flattened", evidence=evidence.rows[name].used, **inner))
            if (flattened or 0) > score.row_count / 2:
                reasons[name] = (
                    f"has {flattened / score.row_count:.0%} of its scores within {margin:.1%} of the ends of its "
                    "range, where Betas cannot tell them apart. For p-values, give their logarithms and a range."
                )
    return reasons


def require_betas(reasons: dict[str, str], names: Iterable[str]) -> None:
    for name in names:
        if name in reasons:
            raise PysubaError(
                f'source "{name}" {reasons[name]}\nOr learn it by method = "calibrated", which takes any scale.'
            )


def outside_range(value: float, source: Source) -> str:
    low, high = source.limits
    return (
        f"has the score {value}, outside its range of {low:g} to {high:g}. "
        "State the scale of its scores in the model file, such as range = [0, 1000]."
    )
