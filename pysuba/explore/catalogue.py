"""The catalogue of queries in sql/queries, and users' own templates."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from jinja2 import TemplateError, TemplateSyntaxError, meta

from pysuba.engine.database import Database
from pysuba.engine.templates import Sql, comment_of, environment
from pysuba.errors import PysubaError, suggest
from pysuba.evidence.ids.lookup import find
from pysuba.evidence.staged import Evidence
from pysuba.explore import lists
from pysuba.explore.published import TABLES, feature_names
from pysuba.model.categories import plain
from pysuba.model.tasks import Task
from pysuba.support.files import bundled

ABOUT_THE_RUN = (
    "task",
    "ids",
    "category_names",
    "source_kinds",
    "source_families",
    "partner_sources",
    "whole_sources",
    "feature_names",
)
_PARAMETER = re.compile(r"^\s*- (\w+)(?: = (.*?))?: (.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Query:
    """A template. Its opening comment gives its purpose, then each parameter as `- name = default: meaning`."""

    name: str
    text: str

    @classmethod
    def named(cls, name: str | Path, task: Task) -> "Query":
        if isinstance(name, Path) or name.endswith((".sql", ".j2", ".jinja")):
            return cls(str(name), Path(name).read_text(encoding="utf-8-sig"))
        queries = {query.name: query for query in catalogue(task)}
        if name not in queries:
            raise PysubaError(f'there is no query "{name}" for the {task.name} task. {suggest(name, queries)}')
        return queries[name]

    @property
    def purpose(self) -> str:
        return " ".join(_PARAMETER.split(comment_of(self.text))[0].split())

    @property
    def defaults(self) -> dict[str, str | None]:
        return {found[1]: found[2] for found in _PARAMETER.finditer(comment_of(self.text))}

    @property
    def usage(self) -> str:
        return "; ".join(found[0].strip().removeprefix("- ") for found in _PARAMETER.finditer(comment_of(self.text)))

    @cached_property
    def variables(self) -> set[str]:
        try:
            return meta.find_undeclared_variables(environment(sandboxed=True).parse(self.text))
        except TemplateSyntaxError as error:
            raise PysubaError(f"{self.name}, line {error.lineno}: {error.message}") from error

    def needs(self, parameters: Mapping[str, Any]) -> set[str]:
        """The tables and facts of a run that it reads."""
        return (self.variables - parameters.keys() - self.defaults.keys()) & {*TABLES, *ABOUT_THE_RUN}

    def sql(
        self,
        db: Database,
        evidence: Evidence | None,
        parameters: Mapping[str, Any],
        notices: list[str],
        *,
        for_others: bool = False,
    ) -> str:
        """To other clients, a file named like our schema is a catalogue of that name, and a user's list is unknown."""
        named_alike = for_others and db.home.file and db.home.file.name.lower().partition(".")[0] == "pysuba"
        schema = "pysuba.pysuba" if named_alike else "pysuba"
        values = self._typed(parameters)
        if evidence:
            sheet = values.pop("sheet", None) if values.keys() & lists.FORMS.keys() else None
            for name, value in values.items():
                if name in lists.FORMS and value is not None:
                    given = {"file": value, "sheet": sheet} if sheet else value
                    table = lists.listed(db, evidence, name, given, notices)
                    values[name] = lists.spelled_out(db, table) if for_others else table
                elif value is not None:
                    values[name] = _resolved(db, evidence, name, value)
            values = {
                **{table: Sql(f"{schema}.{table}") for table in TABLES},
                "task": evidence.task.name,
                "ids": evidence.task.ids,
                "category_names": evidence.categories,
                "source_kinds": {name: source.kind for name, source in evidence.sources.items()},
                "feature_names": feature_names(evidence),
                "source_families": {name: source.family for name, source in evidence.sources.items()},
                "whole_sources": [name for name, source in evidence.sources.items() if source.counts_whole_things],
                "partner_sources": [name for name, source in evidence.sources.items() if source.lists_partners],
            } | values
        try:
            text = environment(sandboxed=True).from_string(self.text).render(values)
        except (TemplateError, TypeError, ValueError, ArithmeticError) as error:
            raise PysubaError(f"{self.name}: {error}. Give parameters as --param name=value.") from error
        return _tidy(text)

    def _typed(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The given values and the defaults. Where the default is a number or a truth value, so is the value."""
        known = self.defaults.keys() or self.variables
        for name in given.keys() - known - self.variables - ({"sheet"} if known & lists.FORMS.keys() else set()):
            raise PysubaError(
                f'{self.name} has no parameter "{name}". {suggest(name, known) if known else "It takes none."}'
            )
        values = dict(given)
        for name, text in self.defaults.items():
            if text is None and name not in given:
                raise PysubaError(f"{self.name} needs --param {name}=…. Its parameters are: {self.usage}.")
            default = _parsed(text or "none")
            value = values.setdefault(name, default)
            if isinstance(default, int | float) and isinstance(value, str):
                values[name] = _parsed(value)
                if not isinstance(values[name], int | float):
                    raise PysubaError(f'{self.name} has {name} = "{value}". Give a value such as {text}.')
        return values


def catalogue(task: Task) -> list[Query]:
    folder = bundled("sql") / "queries"
    paths = sorted([*folder.glob("[!_]*.sql"), *(folder / task.name).glob("[!_]*.sql")], key=lambda path: path.stem)
    return [Query(path.stem, path.read_text(encoding="utf-8")) for path in paths]


def _parsed(text: str) -> Any:
    for parse in (int, float, {"none": None, "true": True, "false": False}.__getitem__):
        try:
            return parse(text.strip().lower())
        except (ValueError, KeyError):
            continue
    return text


def _resolved(db: Database, evidence: Evidence, name: str, value: Any) -> Any:
    """Some parameters name a thing in the run, so they are looked up, and a slip gets a suggestion."""
    if name == "above" and isinstance(value, int | float) and not 0 <= value <= 1:
        raise PysubaError(f"above is {value}. Give a probability between 0 and 1.")
    if name in ("source", "category"):
        known = list(evidence.sources) if name == "source" else evidence.categories
        meant = {plain(str(value)), evidence.places.meanings.get(plain(str(value))) if name == "category" else None}
        for spelling in (value, *known):
            if spelling in known and plain(spelling) in meant:
                return spelling
        raise PysubaError(f'there is no {name} "{value}". {suggest(str(value), known)}')
    return find(db, evidence.model, value)[1] if name == "id" else value


def _tidy(text: str) -> str:
    """Drops the blank lines and trailing spaces that Jinja leaves, outside quotes."""
    quoted_or_loose = r"""('[^']*'|"[^"]*"|--.*)|[ \t]+(?=\n)|(?<=\n\n)\s*\n"""
    return re.sub(quoted_or_loose, lambda found: found[1] or "", text).strip().rstrip(";")
