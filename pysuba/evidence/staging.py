"""Takes a model's inputs, step by step, to the tables that the rest of the pipeline reads."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from msgspec import structs

from pysuba.engine.base import Engine
from pysuba.engine.read_only import check_condition
from pysuba.engine.templates import Sql, literal, macros, render, rows_of
from pysuba.errors import PysubaError
from pysuba.evidence.binding.bound import Bound, coded_columns
from pysuba.evidence.binding.inputs import Inputs
from pysuba.evidence.checks.soundness import Checks
from pysuba.evidence.features import GOLD, Part, check_range, create_features, mistakes_in, select_of, template_of
from pysuba.evidence.groups import create_families
from pysuba.evidence.ids.mismatches import require_orthologues
from pysuba.evidence.ids.numbering import number_proteins
from pysuba.evidence.locations import code_locations
from pysuba.evidence.scores import with_best
from pysuba.evidence.staged import Evidence, SourceRows
from pysuba.model.file import Model
from pysuba.model.inputs import COMPLEXES
from pysuba.model.source import Source
from pysuba.support.progress import progress

UNIVERSE_ROWS = Sql("pysuba.universe_rows")
NO_LABELS = Sql(f"(select * from {GOLD} as gold where false)")
_LABELS = {"entity": "bigint", "mask": "bigint", "categories": "bigint", "scored": "boolean"}
_SOURCES = {"number": "integer", "name": "varchar", "kind": "varchar", "origin": "varchar"}


def stage(
    db: Engine,
    model: Model,
    notices: Sequence[str] = (),
    *,
    learning: bool = True,
    infer: Callable[[Engine, Evidence], Sql] | None = None,
) -> Evidence:
    """Reads, codes, screens and checks every input, and computes the features.

    With `infer`, neighbours show the labels that it makes of the other sources' evidence, and no gold label.
    """
    # Sources go in order of name, so that their order in the model file cannot change a sum.
    model = structs.replace(model, sources=dict(sorted(model.sources.items())))
    with progress("Reading the evidence", 5) as done:
        inputs = Inputs(db, model, infers_labels=bool(infer))
        for name, bound in inputs.sources.items():
            model.sources[name] = model.sources[name].with_range(bound.table.score_range)
        done(1)
        with db.in_any_order():
            number_proteins(db, model, inputs)
            places = code_locations(db, model, inputs)
            done(2)
            staging = Staging(db, model, inputs, infers_labels=bool(infer), learning=learning)
            rows = staging.run()
            done(4)
            vocabulary = create_features(db, model, rows, NO_LABELS if infer else GOLD)
    evidence = Evidence(model, places, rows, vocabulary, *label_counts(db), staging.stored, infers_labels=bool(infer))
    evidence = replace(evidence, groups=staging.groups)
    if infer and model.neighbour_sources:
        evidence = replace(evidence, vocabulary=create_features(db, model, rows, infer(db, evidence)))
    notices = [*notices, *Checks(db, inputs, evidence, learning=learning).run()]
    db.release("file_", "near_gold_")
    return replace(evidence, notices=notices)


def label_counts(db: Engine) -> tuple[dict[str, int], int]:
    """How many labelled entities of the universe are in each class, and how many there are."""
    counts: dict[Any, int] = dict(db.rows(render("staging/label_counts")))
    labelled = counts.pop(None)
    return counts, labelled


class Staging:
    """Codes each input's rows once, and stores them with the reason why any is left out."""

    def __init__(self, db: Engine, model: Model, inputs: Inputs, *, infers_labels: bool, learning: bool) -> None:
        self.infers_labels = infers_labels
        self.db, self.model, self.inputs, self.task = db, model, inputs, model.task
        self.labels_rank = bool(model.gold) and model.task.ranking_measures and learning
        self.rows: dict[str, SourceRows] = {}
        self.groups: Sql | None = None
        self.stored: list[str] = []
        self.audited: list[Sql] = []  # between them, one row for each row of each input

    def run(self) -> dict[str, SourceRows]:
        db, inputs, sources = self.db, self.inputs, self.model.sources
        self._list_the_universe()
        self._label()
        self._screen_sources([name for name in sources if name not in self.rows])
        for name, source in sources.items():
            bound = inputs.sources[name]
            source = source.settled(bound.what, bound.roles, db, self.rows[name].used)
            column = bound.roles.get("score", "")
            sources[name] = with_best(db, source, self.rows[name].used, column, by_labels=self.labels_rank)
            if bound.via:
                require_orthologues(db, bound, bound.via)
                self.audited.append(inputs.coded([bound.via]))
        db.create("reference", macros("evidence/reference").all(list(map(self._reference, inputs.references))))
        self.audited += [inputs.coded([bound]) for bound in (inputs.aliases, inputs.groups) if bound]
        is_complexes = inputs.gold and inputs.gold.form == COMPLEXES
        complexes = macros("staging/groups/members").complexes(Sql("pysuba.input_gold")) if is_complexes else None
        self.groups = create_families(db, "", inputs.groups, self.model, complexes)[1]
        narrowed = [bound for bound in inputs.all if bound.whole]
        db.create("audit", render("staging/audit", tables=self.audited, narrowed=narrowed))
        described = [(number, name, one.kind, one.origin) for number, (name, one) in enumerate(sources.items())]
        others = [(bound.number, bound.what, None, bound.origin) for bound in inputs.all[len(sources) :]]
        db.create("sources", rows_of(_SOURCES, [*described, *others]))
        return {name: self.rows[name] for name in sources}

    def _list_the_universe(self) -> None:
        inputs, by_sorting = self.inputs, self.task.finds_universe_by_sorting
        if not inputs.scored:
            raise PysubaError(f"the model lists no {self.task.noun}s to score. Add a [universe].")
        tables = dict(map(self._universe_table, inputs.scored)) if by_sorting else {}
        if inputs.universe and not by_sorting:
            self.audited.append(inputs.coded([inputs.universe]))
        self.db.create("universe_rows", self.task.sql.universe_rows(tables), view=by_sorting)
        self.db.create("entities", self.task.sql.entities(), view=True)

    def _universe_table(self, bound: Bound) -> tuple[Sql, bool]:
        """The stored rows of an input that lists the universe, and whether a feature stands for each that is used.

        An edge list often has its own scores. Its rows are then coded once, as that source's.
        """
        for name, rows in self.inputs.sources.items():
            source = self.model.sources[name]
            same_rows = source.row_by_row and rows.lies_within(bound) and rows.is_filtered_as(bound)
            if rows is bound or (bound is self.inputs.universe and same_rows):
                table = self._screen([name], lists_the_universe=True)
                if rows is not bound:
                    self.audited.append(Sql(f"({render('staging/as_universe', table=table, number=bound.number)})"))
                return table, source.row_by_row
        screened = self._screened([bound], Sql(""), lists_the_universe=True, in_universe=None)
        table = self._store(bound, screened)
        self.audited += [table] if bound is self.inputs.universe else []
        return table, False

    def _label(self) -> None:
        if gold := self.inputs.gold:
            rows = self.db.create("input_gold", self.inputs.coded([gold]))
            self.db.create("labels", self.task.sql.labels(rows, gold.wanted, UNIVERSE_ROWS))
            self.audited.append(Sql(f"({self.task.sql.screen_gold(rows, gold.wanted)})"))
        else:
            self.db.create("labels", rows_of(_LABELS, []))

    def _screen_sources(self, names: list[str]) -> None:
        """Sources that are alike share a statement, so that the spellings are indexed once for them all."""
        alike: dict[object, list[str]] = {}
        for name in names:
            source, bound = self.model.sources[name], self.inputs.sources[name]
            apart = source.row_by_row or bound.values or bound.via or not source.template.is_built_in
            alike.setdefault(name if apart else (bound.form.roles, self._rules(source, [])), []).append(name)
        for batch in alike.values():
            self._screen(batch)

    def _screen(self, names: list[str], *, lists_the_universe: bool = False) -> Sql:
        source, batch = self.model.sources[names[0]], [self.inputs.sources[name] for name in names]
        first, by_sorting = batch[0], self.task.finds_universe_by_sorting
        is_inside = by_sorting and (first.form == COMPLEXES or any(map(first.lies_within, self.inputs.scored)))
        may_be_outside = by_sorting and source.row_by_row and not is_inside
        if first.form == COMPLEXES:
            select = self.task.sql.complexes_as_pairs(self.inputs.coded(batch), first.number)
        else:
            in_universe = None if is_inside or may_be_outside else self.task.sql.in_universe(first.wanted)
            select = self._screened(batch, self._rules(source, batch), lists_the_universe, in_universe)
        if not source.template.is_built_in:
            with mistakes_in(source.template):
                self.db.columns(Sql(f"({select})"))
        table = self._store(first, select)
        self.audited.append(table)
        for name, bound in zip(names, batch, strict=True):
            # Neighbours' labels are those of our own proteins, so a kind that reads them works on the rows as they are.
            is_averaged = bool(bound.via) and bound.form != COMPLEXES and not source.template.reads_gold
            own = (
                coded_columns(bound.wanted, but=bound.ids) if is_averaged and bound.ids == [*self.task.roles] else None
            )
            lacking = tuple(role for role in bound.form.optional if role not in bound.roles)
            self.rows[name] = SourceRows(
                bound.number, self.stored[-1], lists_the_universe, may_be_outside, own, lacking
            )
        return table

    def _store(self, bound: Bound, select: Sql) -> Sql:
        self.stored.append(f"input_{bound.number}")
        return self.db.create(self.stored[-1], select)

    def _screened(self, batch: list[Bound], rules: Sql, lists_the_universe: bool, in_universe: Sql | None) -> Sql:
        roles = batch[0].wanted
        is_entity = set(self.task.roles) <= set(roles)
        columns = ["entity"] * is_entity + coded_columns(roles, but=self.task.roles if is_entity else ())
        carried = ["theirs", "orthologues"] if batch[0].via else []
        screened = render(
            "staging/screened",
            rows=self.inputs.coded(batch),
            columns=columns + carried + ["original", "translation"] * bool(carried),
            rules=rules,
            ends_with_gold=[end for end in "ab" if f"{end}_categories" in rules],
            infers=self.infers_labels,
            every_category=2 ** len(self.model.members) - 1,
            lists_the_universe=lists_the_universe,
            in_universe=in_universe,
        )
        if not carried:
            return screened
        kept = columns + carried + ["flipped", "listed"] * lists_the_universe
        return Sql(macros("staging/orthologues").counted_once(screened, kept))

    def _rules(self, source: Source, batch: list[Bound]) -> Sql:
        """The `when` clauses by which a kind leaves rows out."""
        names = "".join(f"when {bound.number} then {literal(bound.what)} " for bound in batch)
        template = template_of(source, self.model, Sql("evidence"), source_name=Sql(f"case source {names}end"))
        rules = Sql(template.left_out() if hasattr(template, "left_out") else "")
        if rules and not source.template.is_built_in:
            check_condition(f"case {rules}\n end is null", f"the macro left_out of {source.template.file}")
        return rules

    def _reference(self, name: str) -> Sql:
        """The labelled features of a source that is fitted on labels of its own, in the universe or not."""
        source, bound, reference = self.model.sources[name], self.inputs.sources[name], self.inputs.references[name]
        template, labelled = macros("evidence/reference"), self.inputs.coded([reference])
        self.audited.append(labelled)
        if reference.ids:
            rows = Sql(f"(select * from {self.inputs.coded_as_given([bound])} as coded where left_out is null)")
        else:
            rows = labels = self.db.create(f"file_samples_{bound.number}", template.as_entities(labelled))
        select = render("evidence/feature_rows", parts=[Part(bound.number, select_of(source, self.model, rows))])
        features = self.db.create(f"file_reference_{bound.number}", select)
        for _, feature, _, *ends in self.db.rows(render("evidence/seen", rows=features)):
            check_range((bound if reference.ids else reference).what, source, feature, *ends)
        if reference.ids:
            labels = Sql(f"({self.task.sql.labels(labelled, reference.wanted, features)})")
        return Sql(template.from_gold(features, Sql(f"select * from {labels} as labels"), self.model.keeps_lowest))
