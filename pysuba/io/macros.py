"""The macros that a database keeps for its masks, so that they work from any DuckDB client."""

from pysuba.engine.database import Database
from pysuba.engine.templates import Sql, render
from pysuba.model.categories import Categories
from pysuba.model.roles import find_column

MACROS = ("names_of", "mask_of", "has_location", "in_category")


def create_macros(db: Database, schema: str, places: Categories) -> None:
    values = {"locations": places.locations, "meanings": places.meanings, "categories": places.members}
    db.execute(render("io/loading/macros", schema=Sql(schema), sets=db.sets(), **values))


def places_of(db: Database, members: dict[str, list[str]]) -> Categories:
    """Categories in the bit order of the loaded tables, for when no model has been run."""
    sets = [
        (table.lower() != "gold_std", order) for table, column, order in db.sets() if find_column("location", [column])
    ]
    return Categories(members, order=min(sets)[1] if sets else ())
