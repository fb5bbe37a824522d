"""The model file: read, and checked before any data is."""

import math
import re
import tomllib
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from pysuba.engine.read_only import check_condition, check_select, files_read
from pysuba.errors import PysubaError, listing, suggest
from pysuba.model.categories import RESERVED, plain
from pysuba.model.inputs import Input, is_frame
from pysuba.model.kind_template import declared
from pysuba.model.kinds import KINDS, BetaSource
from pysuba.model.source import Source
from pysuba.model.tasks import TASKS, Task, TaskName

Method = Literal["calibrated", "naive", "agreement"]
Split = Literal["complexes", "random"]
Preset = Literal["suba6", "suba10", "animal", "fungal"]
Section = TypeVar("Section", bound=Struct)
INPUTS = ("universe", "gold", "aliases", "groups")
_WORDS = {"`str`": "text in quotes", "`float`": "a number", "`int`": "a whole number", "`bool`": "true or false"}
FRAME = "(data frame)"  # in a stored model, where the frame was


class Model(Struct, kw_only=True, omit_defaults=True):
    task_name: TaskName = msgspec.field(name="task")
    data: Any = None
    method: Method | None = None
    soften: bool = True
    topology: bool = True
    split: Split = "complexes"
    categories: Preset | dict[str, Annotated[list[str], Meta(min_length=1)]] | None = None
    other_locations: list[str] = []
    prior: float | str | dict[str, float] = "gold"
    smoothing: Annotated[float, Meta(ge=0, le=1e12)] = 1
    isoforms: Literal["keep", "merge"] | None = None
    case: Literal["ignore", "exact"] | None = None
    universe: Input | None = None
    gold: Input | None = None
    aliases: Input | None = None
    groups: Input | None = None
    sources: dict[str, Any] = {}  # each a Source

    @property
    def task(self) -> Task:
        return TASKS[self.task_name]

    @property
    def members(self) -> dict[str, list[str]]:
        """Each class's locations."""
        return self.task.members(self.categories)

    @property
    def neighbour_sources(self) -> list[str]:
        """The sources that count other entities' labels."""
        return [name for name, source in self.sources.items() if source.template.reads_gold]

    @property
    def inputs(self) -> list[Input]:
        further = [reference for source in self.sources.values() for reference in source.references().values()]
        further += [source.via for source in self.sources.values() if source.via]
        return [*(part for key in INPUTS if (part := getattr(self, key))), *self.sources.values(), *further]

    @property
    def golds(self) -> list[Input]:
        """The model's gold standard, and those of its sources."""
        return [gold for gold in (self.gold, *(one.references().get("gold") for one in self.sources.values())) if gold]

    @property
    def wide_sources(self) -> list[int]:
        """The numbers of the sources that have very many features, which never repeat."""
        return [number for number, source in enumerate(self.sources.values()) if source.too_wide_to_store]

    @property
    def keeps_lowest(self) -> list[int]:
        """The numbers of the sources of whose repeated values the lowest counts, and not the highest."""
        return [number for number, source in enumerate(self.sources.values()) if source.keeps_lowest]

    @property
    def files(self) -> list[Path]:
        paths = [self.data, *(path for part in self.inputs for path in (part.file, part.negatives, part.ontology))]
        paths += [Path(source.kind) for source in self.sources.values() if source.kind_sql]
        for part in self.inputs:
            for select in filter(None, (part.sql, part.where and f"select 1 where {part.where}")):
                paths += files_read(select)
        return list(dict.fromkeys(path for path in paths if isinstance(path, Path)))

    def stated_prior(self) -> list[float] | None:
        """Each class's prior, unless it is the gold standard's."""
        names = list(self.members)
        if self.prior == "gold":
            return None
        if self.prior == "uniform":
            return [1 / len(names)] * len(names)
        if isinstance(self.prior, dict):
            if set(self.prior) != set(names) or not all(0 < value < math.inf for value in self.prior.values()):
                raise PysubaError(f"prior needs a number above 0 for each of {listing(names, 63)}, and no other.")
            return [self.prior[name] / sum(self.prior.values()) for name in names]
        try:
            chance = float(Fraction(str(self.prior).replace(" ", "")))
        except (ValueError, ZeroDivisionError):
            chance = math.nan
        if prior := self.task.prior_from(chance):
            return prior
        forms = self.task.prior_forms
        raise PysubaError(f'prior = {self.prior!r} is not a prior. Give "gold", "uniform" or {forms}.')

    def at_its_word(self) -> "Model | None":
        """Itself with its only source taken at its word, if it has no labels and that source gives probabilities."""
        if self.gold or len(self.sources) != 1:
            return None
        [(name, source)] = self.sources.items()
        if (alone := source.as_only_evidence()) is source:
            return None
        prior = "uniform" if self.prior == "gold" else self.prior
        return msgspec.structs.replace(self, sources={name: alone}, prior=prior, method=None)

    def as_dict(self) -> dict[str, Any]:
        """Plain values, from which `parse` makes the same model."""
        return dict(msgspec.to_builtins(self, enc_hook=lambda value: FRAME if is_frame(value) else str(value)))


def read(path: Path) -> Model:
    try:
        fields = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise PysubaError(f"{path} is not a valid model file (TOML, in UTF-8): {error}.") from error
    try:
        return parse(fields, path.parent)
    except PysubaError as error:
        raise PysubaError(f"{path}: {error}") from error


def parse(fields: Mapping[str, Any], folder: Path) -> Model:
    """A model from a dictionary shaped like a model file, whose paths are relative to `folder`."""
    model = _convert(fields, Model, "the model", folder)
    if model.data is not None:
        if not isinstance(model.data, str | Path):
            raise PysubaError("data must be the path of one dump, DuckDB file or SUBA export, in quotes.")
        model.data = (folder / Path(model.data).expanduser()).absolute()
    _check_categories(model)
    model.stated_prior()
    model.sources = {name: _source(name, source, model, folder) for name, source in model.sources.items()}
    return model


def input_of(value: Any, key: str) -> Input:
    """An input that is given in Python or on the command line: a path, a data frame or a table of keys."""
    return _convert({"file": value} if isinstance(value, str | Path) else value, Input, f"[{key}]", Path.cwd())


def _source(name: str, fields: Any, model: Model, folder: Path) -> Source:
    what = f'source "{name}"'
    kind = fields.get("kind") if isinstance(fields, Mapping) else None
    if isinstance(kind, str | Path) and str(kind).lower().endswith(".sql"):
        source = _own_kind(fields, what, folder)
    elif isinstance(kind, str) and kind in KINDS and "kind_sql" not in fields:
        source = _convert(fields, KINDS[kind], what, folder)
    else:
        problem = "has no kind" if kind is None else f'has the unknown kind "{kind}"'
        raise PysubaError(f"{what} {problem}. {suggest(str(kind), KINDS)} A kind of your own is a .sql file.")
    if source.template.task not in (None, model.task.name):
        usable = [name for name, options in KINDS.items() if options(kind=name).template.task is None]
        raise PysubaError(
            f'{what} has the kind "{kind}", which task = "{model.task.name}" lacks. Use {" or ".join(usable)}.'
        )
    source.check(what, list(model.members))
    return source


def _own_kind(fields: Mapping[str, Any], what: str, folder: Path) -> Source:
    """A source whose kind is a user's template. A stored model brings its text, and so needs no file."""
    path, text = folder / Path(fields["kind"]).expanduser(), fields.get("kind_sql")
    if text is None:
        if not path.is_file():
            raise PysubaError(
                f"{what} has the kind {path}, which does not exist. Paths start at the model file's folder."
            )
        path, text = path.absolute(), path.read_text(encoding="utf-8-sig")
    template = declared(str(path), str(text))
    options = KINDS.get(template.options, BetaSource if template.family == "beta" else Source)
    return _convert({**fields, "kind": str(path), "kind_sql": text}, options, what, folder)


def _convert(fields: Any, section: type[Section], what: str, folder: Path) -> Section:
    """One table of the model file, with the inputs nested in it."""
    if is_frame(fields):
        fields = {"file": fields}
    if not isinstance(fields, Mapping):
        raise PysubaError(f'{what} must be a table of keys, such as file = "…".')
    fields = {key: value if key in ("file", "sources", "via") else _builtin(value) for key, value in fields.items()}
    if is_frame(fields.get("table")):
        fields["file"] = fields.pop("table")
    if isinstance(fields.get("via"), str | Path):
        fields["via"] = {"file": fields["via"]}
    known = section.__struct_encode_fields__
    for key in fields:
        if key not in known and section is not Model and key in Model.__struct_encode_fields__:
            raise PysubaError(f'{what} has "{key}", which is for the whole model. Move it above the first [section].')
        if key not in known:
            raise PysubaError(f'{what} has the unknown key "{key}". {suggest(str(key), known)}')
    nested = {}
    for field in msgspec.structs.fields(section):
        if field.type == Input | None and fields.get(field.name) is not None:
            name = f"[{field.name}]" if section is Model else f"the {field.name} of {what}"
            nested[field.name] = _convert(fields.pop(field.name), Input, name, folder)
    try:
        converted = msgspec.structs.replace(msgspec.convert(fields, section), **nested)
    except msgspec.ValidationError as error:
        raise PysubaError(f"{what} {_reworded(str(error), section)}") from error
    if isinstance(converted, Input):
        converted.settle(what, folder)
        if converted.sql:  # Every model passes here, be it a file, a dictionary, a kept run's or saved weights'.
            check_select(converted.sql, f"the sql of {what}")
        if converted.where:
            check_condition(converted.where, f"the where of {what}")
    return converted


def _builtin(value: Any) -> Any:
    """numpy's numbers as Python's."""
    if isinstance(value, list | tuple):
        return list(map(_builtin, value))
    if isinstance(value, dict):
        return {key: _builtin(inner) for key, inner in value.items()}
    return value.tolist() if type(value).__module__ == "numpy" else value


def _reworded(message: str, section: type[Struct]) -> str:
    problem, _, place = message.partition(" - at `$.")
    key = re.split(r"[\[.`]", place)[0]
    if not key:
        return 'needs task = "location" or task = "interaction".'
    if wrong := re.match(r"Invalid enum value '(.*)'", problem):
        kind = next(field.type for field in msgspec.structs.fields(section) if field.encode_name == key)
        choices = re.findall(r"'(\w+)'", str(kind))
        return f'cannot have {key} = "{wrong[1]}". {suggest(wrong[1], choices)}'
    for name, words in _WORDS.items():
        problem = problem.replace(" | null", "").replace(name, words)
    return f"has a wrong value for {key}. {problem}."


def _check_categories(model: Model) -> None:
    names = [plain(name) for name in model.members]
    if len(names) < 2:
        raise PysubaError("categories needs at least two entries, each as name = [locations].")
    for name in model.members:
        if plain(name) in RESERVED or not plain(name) or "," in name or names.count(plain(name)) > 1:
            raise PysubaError(
                f'"{name}" cannot name a category. Give each a name of its own, with no comma, '
                f"and other than {listing(sorted(RESERVED), 20)}."
            )
