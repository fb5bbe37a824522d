"""The MySQL dialect: a query gives MySQL's answer on DuckDB, or is refused by name."""

from pysuba.explore.mysql.statements import translate

__all__ = ["translate"]
