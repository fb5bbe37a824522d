"""A drafted model: as fields to try, and as commented TOML."""

import json
import re
import textwrap
from dataclasses import dataclass, field
from typing import Any

from pysuba.explore.drafting.given import Given
from pysuba.model.categories import PRESETS

WIDTH = 116
NEEDS_ATTENTION = ("# Left out", "# To check", "# To run")  # how the comments start that a user must not miss


@dataclass(eq=False)
class Section:
    path: tuple[str, ...]
    given: Given
    roles: dict[str, Any]  # None for a role that must stay unfilled
    guess: str
    keys: dict[str, Any] = field(default_factory=dict)
    problem: str = ""  # why it is commented out
    check: list[str] = field(default_factory=list)  # guesses that may well be wrong

    @property
    def located_values(self) -> list[str]:
        """The columns that are named after locations."""
        is_wide = self.keys.get("kind") == "probabilities"
        return (self.keys.get("values") or self.given.columns_of("values")) if is_wide else []

    def fields(self) -> dict[str, Any]:
        kind = {"kind": self.keys["kind"]} if "kind" in self.keys else {}
        fields = kind | _input(self.given, self.roles) | self.keys
        if (via := self.given.via) and kind:
            fields["via"] = _input(via, via.roles)
        return fields

    def text(self) -> list[str]:
        body = [f"[{'.'.join(map(_key, self.path))}]", *(_line(key, value) for key, value in self.fields().items())]
        if self.problem:
            remark = f"Left out, {self.path[-1]}: {self.problem}"
            return _comment(remark) + [f"# {line}" for entry in body for line in entry.splitlines()]
        checks = [f"To check, in {self.path[-1]}: {doubt}" for doubt in (self.given.doubt, *self.check) if doubt]
        return [line for remark in (self.guess and f"guess: {self.guess}", *checks) for line in _comment(remark)] + body


@dataclass
class Draft:
    keys: dict[str, tuple[Any, str]] = field(default_factory=dict)  # each value, and the guess behind it
    sections: list[Section] = field(default_factory=list)
    categories: dict[str, list[str]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    @property
    def active(self) -> list[Section]:
        return [section for section in self.sections if not section.problem]

    @property
    def gold(self) -> Section | None:
        return next((section for section in self.active if section.path == ("gold",)), None)

    def add(self, section: Section) -> None:
        while any(other.path == section.path for other in self.sections):
            section.path = ("sources", f"{section.path[-1]}_2")
        self.sections.append(section)

    def set_categories(self, members: dict[str, list[str]], why: str) -> None:
        preset = next((name for name, known in PRESETS.items() if known == members), None)
        self.categories, self.keys["categories"] = members, (preset or members, why)

    def fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = {key: value for key, (value, _) in self.keys.items()} | {"sources": {}}
        for section in self.active:
            (fields["sources"] if section.path[0] == "sources" else fields)[section.path[-1]] = section.fields()
        return fields

    def text(self) -> str:
        lines = ["# Drafted by pysuba init. Check each guess, then run: pysuba run model.toml -o result.tsv"]
        for key, (value, guess) in sorted(self.keys.items(), key=lambda item: isinstance(item[1][0], dict)):
            if isinstance(value, dict):
                lines += ["", *_comment(f"guess: {guess}"), f"[{key}]", *map(_line, value, value.values())]
            else:
                lines += [_line(key, value) + f"  # guess: {_printable(guess)}" * bool(guess)]
        for section in sorted(self.sections, key=lambda section: section.path[0] == "sources"):
            lines += ["", *section.text()]
        for remark in self.remarks:
            lines += ["", *_comment(remark)]
        return "\n".join(lines) + "\n"


def warnings_in(text: str) -> list[str]:
    """The comments of a draft that need attention, each as one line."""
    return [line[2:] for line in text.replace("\n#   ", " ").splitlines() if line.startswith(NEEDS_ATTENTION)]


def _input(given: Given, roles: dict[str, Any]) -> dict[str, Any]:
    columns = given.columns_key(roles)
    return given.keys | ({"columns": columns} if columns else {})


def _comment(remark: str) -> list[str]:
    whole_words = textwrap.TextWrapper(WIDTH, "# ", "#   ", break_long_words=False, break_on_hyphens=False)
    return whole_words.wrap(_printable(remark))


def _printable(remark: str) -> str:
    """A cell that a remark quotes must not end the comment."""
    return "".join(letter if letter.isprintable() else " " for letter in remark)


def _line(key: str, value: Any) -> str:
    """A long list goes over several lines."""
    line = f"{_key(key)} = {_toml(value)}"
    if len(line) <= WIDTH or not isinstance(value, list):
        return line
    rows = [""]
    for item in map(_toml, value):
        rows += [""] * (len(rows[-1]) + len(item) > WIDTH - 6)
        rows[-1] += f" {item},"
    return "\n".join([f"{_key(key)} = [", *(f" {row}" for row in rows if row), "]"])


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _toml(name)


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_toml(inner)}" for key, inner in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
