"""A kind's template: one SELECT, under a comment that declares its roles and its family. Ours and users' are alike."""

import re
import traceback
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from jinja2 import Template, TemplateSyntaxError

from pysuba.engine.templates import comment_of, environment
from pysuba.errors import PysubaError, suggest
from pysuba.support.files import bundled

FAMILIES = ("categorical", "bernoulli", "poisson", "beta", "gaussian")
_KEYS = ("roles", "family", "says", "unit", "task", "features", "options")
_LEND_OPTIONS = ("interactions", "coexpression", "probabilities")
_DECLARATION = re.compile(rf"^[ \t]*(?:\{{#-?\s*)?({'|'.join(_KEYS)}):[ \t]*(.*?)[ \t]*(?:-?#\}}.*)?$", re.M | re.I)
# The names that the rows and the tables of a run have already.
_TAKEN_ROLES = ("source", "entity", "left_out", "scored", "flipped", "listed", "mask", "categories", "counted")


@dataclass(frozen=True)
class KindTemplate:
    file: str  # as messages name it
    text: str
    required: tuple[str, ...]
    optional: tuple[str, ...]
    family: str
    says: str  # what opens its evidence in words
    unit: str  # what its values count, if not entities
    task: str | None  # the only one that it serves
    features_are_categories: bool  # whether every category is a feature, even one that no entity has
    options: str  # the built-in kind whose keys it takes in the model file, if any
    is_built_in: bool

    @property
    def reads_gold(self) -> bool:
        """Whether its features depend on other entities' labels, and so are counted again in each fold."""
        return bool(re.search(r"\{[{%][^}]*\bgold\b", self.text))

    def module(self, **values: Any) -> Any:
        """Its SELECT is `str` of this, and its macros are attributes."""
        try:
            return self._compiled.make_module(values)
        except TemplateSyntaxError as error:
            raise self.mistake(error.lineno, f"{error.message}") from error
        except Exception as error:  # A template can fail in any way that Python can.
            lines = [frame.lineno for frame in _frames_of(error) if frame.filename == "<template>"]
            raise self.mistake(lines[-1] if lines else None, f"{error}.") from error

    def mistake(self, line: int | None, problem: str) -> PysubaError:
        return PysubaError(f"{self.file}, line {line or 1}: {problem}")

    @cached_property
    def _compiled(self) -> Template:
        if self.is_built_in:
            return environment().get_template(self.file)
        return environment(sandboxed=True).from_string(self.text)


@cache
def built_in(kind: str, folder: str = "features") -> KindTemplate:
    file = f"{folder}/{kind}.sql"
    return declared(file, (bundled("sql") / file).read_text(encoding="utf-8"), is_built_in=True)


@cache
def declared(file: str, text: str, *, is_built_in: bool = False) -> KindTemplate:
    """Reads the declarations in a template's opening comment."""
    opening = text[: text.find("#}") + 2] if comment_of(text) else ""
    found = {match[1].lower(): match for match in _DECLARATION.finditer(opening)}
    values = dict.fromkeys(_KEYS, "") | {key: match[2] for key, match in found.items()}

    def refuse(key: str, problem: str) -> PysubaError:
        line = text.count("\n", 0, found[key].start(1)) + 1 if key in found else 1
        return PysubaError(f"{file}, line {line}: {problem}")

    for key in ("roles", "family"):
        if not values[key]:
            example = "{# Protein domains.\n   roles: id, domain\n   family: bernoulli #}"
            raise refuse(key, f"its opening comment declares no {key}. Start the file like this:\n{example}")
    family = values["family"].lower()
    if family not in FAMILIES:
        raise refuse("family", f'there is no family "{family}". {suggest(family, FAMILIES)}')
    roles = [role.strip().lower() for role in values["roles"].split(",")]
    for role in roles:
        if not re.fullmatch(r"[a-z]\w*|\[[a-z]\w*\]", role) or role.strip("[]") in _TAKEN_ROLES:
            raise refuse(
                "roles", f'"{role}" cannot name a role. Use one plain word, other than {", ".join(_TAKEN_ROLES)}.'
            )
    if values["options"] not in ("", *_LEND_OPTIONS):
        raise refuse(
            "options", f'"{values["options"]}" has no options to lend. {suggest(values["options"], _LEND_OPTIONS)}'
        )
    if roles[0] != "id" and roles[:2] != ["a", "b"]:
        raise refuse("roles", "the roles must start with id, or with a, b.")
    return KindTemplate(
        file,
        text,
        required=tuple(role for role in roles if role[0] != "["),
        optional=tuple(role.strip("[]") for role in roles if role[0] == "["),
        family=family,
        says=values["says"],
        unit=values["unit"],
        task=values["task"] or None,
        features_are_categories=values["features"] == "categories",
        options=values["options"],
        is_built_in=is_built_in,
    )


def _frames_of(error: Exception) -> traceback.StackSummary:
    """An error's traceback, with the lines of templates in place of those of their compiled code."""
    from jinja2.debug import rewrite_traceback_stack

    return traceback.extract_tb(rewrite_traceback_stack().__traceback__ or error.__traceback__)
