"""Guesses what each input is for, tries the model, and writes it out with every guess marked."""

import json
import math
import re
from contextlib import closing
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from pysuba import layout, readers
from pysuba import model as model_file
from pysuba.categories import PRESETS, Categories
from pysuba.database import Database
from pysuba.drafting.survey import Surveyed, survey
from pysuba.errors import PysubaError, explained
from pysuba.evidence import stage
from pysuba.evidence.binding import Binder
from pysuba.inference.learning import choose_method
from pysuba.loading import table_name
from pysuba.target import load_data
from pysuba.templates import literal

_GOLD_NAME = re.compile(r"gold|(^|_)ref(erence)?s?($|_)|curated|truth|known|marker|asure")
_SPLITTERS = ("experiment", "method", "technique", "assay")
_OPTIONS = {
    "location": '# categories = "suba10"  # the default, suba6, merges the five secretory compartments',
    "interaction": '# prior = "1/600"  # the default is the share of positives in the gold standard',
}


@dataclass
class Section:
    path: tuple[str, ...]
    keys: dict[str, Any]
    guess: str
    problem: str = ""  # why it is commented out


@dataclass
class Draft:
    task: str
    keys: dict[str, tuple[Any, str]] = field(default_factory=dict)  # each value, and the guess behind it
    sections: list[Section] = field(default_factory=list)

    def add(self, path: tuple[str, ...], entry: Surveyed, roles: tuple[str, ...], guess: str, **keys: Any) -> Section:
        kind = {"kind": keys.pop("kind")} if "kind" in keys else {}
        columns = entry.columns(*roles)
        while path[0] == "sources" and any(section.path == path for section in self.sections):
            path = ("sources", f"{path[1]}_2")
        self.sections.append(Section(path, kind | entry.keys | ({"columns": columns} if columns else {}) | keys, guess))
        return self.sections[-1]

    def fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = {"task": self.task, "sources": {}} | {
            key: value for key, (value, _) in self.keys.items()
        }
        for section in self.sections:
            if not section.problem:
                (fields["sources"] if section.path[0] == "sources" else fields)[section.path[-1]] = section.keys
        return fields

    def text(self) -> str:
        lines = ["# Drafted by pysuba init. Check each guess, then run: pysuba run model.toml -o result.tsv"]
        lines += [f'task = "{self.task}"  # guess: {"an" if self.task == "location" else "no"} input names locations']
        lines += [
            f"{key} = {_toml(value)}" + f"  # guess: {guess}" * bool(guess) for key, (value, guess) in self.keys.items()
        ]
        lines += [_OPTIONS[self.task]] * ("prior" not in self.keys)
        for section in sorted(self.sections, key=lambda section: section.path[0] == "sources"):
            body = [
                f"[{'.'.join(map(_key, section.path))}]",
                *(f"{key} = {_toml(value)}" for key, value in section.keys.items()),
            ]
            remark = f"Left out: {section.problem}" if section.problem else f"guess: {section.guess}"
            lines += [
                "",
                *(f"# {line}" for line in remark.splitlines()),
                *(f"# {line}" if section.problem else line for line in body),
            ]
        return "\n".join(lines) + "\n"


@explained()
def init(*inputs: str | PathLike[str]) -> str:
    """The text of a commented model file that fits a dump, a database, a SUBA export or a set of files."""
    with closing(Database()) as db:
        entries, data = _read(db, [Path(path).absolute() for path in inputs if Path(path).suffix != ".toml"])
        survey(db, entries)
        draft = Draft("location" if any("location" in entry.roles for entry in entries) else "interaction")
        if data:
            draft.keys["data"] = str(data), ""
        ids = [
            profile
            for entry in entries
            for role in ("id", "a")
            if (profile := entry.profile(role)) and not profile.is_number
        ]
        if len({profile.has_isoforms for profile in ids}) > 1:
            draft.keys["isoforms"] = "merge", "some inputs name isoforms, such as AT1G01010.1, and others genes"
        _assign(draft, entries)
        failure = _try(db, draft)
    return draft.text() + "".join(f"\n# To run: {line}" for line in failure.splitlines()) + "\n" * bool(failure)


def _read(db: Database, paths: list[Path]) -> tuple[list[Surveyed], Path | None]:
    for path in paths:
        if not path.exists():
            raise PysubaError(f"{path} does not exist.")
    ontologies = [path for path in paths if ".obo" in path.name.lower()]
    formats = {path: readers.recognise(path) for path in paths if path not in ontologies}
    wholes = [path for path, format in formats.items() if format in ("mysql", "duckdb", "suba")]
    if len(wholes) > 1:
        raise PysubaError("a model reads one dump or database. Join these first with `pysuba load DB FILE...`.")
    named = [
        (
            table_name(path),
            {"file": str(path)} | ({"ontology": str(ontologies[0])} if ontologies and format == "gaf" else {}),
        )
        for path, format in formats.items()
        if path not in wholes
    ]
    if wholes:
        load_data(db, wholes[0], write=False)
        named[:0] = [(table, {"table": table}) for table in db.tables() if not table.endswith(layout.SET_ASIDE)]
    if not named:
        raise PysubaError("the inputs hold no table.")
    binder = Binder(db, Categories(PRESETS["suba6"]), "drafted")
    entries = [Surveyed(name, keys, binder.table(name, model_file.input_of(keys, name))) for name, keys in named]
    return entries, wholes[0] if wholes else None


def _assign(draft: Draft, entries: list[Surveyed]) -> None:
    located = draft.task == "location"
    gold, why = _gold(entries, located=located)
    if gold:
        roles = ("id", "location") if located else ("id", "complex") if "complex" in gold.roles else ("a", "b", "label")
        draft.add(("gold",), gold, roles, why)
    rest = [entry for entry in entries if entry is not gold]
    if universe := _universe(rest, gold, located=located):
        draft.add(("universe",), universe, ("id",) if located else ("a", "b"), "this lists what to score")
    for entry in rest:
        if "alias" in entry.roles and not any(section.path == ("aliases",) for section in draft.sections):
            draft.add(("aliases",), entry, ("id", "alias"), "it maps other identifiers onto ids")
        elif entry is not universe or (not located and "score" in entry.roles):
            _add_source(draft, entry, located=located, fixed=gold is None and not located)
    if not gold and not located:
        draft.keys["prior"] = "1/600", "with no gold standard, the prior and each source's parameters are placeholders"


def _gold(entries: list[Surveyed], *, located: bool) -> tuple[Surveyed | None, str]:
    usable = [
        entry
        for entry in entries
        if (({"id", "location"} <= entry.roles.keys()) if located else entry.roles.keys() & {"complex", "a"})
    ]
    plain = [entry for entry in usable if "paper" not in entry.roles and not entry.name.startswith("pred_")]
    choices = [
        ([entry for entry in usable if _GOLD_NAME.search(entry.name.lower())], "its name suggests a gold standard"),
        ([entry for entry in usable if entry.roles.keys() & {"complex", "label"}], "it has complexes or labels"),
        ([entry for entry in usable if entry.table.format == "gaf"], "GO annotations can serve as labels"),
        (sorted(plain, key=_size) if located else [], "it is the shortest list of locations"),
    ]
    return next(((found[0], why) for found, why in choices if found), (None, ""))


def _universe(entries: list[Surveyed], gold: Surveyed | None, *, located: bool) -> Surveyed | None:
    if not located:
        return min(
            (entry for entry in entries if "a" in entry.roles), key=lambda entry: bool(entry.table.roles), default=None
        )
    lists = [
        entry
        for entry in entries
        if "id" in entry.roles and not entry.roles.keys() & {"location", "a", "alias", "complex"}
    ]
    whole = [
        entry
        for entry in lists
        if entry.name.lower() == layout.INPUT_TABLES["universe"] or _size(entry) >= (_size(gold) if gold else 0)
    ]
    return max(whole, key=_size, default=None)


def _add_source(draft: Draft, entry: Surveyed, *, located: bool, fixed: bool) -> None:
    has, path = entry.roles.keys(), ("sources", next(iter(layout.sources_of([entry.name])), entry.name))
    entity = ("id",) if located else ("a", "b")
    if located and has >= {"a", "b", "rank", "ave"}:
        draft.add(path, entry, ("a", "b", "rank", "ave"), "it has pairs with a rank and an ave", kind="coexpression")
    elif located and has >= {"a", "b"}:
        draft.add(path, entry, ("a", "b", "paper"), "it has pairs of proteins", kind="interactions")
    elif has >= {"id", "location", "paper"}:
        splitter = next(
            (name for name, profile in entry.profiles.items() if name.lower() in _SPLITTERS and profile.words), None
        )
        for word in (
            dict.fromkeys(word.lower() for word in entry.profiles[splitter].words or []) if splitter else [None]
        ):
            where = {"where": f"{splitter} = {literal(word)}"} if word else {}
            draft.add(
                ("sources", word or path[1]),
                entry,
                ("id", "location", "paper"),
                "it has locations with papers",
                kind="publications",
                **where,
            )
    elif has >= {"id", "location"}:
        guess = "it calls locations; the run works out whether it is categorical or multilabel"
        draft.add(path, entry, ("id", "location"), guess, kind="predictor")
    elif has >= {*entity, "score"} and (score := entry.profile("score")):
        scale = {} if entry.table.score_range else _range(score.low or 0, score.high or 0)
        beta = {"beta": {"positive": [2, 1], "negative": [1, 2]}} if fixed else {}
        draft.add(
            path,
            entry,
            (*entity, "score"),
            "it has scores" + ", on this scale" * bool(scale),
            kind="score",
            **scale,
            **beta,
        )
    elif not located and (has >= {"a", "b"} or has >= {"id", "complex"}):
        rates = {"tpr": 0.9, "fpr": 0.1, "absent": "ignore"} if fixed else {}
        draft.add(
            path,
            entry,
            ("a", "b") if "a" in has else ("id", "complex"),
            "being listed is its evidence",
            kind="membership",
            **rates,
        )
    else:
        hint = " For a list's make-up, see `pysuba query TARGET composition`." if located and "id" in has else ""
        draft.add(path, entry, (), "", kind="membership").problem = f"its columns suggest no kind of evidence.{hint}"


def _range(low: float, high: float) -> dict[str, list[float]]:
    limits = next(
        (
            [start, end]
            for start, end in ((0, 1), (-1, 1), (0, 100), (0, 1000))
            if start <= low and high <= end and high * 20 > end - 1
        ),
        None,
    )
    return {} if limits == [0, 1] else {"range": limits or [math.floor(low), math.floor(high) + 1]}


def _try(db: Database, draft: Draft) -> str:
    """Comments out each source that fails. Gives the message of any other failure."""
    while True:
        try:
            with explained():
                model = model_file.parse(draft.fields(), Path())
                if not model.sources:
                    raise PysubaError("add a source of evidence.")
                choose_method(stage(db, model).model, None)
            return ""
        except PysubaError as error:
            failed = [
                section
                for section in draft.sections
                if str(error).startswith(f'source "{section.path[-1]}"') and not section.problem
            ]
            if not failed:
                return str(error)
            failed[0].problem = str(error)


def _size(entry: Surveyed) -> int:
    profile = entry.profile("id")
    return profile.size if profile else 0


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _toml(name)


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_toml(inner)}" for key, inner in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)
