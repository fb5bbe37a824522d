"""Ctrl-C for the commands. Python handles a signal only between DuckDB's tasks, and one task can take hours."""

import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def interruptible() -> Iterator[None]:
    """Has a second thread hear of signals at once, and interrupt whatever DuckDB is doing."""
    heard, told = socket.socketpair()
    told.setblocking(False)

    def listen() -> None:
        with heard:
            while signals := heard.recv(64):
                if {signal.SIGINT, signal.SIGTERM} & set(signals) and (
                    database := sys.modules.get("pysuba.engine.database")
                ):
                    database.interrupt_all()

    threading.Thread(target=listen, daemon=True).start()
    earlier = signal.set_wakeup_fd(told.fileno())
    try:
        yield
    finally:
        signal.set_wakeup_fd(earlier)
        told.close()
