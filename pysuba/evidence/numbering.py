"""Decides which protein each id in the inputs means, by the rules in sql/staging/ids, and numbers the proteins."""

from pysuba.engine.base import Engine
from pysuba.engine.templates import render, rows_of
from pysuba.evidence.id_guards import refuse_complexes_as_pairs, refuse_dates, settle_case
from pysuba.evidence.inputs import Inputs
from pysuba.evidence.lookup import ALIAS_COLUMNS, Matching
from pysuba.evidence.scans import scans_of
from pysuba.model.file import Model


def number_proteins(db: Engine, model: Model, inputs: Inputs) -> None:
    """Makes the tables `spellings`, `proteins` and `aliases`."""
    scans, aliases = scans_of(inputs), inputs.aliases
    db.create("mentions", render("staging/ids/mentions", scans=scans))
    [(packed,)] = db.rows(render("staging/ids/any_packed"))
    facts = {"matching": Matching.of(model), "universe_given": bool(inputs.universe), "aliased": bool(aliases)}
    if aliases:
        one_a_row = aliases.table.format == "string-aliases"  # whose descriptions hold every separator
        listed = render("staging/ids/listed_aliases", aliases=aliases, packed=not one_a_row, **facts)
        db.create("listed_aliases", listed)
    meanings = named = db.create("named", render("staging/ids/named", packed=packed, **facts))
    if aliases:
        meanings = db.create("meanings", render("staging/ids/meanings", named=named, **facts))
    refuse_dates(db, inputs, meanings)
    if model.case is None:
        settle_case(db, inputs, meanings)
    db.create("spellings", render("staging/ids/spellings", meanings=meanings, packed=packed, **facts))
    refuse_complexes_as_pairs(db, inputs)
    db.create("proteins", render("staging/ids/proteins"))
    db.create("aliases", render("staging/ids/aliases") if aliases else rows_of(ALIAS_COLUMNS, []), view=True)
