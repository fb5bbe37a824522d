"""A progress bar for slow work: on a terminal only, and only once the work has proved slow."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

QUIET_SECONDS = 1.5


@dataclass(eq=False)
class _Step:
    description: str
    total: float | None
    done: float = 0


_steps: list[_Step] = []  # steps nest, and the bar shows the innermost


@contextmanager
def progress(description: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Yields a function to call with how much of `total` is done so far."""
    step, finished = _Step(description, total), threading.Event()
    painter = (
        None if _steps or not sys.stderr.isatty() else threading.Thread(target=_paint, args=[finished], daemon=True)
    )
    _steps.append(step)
    try:
        if painter:
            painter.start()
        yield partial(setattr, step, "done")
    finally:
        _steps.remove(step)
        finished.set()
        if painter:
            painter.join()


def _paint(finished: threading.Event) -> None:
    if finished.wait(QUIET_SECONDS):
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("")
        while not finished.wait(0.1):
            for step in _steps[-1:]:
                bar.tasks[0].total = step.total  # update() cannot take a total away
                bar.update(task, description=step.description, completed=min(step.done, 0.99 * (step.total or 0)))
