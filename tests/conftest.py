"""Fixtures for what the tests need from outside: the public data, and a MariaDB server as judge."""

import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from tests.mariadb import MariaDB
from tests.support import SHARED, require

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared() -> Path:
    require(SHARED.is_dir(), "the public data sets, in ../shared/data")
    return SHARED


@pytest.fixture(scope="session")
def mariadb():
    require(MariaDB.program() and shutil.which("mariadb"), "MariaDB (Debian's mariadb-server)")
    with MariaDB.started() as server:
        yield server
