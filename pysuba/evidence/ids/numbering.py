"""Decides which protein each id in the inputs means, by the rules in sql/staging/ids, and numbers the proteins."""

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render, rows_of
from pysuba.evidence.binding.inputs import Inputs
from pysuba.evidence.ids.guards import refuse_complexes_as_pairs, refuse_dates, settle_case
from pysuba.evidence.ids.lookup import ALIAS_COLUMNS, Matching
from pysuba.evidence.ids.scans import scans_of
from pysuba.model.file import Model


def number_proteins(db: Engine, model: Model, inputs: Inputs) -> None:
    """Makes the tables `spellings`, `proteins` and `aliases`. Each step is left out where no spelling calls for it."""
    matching, aliases, scans = Matching.of(model), inputs.aliases, scans_of(inputs)
    db.create("mentions", render("staging/ids/mentions", scans=scans))
    [(packed, dates, twins, totals)] = db.rows(render("staging/ids/oddities", scans=scans))
    for bound in inputs.all:
        bound.may_have_totals = bool(totals)
    facts = {"matching": matching, "universe_given": bool(inputs.universe), "aliased": bool(aliases), "packed": packed}
    if aliases:
        is_split = aliases.table.format != "string-aliases"  # which has one a row, and descriptions among them
        listed = render("staging/ids/listed_aliases", aliases=aliases, is_split=is_split, matching=matching)
        db.create("listed_aliases", listed)
    named = render("staging/ids/named", scans=scans, **facts)
    meanings = db.create("named", named) if packed or aliases or dates or twins else Sql(f"({named})")
    if aliases:
        meanings = db.create("meanings", render("staging/ids/meanings", named=meanings, **facts))
    if packed or dates:
        refuse_dates(db, inputs, meanings)
    if model.case is None and (packed or aliases or twins):
        settle_case(db, inputs, meanings)
    db.create("spellings", render("staging/ids/spellings", meanings=meanings, **facts))
    refuse_complexes_as_pairs(db, inputs)
    db.create("proteins", render("staging/ids/proteins"))
    db.create("aliases", render("staging/ids/aliases") if aliases else rows_of(ALIAS_COLUMNS, []), view=True)
