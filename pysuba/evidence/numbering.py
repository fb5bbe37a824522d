"""Gives each protein a number."""

from pysuba.engine.base import Engine
from pysuba.engine.templates import render
from pysuba.evidence.reading import Inputs
from pysuba.model.file import Model


def number_proteins(db: Engine, model: Model, inputs: Inputs) -> None:
    mentions: dict[object, object] = {}  # a column that serves several inputs is scanned once
    for bound in sorted(inputs.all, key=lambda bound: bound not in inputs.scored):
        for role in bound.ids:
            column, scored = (bound.table.sql, tuple(bound.columns_of(role))), bound in inputs.scored
            mentions.setdefault(
                (*column, bound.number) if scored and bound.is_filtered else column, (bound.only(role), role, scored)
            )
    spellings = render(
        "staging/spellings",
        mentions=list(mentions.values()),
        merge=model.isoforms == "merge",
        aliases=inputs.aliases and inputs.aliases.rows,
        universe_given=bool(inputs.universe),
    )
    db.create("spellings", spellings)
    db.create("proteins", render("staging/proteins"))
