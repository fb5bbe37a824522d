"""Loads MySQL dumps into DuckDB, without a server and without executing anything in them.

source ─▶ statements ─┬▶ ddl, session ───────────────┬▶ store
                      └▶ rows ─▶ literals ─▶ values ─┘
"""

from pysuba.io.dump.loader import Loaded, load_dumps

__all__ = ["Loaded", "load_dumps"]
