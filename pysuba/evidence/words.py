"""What each source says about each entity, for people to read."""

from pysuba.engine.templates import Sql, macros
from pysuba.evidence.derived import TABLES
from pysuba.evidence.staged import LABELS, Evidence

EVERY_ENTITY = Sql("true")


def words_of(evidence: Evidence, wanted: Sql = EVERY_ENTITY) -> Sql:
    """A query for (source, entity, words, papers), for the entities that meet the condition `wanted`."""
    if evidence.stored_words:
        return Sql(f"select * from {evidence.stored_words} as said where {wanted}")
    template, papers = macros("evidence/words"), []
    alike: dict[tuple[str, str, str], list[int]] = {}
    for number, (name, source) in enumerate(evidence.sources.items()):
        if name in evidence.derived:
            alike[TABLES[0], source.kind, ""] = [number]
        else:
            alike.setdefault(("matrix", source.family, source.template.says), []).append(number)
        roles = source.forms(evidence.task)[0].roles
        if "paper" in roles:
            ends = [("entity", None)] if roles[0] in evidence.task.roles else [("b", "a"), ("a", "b")]
            one_way = source.options(evidence.categories).get("directed")
            labels = Sql("pysuba.universe_rows") if evidence.infers_labels else LABELS
            papers.append(template.papers(evidence.rows[name].used, ends[:1] if one_way else ends, labels))
    words = [
        getattr(template if table == "matrix" else macros("derived/words"), macro)(
            template.features_of(numbers, Sql(f"pysuba.{table}"), evidence.vocabulary.table, wanted), says
        )
        for (table, macro, says), numbers in alike.items()
    ]
    return Sql(template.with_papers(words, papers, wanted))
