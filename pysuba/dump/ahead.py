"""Runs an iterator in another thread, a little ahead of its reader."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import Queue
from typing import TypeVar

T = TypeVar("T")
_PARCEL = 2**20  # items are handed over in parcels of about this weight, as each handover is slow
_PARCELS_AHEAD = 12


@contextmanager
def ahead(items: Iterator[T], weight: Callable[[T], int]) -> Iterator[Iterator[T]]:
    """The same items and then the same error, if any. The thread has ended when the block has."""
    queue: Queue[list[T] | BaseException | None] = Queue()
    room = threading.Condition()
    held, wanted = 0, True

    def produce() -> None:
        nonlocal held
        parcel: list[T] = []
        size, outcome = 0, None
        try:
            for item in items:
                parcel.append(item)
                size += weight(item)
                if size >= _PARCEL:
                    queue.put(parcel)
                    with room:
                        held += size
                        room.wait_for(lambda: held < _PARCEL * _PARCELS_AHEAD or not wanted)
                    parcel, size = [], 0
                if not wanted:
                    return
        except BaseException as error:
            outcome = error
        queue.put(parcel)
        queue.put(outcome)

    def consume() -> Iterator[T]:
        nonlocal held
        while (parcel := queue.get()) is not None:
            if isinstance(parcel, BaseException):
                raise parcel
            yield from parcel
            with room:
                held -= sum(map(weight, parcel))
                room.notify()

    producer = threading.Thread(target=produce, daemon=True)
    producer.start()
    try:
        yield consume()
    finally:
        with room:
            wanted = False
            room.notify()
        producer.join()
