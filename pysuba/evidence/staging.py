"""Takes a model's inputs, step by step, to the tables that the rest of the pipeline reads."""

import msgspec

from pysuba.categories import Categories
from pysuba.engine import Engine
from pysuba.errors import PysubaError, suggest
from pysuba.evidence import checks
from pysuba.evidence.binding import Binder, Bound
from pysuba.evidence.families import GROUP_FORMS, create_families
from pysuba.evidence.staged import Evidence, used
from pysuba.inputs import COMPLEXES, ENTITY_ROLES, GOLD_FORMS, Form, Input
from pysuba.kinds import KINDS, Predictor
from pysuba.model import Model
from pysuba.progress import progress
from pysuba.roles import find_column
from pysuba.templates import Sql, macros, render, rows_of


def stage(db: Engine, model: Model, *, learning: bool = True) -> Evidence:
    """Reads, codes, screens and checks every input, and computes the features."""
    staging = Staging(db, model)
    steps = [staging.read, staging.code, staging.label, staging.screen, staging.tally]
    with progress("Reading the evidence", len(steps)) as done:
        for number, step in enumerate(steps, 1):
            step()
            done(number)
    checks.check(staging, learning=learning)
    return staging.evidence


class Staging:
    def __init__(self, db: Engine, model: Model) -> None:
        self.db = db
        # Sources go in order of name, so that their order in the model file cannot change a sum.
        self.model = msgspec.structs.replace(model, sources=dict(sorted(model.sources.items())))
        self.evidence = Evidence(self.model, Categories(model.members, model.other_locations))
        self.task = self.evidence.task
        self.binder = Binder(db, self.evidence.places)
        self.sources: dict[str, Bound] = {}
        self.references: dict[str, Bound] = {}
        self.inputs: dict[str, Bound] = {}
        self.audited: list[Sql] = []  # between them, one row for each row of each input

    def read(self) -> None:
        model, entity = self.model, ENTITY_ROLES[self.model.task]
        for name, source in model.sources.items():
            self.sources[name] = bound = self.binder.bind(f'source "{name}"', source, source.forms(entity))
            model.sources[name] = source.fitted_to(bound.table.score_range if "score" in bound.roles else None)
        forms = {
            "universe": [Form(entity)],
            "gold": GOLD_FORMS[model.task],
            "aliases": [Form(("id", "alias"))],
            "groups": GROUP_FORMS,
        }
        for key, accepted in forms.items():
            if spec := getattr(model, key):
                self.inputs[key] = self.binder.bind(f"[{key}]", spec, accepted)
        for name, source in model.sources.items():
            for key, spec in source.references().items():
                what = f'the {key} of source "{name}"'
                self.references[name] = (
                    self._samples(what, spec) if key == "samples" else self.binder.bind(what, spec, forms["gold"])
                )

    def code(self) -> None:
        """Numbers the proteins, and gives each location a bit."""
        scored = [bound.number for bound in self.universe]
        aliases = self.inputs.get("aliases")
        spellings = render(
            "inputs/spellings",
            mentions=[(bound.rows, role, bound.number in scored) for bound in self.binder.bound for role in bound.ids],
            merge=self.model.isoforms == "merge",
            aliases=aliases and aliases.rows,
            universe_given="universe" in self.inputs,
        )
        self.db.create("spellings", spellings)
        self.db.create("proteins", render("inputs/proteins"))
        self._code_locations()

    def label(self) -> None:
        """Settles what is scored, and what is known about it."""
        if universe := self.inputs.get("universe"):
            listed = self.db.create("input_universe", self.coded([universe]))
            self.audited.append(listed)
        else:
            listed = self._default_universe()
        entities = self.db.create("entities", self.task.entities(listed))
        if gold := self.inputs.get("gold"):
            rows = self.db.create("input_gold", self.coded([gold]))
            self.db.create("labels", self.task.labels(rows, gold.wanted, entities))
            self.audited.append(Sql(f"({self.task.screen_gold(rows, gold.wanted)})"))
        else:
            self.db.create(
                "labels",
                rows_of({"entity": "bigint", "mask": "bigint", "categories": "bigint", "scored": "boolean"}, []),
            )
        for key in ("aliases", "groups"):
            if key in self.inputs:
                self.audited.append(self.db.create(f"input_{key}", self.coded([self.inputs[key]])))

    def screen(self) -> None:
        """Stores each source's rows, with the reason why any is left out."""
        alike: dict[object, list[str]] = {}
        for name, source in self.model.sources.items():
            bound = self.sources[name]
            screen = macros(f"kinds/{source.kind}").screen
            apart = bound.number if bound.form == COMPLEXES else bound.form
            alike.setdefault((screen, apart, repr(source.options(self.evidence.categories))), []).append(name)
        for names in alike.values():
            batch = [self.sources[name] for name in names]
            table = self.db.create(f"input_{batch[0].number}", self._screened(names[0], batch))
            self.audited.append(table)
            self.evidence.tables.update(dict.fromkeys(names, table))
            self._settle_predictors(names, table)

    def tally(self) -> None:
        self.db.create("matrix", render("model/matrix", features=self.evidence.features()))
        self.db.create("coverage", render("model/coverage"))
        self.db.create("reference", render("model/reference", references=list(map(self._reference, self.references))))
        self.db.create("audit", render("inputs/audit", tables=self.audited))
        sources = list(self.model.sources.items())
        described = [(number, name, source.kind, source.origin) for number, (name, source) in enumerate(sources)]
        described += [(bound.number, bound.what, None, bound.origin) for bound in self.binder.bound[len(sources) :]]
        self.db.create(
            "sources",
            rows_of({"number": "integer", "name": "varchar", "kind": "varchar", "origin": "varchar"}, described),
        )
        create_families(self.db, "families", self.inputs.get("groups"), merge=self.model.isoforms == "merge")

    def coded(self, inputs: list[Bound]) -> Sql:
        """The rows of inputs that have one form, with ids as numbers and locations as masks."""
        rows = macros("macros").stacked([bound.rows for bound in inputs])
        values = {"roles": inputs[0].wanted, "ids": inputs[0].ids, "aliased": "aliases" in self.inputs}
        return Sql(f"({render('inputs/coded', rows=rows, **values)})")

    def _samples(self, what: str, spec: Input) -> Bound:
        if self.model.task == "interaction":
            return self.binder.bind(what, spec, [Form(("score", "label"))])
        table = self.binder.table(what, spec)  # a protein's label is its location
        label = spec.columns.get("label") or find_column("label", table.columns)
        columns = {key: value for key, value in spec.columns.items() if key != "label"} | (
            {"location": label} if label else {}
        )
        return self.binder.bind(what, msgspec.structs.replace(spec, columns=columns), [Form(("score", "location"))])

    @property
    def universe(self) -> list[Bound]:
        """The inputs whose ids are scored."""
        if "universe" in self.inputs:
            return [self.inputs["universe"]]
        predictors = [
            self.sources[name] for name, source in self.model.sources.items() if isinstance(source, Predictor)
        ]
        others = [*self.sources.values(), *(self.inputs[key] for key in {"gold"} & self.inputs.keys())]
        return predictors or [bound for bound in others if bound.form != COMPLEXES]

    def _default_universe(self) -> Sql:
        inputs = self.universe
        if not inputs:
            raise PysubaError("the model lists no pairs to score. Add a [universe] with an edge list.")
        forms = dict.fromkeys(bound.form for bound in inputs)
        alike = [[bound for bound in inputs if bound.form == form] for form in forms]
        return Sql(self.task.mentioned([(self.coded(batch), batch[0].ids) for batch in alike]))

    def _code_locations(self) -> None:
        located = [bound for bound in self.binder.bound if "location" in bound.wanted]
        sets = [bound.members for bound in sorted(located, key=lambda bound: bound.what != "[gold]") if bound.members]
        categories = Categories(self.model.members, self.model.other_locations, sets[0] if sets else ())
        self.evidence.places = categories
        if self.model.task == "interaction":
            categories.locations = categories.names
        meanings = {}
        if located:
            self.db.create("location_names", render("inputs/location_names", located=[bound.rows for bound in located]))
            for name, number in self.db.rows(render("checks/location_names")):
                meanings[name] = categories.recognise(name)
                if meanings[name] is None:
                    known = [name for name in categories.meanings if not name.startswith("go:")]
                    raise PysubaError(
                        f'{self.binder.bound[number].what} has the unknown location "{name}". {suggest(name, known)}\n'
                        f'Correct it, add it to a category in [categories], or ignore it with other_locations = ["{name}"].'
                    )
        bits = [(location, 1 << bit) for bit, location in enumerate(categories.locations)]
        self.db.create("locations", rows_of({"location": "varchar", "bit": "bigint"}, bits))
        members = [
            (name, 1 << bit, location)
            for bit, name in enumerate(categories.names)
            for location in categories.members[name]
        ]
        self.db.create("categories", render("inputs/categories", members=members))
        if located:
            self.db.create("cells", render("inputs/cells", meanings=list(meanings.items())))

    def _screened(self, name: str, batch: list[Bound]) -> Sql:
        source, rows = self.model.sources[name], self.coded(batch)
        if batch[0].form == COMPLEXES:
            rows = Sql(f"({self.task.complexes_as_pairs(rows, batch[0].number)})")
        options = source.options(self.evidence.categories) | {"names": {bound.number: bound.what for bound in batch}}
        return Sql(macros(f"kinds/{source.kind}").screen(rows, options))

    def _settle_predictors(self, names: list[str], table: Sql) -> None:
        unsettled = {self.sources[name].number: name for name in names if type(self.model.sources[name]) is Predictor}
        if unsettled:
            overlapping = self.db.rows(macros("kinds/predictor").overlapping(used(table, list(unsettled))))
            for number, name in unsettled.items():
                kind = KINDS["multilabel" if (number,) in overlapping else "categorical"]
                self.model.sources[name] = kind(**msgspec.structs.asdict(self.model.sources[name]))

    def _reference(self, name: str) -> Sql:
        """The labelled features of a source that is fitted on labels of its own."""
        source, bound, reference = self.model.sources[name], self.sources[name], self.references[name]
        kind, labelled = macros(f"kinds/{source.kind}"), self.coded([reference])
        options = source.options(self.evidence.categories) | {
            "names": {bound.number: bound.what, reference.number: reference.what}
        }
        self.audited.append(labelled)
        if not reference.ids:
            return Sql(kind.from_samples(labelled, options, bound.number))
        rows = self.db.create(f"scores_{bound.number}", kind.all_features(self.coded([bound]), options))
        return Sql(kind.from_gold(rows, self.task.labels(labelled, reference.wanted, rows)))
