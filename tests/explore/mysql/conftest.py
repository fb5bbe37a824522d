"""Databases that MariaDB and DuckDB have loaded from the same dump."""

from pathlib import Path

import pytest

from tests.explore.mysql.judge import Judge


@pytest.fixture(scope="package")
def judge(mariadb):
    with Judge.loaded(mariadb, "dialect", Path(__file__).with_name("tables.sql")) as judge:
        yield judge
