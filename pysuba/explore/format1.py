"""Opens a kept run of format 1. Its rows are as they are today, so its features are computed from them anew."""

from typing import Any

from pysuba.engine.database import Database
from pysuba.engine.templates import Sql, macros, rows_of
from pysuba.evidence.features import create_features
from pysuba.evidence.ids.lookup import ALIAS_COLUMNS
from pysuba.evidence.staged import SourceRows
from pysuba.model.file import Model


def upgrade(db: Database, model: Model, state: dict[str, Any]) -> dict[str, Any]:
    """Makes in memory the work tables that the file lacks, and gives its state as today's format has it."""
    model.topology = False  # It kept no pair outside the universe, nor any complex.
    template = macros("explore/keeping/format1")
    db.create("universe_rows", template.universe_rows(), view=True)
    db.create("spellings", template.spellings(model.task), view=True)
    db.create("aliases", rows_of(ALIAS_COLUMNS, []), view=True)  # It kept none.
    db.create("reference", template.reference([source.limits for source in model.sources.values()]), view=True)
    words = db.create("stored_words", template.words(model.task), view=True)
    rows = {name: SourceRows(number, state["tables"][name].split('"')[-2]) for number, name in enumerate(model.sources)}
    create_features(db, model, rows)
    return state | {"rows": {name: vars(each) for name, each in rows.items()}, "stored_words": Sql(words)}
