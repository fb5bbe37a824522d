"""Takes a model's inputs, step by step, to the tables that the rest of the pipeline reads."""

from msgspec import structs

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, macros, render, rows_of
from pysuba.errors import PysubaError
from pysuba.evidence.binding import Bound
from pysuba.evidence.checks import Checks
from pysuba.evidence.families import create_families
from pysuba.evidence.locations import code_locations
from pysuba.evidence.numbering import number_proteins
from pysuba.evidence.reading import Inputs
from pysuba.evidence.staged import Evidence, used
from pysuba.model.file import Model
from pysuba.model.inputs import COMPLEXES
from pysuba.model.kinds import KINDS, Predictor, Source
from pysuba.support.progress import progress

_LABELS = {"entity": "bigint", "mask": "bigint", "categories": "bigint", "scored": "boolean"}
_SOURCES = {"number": "integer", "name": "varchar", "kind": "varchar", "origin": "varchar"}


def stage(db: Engine, model: Model, *, learning: bool = True) -> Evidence:
    """Reads, codes, screens and checks every input, and computes the features."""
    # Sources go in order of name, so that their order in the model file cannot change a sum.
    model = structs.replace(model, sources=dict(sorted(model.sources.items())))
    with progress("Reading the evidence", 5) as done:
        inputs = Inputs(db, model)
        for name, bound in inputs.sources.items():
            model.sources[name] = model.sources[name].fitted_to(bound.table.score_range)
        done(1)
        with db.in_any_order():
            number_proteins(db, model, inputs)
            evidence = Evidence(model, code_locations(db, model, inputs))
            staging = Staging(db, inputs, evidence)
            for number, step in enumerate((staging.label, staging.screen, staging.tally), 2):
                done(number)
                step()
    evidence.notices = Checks(db, inputs, evidence, learning=learning).run()
    db.release("file_", "near_gold_")
    return evidence


class Staging:
    def __init__(self, db: Engine, inputs: Inputs, evidence: Evidence) -> None:
        self.db, self.inputs, self.evidence, self.task = db, inputs, evidence, evidence.task
        self.audited: list[Sql] = []  # between them, one row for each row of each input

    def label(self) -> None:
        """Settles what is scored, and what is known about it."""
        db, inputs = self.db, self.inputs
        if self.evidence.model.task == "interaction":
            entities = db.create("entities", self._pairs())
        else:
            entities = db.create("entities", self.task.entities())
            self.audited += [inputs.coded([inputs.universe])] if inputs.universe else []
        if inputs.gold:
            rows = db.create("input_gold", inputs.coded([inputs.gold]))
            db.create("labels", self.task.labels(rows, inputs.gold.wanted, entities))
            self.audited.append(Sql(f"({self.task.screen_gold(rows, inputs.gold.wanted)})"))
        else:
            db.create("labels", rows_of(_LABELS, []))
        self.audited += [inputs.coded([bound]) for bound in (inputs.aliases, inputs.groups) if bound]
        create_families(db, "families", inputs.groups, self.evidence.model)

    def screen(self) -> None:
        """Stores each source's rows, with the reason why any is left out. Sources that are alike share a statement."""
        alike: dict[object, list[str]] = {}
        for name, source in self.evidence.sources.items():
            bound = self.inputs.sources[name]
            if bound.number in self.evidence.riders:
                continue
            apart = bound.number if bound.form == COMPLEXES else (bound.form, self._within_universe(bound))
            alike.setdefault(
                (source.template.screen, apart, repr(source.options(self.evidence.categories))), []
            ).append(name)
        for names in alike.values():
            source, batch = self.evidence.sources[names[0]], [self.inputs.sources[name] for name in names]
            rows = self.inputs.coded(batch)
            if batch[0].form == COMPLEXES:
                rows = Sql(f"({self.task.complexes_as_pairs(rows, batch[0].number)})")
            else:
                rows = self.task.placed(rows, self._within_universe(batch[0]))
            options = self._options(source, batch)
            table = self.db.create(f"input_{batch[0].number}", source.template.screen(rows, options))
            self.audited.append(table)
            self.evidence.tables.update(dict.fromkeys(names, table))
            self._settle_predictors(names, table)

    def tally(self) -> None:
        db, sources = self.db, self.evidence.sources
        if features := self.evidence.features():
            self.evidence.parts.append(db.create("stored_features", render("inference/matrix", features=features)))
        self.evidence.create_matrix(db)
        db.create("coverage", render("inference/coverage"))
        db.create(
            "reference", render("inference/reference", references=list(map(self._reference, self.inputs.references)))
        )
        narrowed = [bound for bound in self.inputs.all if bound.whole]
        db.create("audit", render("staging/audit", tables=self.audited, narrowed=narrowed))
        described = [
            (number, name, source.kind, source.origin) for number, (name, source) in enumerate(sources.items())
        ]
        others = [(bound.number, bound.what, None, bound.origin) for bound in self.inputs.all[len(sources) :]]
        db.create("sources", rows_of(_SOURCES, [*described, *others]))

    def _pairs(self) -> Sql:
        """The query for the universe of pairs, and for the features of the sources that ride with it."""
        inputs, evidence, values = self.inputs, self.evidence, {}
        if not inputs.scored:
            raise PysubaError("the model lists no pairs to score. Add a [universe] with an edge list.")
        riders = inputs.universe.riders if inputs.universe else {}
        listed = Sql(f"({self.task.listed([inputs.coded([bound]) for bound in inputs.scored], riders)})")
        if inputs.universe:
            listed = self.db.create("input_universe", listed)
            self.audited.append(listed)
        for column, bound in riders.items():
            name, source = list(evidence.sources.items())[bound.number]
            rows = self.task.ridden(listed, bound.number, column, source.single_value)
            options = self._options(source, [bound])
            table = self.db.create(f"input_{bound.number}", source.template.screen(rows, options), view=True)
            self.audited.append(table)
            evidence.tables[name], values[bound.number] = table, source.template.value(column, options)
            evidence.riders.append(bound.number)
        return Sql(self.task.entities(listed, values))

    def _within_universe(self, bound: Bound) -> bool:
        """Whether its rows are the universe's own pairs, and so need not be looked up in it."""
        return self.evidence.model.task == "interaction" and any(map(bound.lies_within, self.inputs.scored))

    def _options(self, source: Source, inputs: list[Bound]) -> dict[str, object]:
        return source.options(self.evidence.categories) | {"names": {bound.number: bound.what for bound in inputs}}

    def _settle_predictors(self, names: list[str], table: Sql) -> None:
        sources = self.evidence.sources
        if unsettled := {self.inputs.sources[name].number: name for name in names if type(sources[name]) is Predictor}:
            overlapping = self.db.rows(macros("kinds/predictor").overlapping(used(table, list(unsettled))))
            for number, name in unsettled.items():
                kind = KINDS["multilabel" if (number,) in overlapping else "categorical"]
                sources[name] = kind(**structs.asdict(sources[name]))

    def _reference(self, name: str) -> Sql:
        """The labelled features of a source that is fitted on labels of its own."""
        source, bound, reference = self.evidence.sources[name], self.inputs.sources[name], self.inputs.references[name]
        kind, options, labelled = (
            source.template,
            self._options(source, [bound, reference]),
            self.inputs.coded([reference]),
        )
        self.audited.append(labelled)
        if not reference.ids:
            return Sql(kind.from_samples(labelled, options, bound.number))
        rows = self.db.create(f"scores_{bound.number}", kind.all_features(self.inputs.coded([bound]), options))
        return Sql(kind.from_gold(rows, self.task.labels(labelled, reference.wanted, rows)))
