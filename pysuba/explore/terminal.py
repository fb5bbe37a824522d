"""A run's summary and an explanation, laid out for a terminal."""

import re
from typing import TYPE_CHECKING, Any

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from pysuba.errors import listing

if TYPE_CHECKING:
    from pysuba.inference.explaining.explanation import Explanation

BAR_WIDTH = 24
PIPE_WIDTH = 160


def show_summary(inputs: list[tuple[Any, ...]], notices: list[str]) -> None:
    counts = [
        Column(name, justify="right", no_wrap=True)
        for name in ("read", "used", "covers\nlabelled", "covers\nunlabelled")
    ]
    table = _table(
        Column("input", overflow="fold"), Column("kind", no_wrap=True), *counts, Column("left out", overflow="fold")
    )
    for name, kind, read, used, _, reasons, *coverage in inputs:
        reasons = re.sub(r"(\d+)(; |$)", lambda count: f"{int(count[1]):,}\n", reasons or "").rstrip()
        shares = ["" if share is None else f"{share:.0%}" for share in coverage]
        table.add_row(Text(name), Text(kind or ""), f"{read:,}", f"{used:,}", *shares, Text(reasons))
    console = _console(stderr=True)
    console.print(table)
    for notice in notices:
        console.print(Text(notice), soft_wrap=True)


def show_waterfall(explanation: "Explanation") -> None:
    print(waterfall(explanation, _console(stderr=False)), end="")


def waterfall(explanation: "Explanation", console: Console | None = None) -> str:
    """Each step's bar starts where the last one ended."""
    ends = [0.0]
    for step in explanation.steps:
        ends.append(ends[-1] + step.log_odds)
    cells = [round((end - min(ends)) / (max(ends) - min(ends) or 1) * BAR_WIDTH) for end in ends]
    table = _table(
        Column("source", overflow="fold"),
        Column("evidence", overflow="fold"),
        Column(Text(f"← {explanation.rival}  {explanation.subject} →"), min_width=BAR_WIDTH + 1),
        Column("log odds", justify="right", no_wrap=True),
        Column("so far", justify="right", no_wrap=True),
    )
    for step, start, end in zip(explanation.steps, cells, cells[1:], strict=False):
        mark, colour = ("█", "blue") if step.log_odds >= 0 else ("▒", "dark_orange")
        bar = Text(" " * min(start, end) + (mark * abs(end - start) or "│"), colour)
        papers = f" (papers {listing(step.citations, 3)})" if step.papers else ""
        table.add_row(
            Text(step.source), Text(step.evidence + papers), bar, f"{step.log_odds:+.2f}", f"{step.probability:.3f}"
        )
    console = console or Console(width=120, color_system=None, force_jupyter=False)
    with console.capture() as captured:
        console.print(Text(explanation.title, "bold"), table, Text(f"\n{explanation.verdict}"))
    return captured.get()


def _table(*columns: Column) -> Table:
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)


def _console(*, stderr: bool) -> Console:
    console = Console(stderr=stderr, highlight=False)
    if not console.is_terminal:
        console.width = PIPE_WIDTH
    return console
