"""Sources that are computed from the others' evidence: a network's shape, and votes outside the categories."""

from collections.abc import Iterable
from dataclasses import replace

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render, rows_of
from pysuba.evidence.features import Part
from pysuba.evidence.outside import OUTSIDE, votes_outside
from pysuba.evidence.staged import Evidence
from pysuba.evidence.vocabulary import LISTED, Vocabulary
from pysuba.model.file import Model
from pysuba.model.source import DerivedSource, Source

TABLES = ("derived_features", "derived_vocabulary")
TOPOLOGY = "topology"
UNIVERSE, ALL = 1, 2  # the bits of a link that the universe lists, and that any network does
MOST_NETWORKS = 61  # as many as there are further bits. Later sources count only among all the links.
MOST_PATHS = 20_000_000  # that are tried for shared partners, over all pairs
FEWEST_PARTNERS = 4  # that are tried for each pair, however many pairs there are


def derived_sources(model: Model) -> dict[str, Source]:
    """The derived sources that a model has, under names that none of its own has taken."""
    kinds = [kind for kind in model.task.derived if model.topology or kind != TOPOLOGY]
    kinds += [OUTSIDE] * isinstance(model.categories, dict)
    return {f"derived {kind}" if kind in model.sources else kind: derived_source(kind) for kind in kinds}


def derived_source(name: str) -> Source:
    return DerivedSource(kind=name.removeprefix("derived "), table="unknown")


def network_of(source: Source, feature: str) -> str:
    """The source whose links a derived feature is about, or "" if it is about all of them."""
    return feature.partition(" in ")[2] if source.kind == TOPOLOGY else feature


def usable(evidence: Evidence, source: Source, trained: Iterable[str], *, all_there: bool) -> list[str]:
    """Those of a derived source's trained features that mean the same in this evidence.

    Where no pair shares a partner, as in a short list, to share none says nothing. And all the links together are
    another network unless the sources are `all_there`.
    """
    if source.kind != TOPOLOGY:
        return list(trained)
    names = [name for name, one in evidence.derived.items() if one.kind == TOPOLOGY]
    networks = {network_of(source, feature) for name in names for feature in evidence.vocabulary.names(name)[1:]}
    networks -= set() if all_there else {""}
    return [feature for feature in trained if feature == LISTED or network_of(source, feature) in networks]


def with_derived(db: Engine, evidence: Evidence, *, stored: bool = False) -> Evidence:
    """The evidence with its task's derived sources. They go in tables of their own, unless `stored` already."""
    learned = [name for name, source in evidence.model.sources.items() if not source.fixed]
    derived = derived_sources(evidence.model)
    is_about_votes = any(source.kind == OUTSIDE for source in derived.values())
    votes = votes_outside(evidence) if is_about_votes else {}
    if not (votes if is_about_votes else derived and learned):
        return evidence
    features, numbered = (Sql(f"pysuba.{name}") for name in TABLES)
    if stored:
        vocabulary = Vocabulary.read(db, numbered, [*evidence.sources, *derived])
    else:
        with db.in_any_order():
            values = votes or _links(db, evidence, learned)
            selects = [Sql(source.template.module(**values)) for source in derived.values()]
            parts = [Part(number, select) for number, select in enumerate(selects, len(evidence.sources))]
            db.create(TABLES[0], render("evidence/feature_rows", parts=parts))
        db.release("derived_links", "derived_degrees")
        vocabulary = Vocabulary.of(db, TABLES[1], features, derived, evidence.categories, evidence.vocabulary)
    both = Sql(f"(select * from {evidence.feature_rows} union all select * from {features})")
    return replace(evidence, derived=derived, without_derived=evidence, vocabulary=vocabulary, feature_rows=both)


def _links(db: Engine, evidence: Evidence, learned: list[str]) -> dict[str, object]:
    """Stores each link with the networks that hold it. Gives all that the templates in sql/derived read."""
    bits = {name: 4 << place for place, name in enumerate(learned[:MOST_NETWORKS])}
    sources = {evidence.rows[name].number: ALL + bits.get(name, 0) for name in learned}
    links = db.create("derived_links", render("derived/links", sources=sources, universe=UNIVERSE + ALL))
    [(pairs, in_every_pair, in_any_other)] = db.rows(render("derived/universe", links=links, universe=UNIVERSE))
    networks = [(f" in {name}", bit) for name, bit in bits.items()]
    if not any(bit & (in_every_pair or 0) & ~(in_any_other or 0) for bit in bits.values()):
        networks.append((" in the universe", UNIVERSE))  # No source has just the universe's links.
    if len(networks) > 1:
        networks.append(("", ALL))
    values = {
        "links": links,
        "sources": Sql(f"({rows_of({'name': 'varchar', 'bit': 'bigint'}, bits.items())})"),
        "networks": Sql(f"({rows_of({'suffix': 'varchar', 'bit': 'bigint'}, networks)})"),
        "bits": list(bits.values()),
        "universe": UNIVERSE,
        "all": ALL,
        "broadest": networks[-1][1],
        "most_partners": max(FEWEST_PARTNERS, MOST_PATHS // max(pairs, 1)),
    }
    if evidence.model.topology:
        values["degrees"] = db.create("derived_degrees", render("derived/degrees", **values))
    return values
