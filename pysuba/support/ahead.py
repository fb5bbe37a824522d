"""Runs an iterator in another thread, a little ahead of its reader."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


@contextmanager
def ahead(items: Iterator[T], weight: Callable[[T], int], most: int) -> Iterator[Iterator[T]]:
    """The same items and then the same error, if any. Those that wait weigh about `most` at most."""
    waiting: deque[T] = deque()
    changed = threading.Condition()
    held, over = 0, False
    errors: list[BaseException] = []

    def end() -> None:
        nonlocal over
        with changed:
            over = True
            changed.notify()

    def has_room() -> bool:
        return held < most or over

    def produce() -> None:
        nonlocal held
        try:
            for item in items:
                with changed:
                    waiting.append(item)
                    held += weight(item)
                    changed.notify()
                    changed.wait_for(has_room)
                    if over:
                        return
        except BaseException as error:
            errors.append(error)
        finally:
            end()

    def consume() -> Iterator[T]:
        nonlocal held
        while True:
            with changed:
                changed.wait_for(lambda: waiting or over)
                if not waiting:
                    break
                item = waiting.popleft()
                held -= weight(item)
                changed.notify()
            yield item
        if errors:
            raise errors[0]

    producer = threading.Thread(target=produce, daemon=True)
    producer.start()
    try:
        yield consume()
    finally:
        end()
        producer.join()
