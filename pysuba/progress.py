"""A progress bar for slow work: on a terminal only, and only once the work has proved slow."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_SECONDS = 1.5
_terminal = threading.Lock()  # one bar at a time, when steps are nested


@contextmanager
def progress(description: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Yields a function to call with how much of `total` is done so far."""
    done = 0.0
    finished = threading.Event()

    def update(amount: float) -> None:
        nonlocal done
        done = amount

    def draw() -> None:
        if finished.wait(QUIET_SECONDS):
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

        columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
        with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(description, total=total)
            while not finished.wait(0.1):
                bar.update(task, completed=done)

    if not (sys.stderr.isatty() and _terminal.acquire(blocking=False)):
        yield update
        return
    painter = threading.Thread(target=draw, daemon=True)
    painter.start()
    try:
        yield update
    finally:
        finished.set()
        painter.join()
        _terminal.release()
