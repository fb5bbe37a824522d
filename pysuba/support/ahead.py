"""Runs an iterator in another thread, a little ahead of its reader."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


@contextmanager
def ahead(items: Iterator[T], weight: Callable[[T], int], limit: int) -> Iterator[Iterator[T]]:
    """The same items and then the same error, if any. What has been read ahead weighs `limit` at most."""

    def fill(group: list[T]) -> None:
        total = 0
        for item in items:
            group.append(item)
            total += weight(item)
            if 2 * total >= limit:
                return

    def read(thread: ThreadPoolExecutor) -> Iterator[T]:
        group: list[T] = []
        filled = thread.submit(fill, group)
        while not (error := filled.exception()) and group:
            ready, group = group, []
            filled = thread.submit(fill, group)
            yield from ready
        yield from group  # A fault in these comes earlier in the file than the error.
        if error:
            raise error

    with ThreadPoolExecutor(1) as thread:
        yield read(thread)
