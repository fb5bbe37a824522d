"""Results, evaluations and explanations, as a notebook shows them."""

from itertools import accumulate
from typing import TYPE_CHECKING

from duckdb import DuckDBPyRelation

from pysuba.report.findings import records
from pysuba.report.markup import macros
from pysuba.report.palette import colours

if TYPE_CHECKING:
    from pysuba.inference.explaining.explanation import Explanation

FIRST_ROWS = 10


def result_html(notices: list[str], calls: DuckDBPyRelation, summary: DuckDBPyRelation) -> str:
    return str(macros("notebook.html").result(notices, records(calls.limit(FIRST_ROWS)), records(summary)))


def evaluation_html(verdict: list[str], tables: dict[str, DuckDBPyRelation]) -> str:
    return str(macros("notebook.html").evaluation(verdict, records(tables["summary"]), list(tables)))


def explanation_html(explanation: "Explanation") -> str:
    ends = [0, *accumulate(step.log_odds for step in explanation.steps)]
    places = [100 * (end - min(ends)) / (max(ends) - min(ends) or 1) for end in ends]
    palette = colours(list(explanation.probabilities))
    towards = {True: palette[explanation.subject], False: palette[explanation.rival]}
    return str(macros("notebook.html").explanation(explanation, places, towards))
