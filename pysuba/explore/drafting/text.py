"""A drafted model: as fields to try, and as commented TOML."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from pysuba.explore.drafting.survey import Surveyed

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
            remark = (
                f"Left out, {section.path[-1]}: {section.problem}" if section.problem else f"guess: {section.guess}"
            )
            lines += [
                "",
                *(f"# {line}" for line in remark.splitlines()),
                *(f"# {line}" if section.problem else line for line in body),
            ]
        return "\n".join(lines) + "\n"


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _toml(name)


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_toml(inner)}" for key, inner in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)
