"""Ctrl-C for the commands. Python handles a signal only between DuckDB's tasks, and one task can take hours."""

import signal
import socket
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_connections: "weakref.WeakSet[DuckDBPyConnection]" = weakref.WeakSet()


def stop_on_interrupt(connection: "DuckDBPyConnection") -> None:
    _connections.add(connection)


def _interrupt_all() -> None:
    for connection in list(_connections):
        with suppress(Exception):  # It may have been closed.
            connection.interrupt()


@contextmanager
def interruptible() -> Iterator[None]:
    """Has a second thread hear of signals at once, and interrupt whatever DuckDB is doing."""
    heard, told = socket.socketpair()
    told.setblocking(False)

    def listen() -> None:
        with heard:
            while signals := heard.recv(64):
                if {signal.SIGINT, signal.SIGTERM} & set(signals):
                    _interrupt_all()

    threading.Thread(target=listen, daemon=True).start()
    earlier = signal.set_wakeup_fd(told.fileno())
    try:
        yield
    finally:
        signal.set_wakeup_fd(earlier)
        told.close()
