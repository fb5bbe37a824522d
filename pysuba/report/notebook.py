"""Results, evaluations and explanations, as a notebook shows them."""

from itertools import accumulate
from typing import TYPE_CHECKING

from pysuba.report.findings import records
from pysuba.report.markup import macros
from pysuba.report.palette import colours

if TYPE_CHECKING:
    from pysuba.inference.explanation import Explanation
    from pysuba.results import Evaluation, Result

FIRST_ROWS = 10


def result_html(result: "Result") -> str:
    calls = records(result.calls.limit(FIRST_ROWS))
    return str(macros("notebook.html").result(result.notices, calls, records(result.summary)))


def evaluation_html(evaluation: "Evaluation") -> str:
    summary = records(evaluation.summary)
    return str(macros("notebook.html").evaluation(evaluation.verdict, summary, list(evaluation.tables)))


def explanation_html(explanation: "Explanation") -> str:
    ends = [0, *accumulate(step.log_odds for step in explanation.steps)]
    places = [100 * (end - min(ends)) / (max(ends) - min(ends) or 1) for end in ends]
    palette = colours(list(explanation.probabilities))
    towards = {True: palette[explanation.subject], False: palette[explanation.rival]}
    return str(macros("notebook.html").explanation(explanation, places, towards))
