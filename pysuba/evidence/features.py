"""Runs each source's SELECT on its rows, and gathers the features of all."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import count, repeat
from typing import Any

from pysuba.engine.base import Engine
from pysuba.engine.read_only import check_select
from pysuba.engine.templates import Sql, macros, render, rows_of
from pysuba.errors import PysubaError, explained, listing
from pysuba.evidence.scores import outside_range
from pysuba.evidence.staged import FEATURE_ROWS, LABELS, SourceRows
from pysuba.evidence.vocabulary import CONFIDENCE, Vocabulary
from pysuba.model.file import Model
from pysuba.model.kind_template import KindTemplate
from pysuba.model.source import Source

SOURCES_AT_ONCE = 32  # The time to plan one statement grows faster than the number of SELECTs in it.
_TABLES = {name: Sql(f"pysuba.{name}") for name in ("categories", "locations")}
_VALUE_COLUMNS = {"place": "integer", "name": "varchar", "categories": "bigint"}
_COMMENT = re.compile(r"\{#.*?#\}|/\*.*?\*/|--[^\n]*", re.DOTALL)
_TABLE_OF_LABELS = re.compile(r'\b(?:from|join)\s+"?(pysuba"?\."?)?(gold|labels)\b(?![.(])')
_RANGES = {"categorical": (0, 1), "bernoulli": (0, 1), "poisson": (0, 1e15)}


@dataclass(frozen=True)
class Part:
    """One source's SELECT, as sql/evidence/feature_rows.sql takes it."""

    number: int
    select: Sql
    may_repeat: bool = False  # whether repeated rows should be merged now, rather than when they are read
    names_any_protein: bool = False  # whether its entities have yet to be held to the universe
    flipped: bool | None = None  # how its rows spell their pairs, if they also list the universe


def whole_labels(labels: Sql) -> Sql:
    """Gold labels as neighbours show them, each with a weight of 1."""
    return Sql(f"(select *, 1e0 as weight from {labels} as labels)")


GOLD = whole_labels(LABELS)


def template_of(source: Source, model: Model, evidence: Sql, gold: Sql = GOLD, **more: object) -> Any:
    """A kind's template, given its rows and the labels that neighbours may show. `str` of it is its SELECT."""
    categories = list(model.members)
    values = {"evidence": evidence, "gold": gold, "category_names": categories, "lacking": (), **_TABLES, **more}
    columns = zip(count(1), source.value_names, source.value_categories or repeat(0))
    values["value_columns"] = Sql(f"({rows_of(_VALUE_COLUMNS, columns)})")
    return source.template.module(**values, **source.options(categories))


def select_of(source: Source, model: Model, evidence: Sql, gold: Sql = GOLD, lacking: tuple[str, ...] = ()) -> Sql:
    select = str(template_of(source, model, evidence, gold, lacking=lacking))
    if source.template.is_built_in:
        return Sql(select)
    return Sql(check_select(select, source.template.file) + "\n")


def features_of(model: Model, rows: dict[str, SourceRows], names: list[str], gold: Sql) -> Sql:
    """A query for these sources' features, given the labels that neighbours may show."""
    parts = [part for name in names for part in _parts(model, model.sources[name], rows[name], gold)]
    return render("evidence/feature_rows", parts=parts)


def create_features(db: Engine, model: Model, rows: dict[str, SourceRows], gold: Sql = GOLD) -> Vocabulary:
    """Makes the views `feature_rows`, which is quick to read, and `matrix`, which is exactly X."""
    for name, source in model.sources.items():
        if not source.template.is_built_in:
            _check_template(db, model, source, rows[name])
    unstored = [
        name
        for name, source in model.sources.items()
        if source.row_by_row or (source.too_wide_to_store and not source.via)
    ]
    to_store = [name for name in model.sources if name not in unstored]
    db.create("stored_features", features_of(model, rows, to_store[:SOURCES_AT_ONCE], gold))
    for first in range(SOURCES_AT_ONCE, len(to_store), SOURCES_AT_ONCE):
        db.append("stored_features", features_of(model, rows, to_store[first : first + SOURCES_AT_ONCE], gold))
    db.create("unstored_features", features_of(model, rows, unstored, gold), view=True)
    db.create("feature_rows", render("evidence/all_feature_rows"), view=True)
    outside = [each.number for each in rows.values() if each.may_be_outside]
    db.create(
        "matrix",
        render("evidence/matrix", wide=model.wide_sources, may_be_outside=outside, lowest=model.keeps_lowest),
        view=True,
    )
    vocabulary = Vocabulary.of(db, "vocabulary", FEATURE_ROWS, model.sources, list(model.members))
    for name, source in model.sources.items():
        for feature in vocabulary.features[name]:
            if feature.row_count and feature.name != CONFIDENCE:
                check_range(f'source "{name}"', source, feature.name, feature.lowest, feature.highest)
    return vocabulary


def check_range(what: str, source: Source, feature: str, *values: float | None) -> None:
    """Refuses values that the source's family cannot have."""
    if source.takes_any_scale:
        return
    low, high = source.limits if source.family == "beta" else _RANGES.get(source.family, (-1e300, 1e300))
    for value in values:
        if value is not None and not low <= value <= high:
            if source.family == "beta":
                raise PysubaError(f"{what} {outside_range(value, source)}")
            raise PysubaError(
                f'{what} has the value {value:g} for "{feature}", but those of the {source.family} family run from '
                f"{low:g} to {high:g}. Correct it, or declare another family in {source.template.file}."
            )


def _parts(model: Model, source: Source, rows: SourceRows, gold: Sql) -> list[Part]:
    if rows.lists_the_universe and source.row_by_row:
        # Its rows are the universe's too, so its features say how each pair is spelled, and no pair is sorted twice.
        sides = {
            flipped: Sql(f"(select * from {rows.used} as used where flipped = {flipped})") for flipped in (False, True)
        }
        return [Part(rows.number, select_of(source, model, side), flipped=flipped) for flipped, side in sides.items()]
    if rows.averaged_columns is not None:
        template = macros("staging/orthologues")
        theirs = select_of(source, model, Sql(template.as_given(rows.used, rows.averaged_columns)))
        return [Part(rows.number, Sql(template.averaged(theirs, rows.used, source)))]
    is_own = not source.template.is_built_in
    links_proteins = source.forms(model.task)[0].required[0] not in model.task.roles
    return [
        Part(rows.number, select_of(source, model, rows.used, gold, rows.lacking), is_own, is_own or links_proteins)
    ]


@contextmanager
def mistakes_in(template: KindTemplate) -> Iterator[None]:
    """Gives an error in SQL that came from this template its file and line."""
    try:
        with explained():
            yield
    except PysubaError as error:
        problem = str(error).removeprefix(template.file).partition("LINE ")[0].strip(" :\n")
        raise template.mistake(_line_of(str(error), template.text), problem) from error


def _check_template(db: Engine, model: Model, source: Source, rows: SourceRows) -> None:
    """Runs a user's SELECT by itself, so that a mistake in it can be given its file and line."""
    template = source.template
    template_of(source, model, rows.used)  # Jinja's own mistakes know their lines.
    _refuse_whole_gold(db, template)
    with mistakes_in(template):
        columns = db.columns(Sql(f"({select_of(source, model, rows.used)})"))
        if not (lacking := {"entity", "feature", "value"} - set(map(str.lower, columns))):
            features = render("evidence/feature_rows", parts=_parts(model, source, rows, GOLD))
            db.rows(render("evidence/seen", rows=Sql(f"({features})")))
    if lacking:
        line = max(
            (n for n, text in enumerate(template.text.splitlines(), 1) if re.match(r"(?i)select\b", text)), default=1
        )
        raise template.mistake(
            line, f"its SELECT lacks {listing(sorted(lacking))}. It must give the columns entity, feature and value."
        )


def _refuse_whole_gold(db: Engine, template: KindTemplate) -> None:
    """The run's own tables hold every label, so a SELECT that named one would see those that a fold holds out."""
    sql = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), template.text).lower()
    for found in _TABLE_OF_LABELS.finditer(sql):
        schema, table = found.groups()
        is_a_step = re.search(rf'\b{table}"?\s*(\([^)]*\)\s*)?as\s*(not\s+)?(materialized\s*)?\(', sql)
        if schema or not (is_a_step or table in map(str.lower, db.tables())):
            problem = f"the table {table} would show it the held-out labels too. Write {{{{ gold }}}} in its place."
            raise template.mistake(sql.count("\n", 0, found.end()) + 1, problem)


def _line_of(error: str, template: str) -> int:
    """The template's line that is most like the SQL that an error quotes."""
    quoted = re.search(r"LINE \d+: (.*)", error) or re.search(r"\"([^\"]+)\"|'([^']+)'", error)
    excerpt = next(filter(None, quoted.groups()), "") if quoted else ""
    opening = template.count("\n", 0, template.find("#}")) + 1
    lines = list(enumerate(template.splitlines(), 1))[opening:] or [(opening, "")]

    def likeness(line: tuple[int, str]) -> int:
        return sum(block.size**2 for block in SequenceMatcher(None, line[1], excerpt).get_matching_blocks())

    return max(lines, key=likeness)[0]
