"""Loads MySQL dumps into DuckDB, without a server and without executing anything in them.

source ─┬▶ statements ─┬▶ ddl, session ────────────────┬▶ store
        │              └▶ rows ─┬▶ literals ─▶ values ─┘
        └▶ tabbed ──────────────┘
"""

from pysuba.io.dump.loader import Loaded, load_dumps, tables_defined
from pysuba.io.dump.tabbed import table_of

__all__ = ["Loaded", "load_dumps", "table_of", "tables_defined"]
