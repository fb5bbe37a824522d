"""Guesses the role of each column, from its name and else from its values."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pysuba.engine.database import Database
from pysuba.engine.templates import render
from pysuba.evidence.labels import are_labels
from pysuba.io.readers import Table
from pysuba.model.categories import PRESETS, Categories
from pysuba.model.roles import ROLES, find_column

MOST_ROWS = 50_000
_SCORE_NAME = re.compile("score|prob|conf", re.IGNORECASE)


class Profile(NamedTuple):
    size: int  # distinct values
    shared: int  # of those, how many another input has too
    is_number: bool
    is_location: bool
    has_isoforms: bool
    low: float | None
    high: float | None
    words: list[str] | None  # all its values, if they are few


@dataclass
class Surveyed:
    name: str
    keys: dict[str, Any]  # how a model file names its rows
    table: Table
    roles: dict[str, str] = field(default_factory=dict)
    profiles: dict[str, Profile] = field(default_factory=dict)

    @property
    def usable(self) -> list[str]:
        """The columns that have values, less the row numbers that pandas and R write without a name."""
        names = [name for name in self.table.columns if name in self.profiles]
        return (
            names
            if self.table.headerless
            else [name for name in names if name != "column1" or not self.profiles[name].is_number]
        )

    def profile(self, role: str) -> Profile | None:
        return self.profiles.get(self.roles.get(role, ""))

    def columns(self, *roles: str) -> dict[str, str | int]:
        """The `columns` key for those of the roles that would not be found without it."""
        names = list(self.table.columns)
        stated = {
            role: self.roles[role] for role in roles if role in self.roles and self.roles[role] != self.named(role)
        }
        return {role: names.index(name) + 1 if self.table.headerless else name for role, name in stated.items()}

    def named(self, role: str) -> str | None:
        named = self.table.roles.get(role) or find_column(role, self.table.columns)
        return named[0] if isinstance(named, list) else named


def survey(db: Database, inputs: list[Surveyed]) -> None:
    db.create(
        "drafted_values", render("explore/drafting/values", tables=[entry.table for entry in inputs], most=MOST_ROWS)
    )
    locations = list(Categories(PRESETS["suba6"]).meanings)
    for number, name, *profile in db.rows(render("explore/drafting/profile", locations=[*locations, "secretory"])):
        inputs[number].profiles[name] = Profile(*profile)
    twins = db.rows(render("explore/drafting/twins"))
    for number, entry in enumerate(inputs):
        by_format = {role: column for role in entry.table.roles if (column := entry.named(role))}
        entry.roles = by_format or _guess(entry, [row[1:] for row in twins if row[0] == number])


def _guess(entry: Surveyed, twins: list[tuple[str, str, int]]) -> dict[str, str]:
    profiles = entry.profiles
    roles = {role: column for role in ROLES if (column := entry.named(role))}
    if "b" not in roles:
        roles.pop("a", None)

    def spare() -> list[str]:
        return [name for name in entry.usable if name not in roles.values()]

    if "location" not in roles and (found := [name for name in spare() if profiles[name].is_location]):
        roles["location"] = found[0]
    if not roles.keys() & {"a", "location", "complex", "alias"}:
        roles |= dict(zip("ab", _ends(entry, twins), strict=False))
    if not roles.keys() & {"a", "id"} and spare():
        roles["id"] = min(spare(), key=lambda name: (-profiles[name].shared, profiles[name].is_number))
    for name in sorted(spare(), key=lambda name: not _SCORE_NAME.search(name)):
        profile, words = profiles[name], {word.lower() for word in profiles[name].words or []}
        if profile.is_number and (profile.low or 0) > 1e5:
            roles.setdefault("paper", name)
        elif len(words) > 1 and are_labels(words) and len(entry.usable) <= 4:
            roles.setdefault("label", name)
        elif profile.is_number and "location" not in roles:
            roles.setdefault("score", name)
    return roles


def _ends(entry: Surveyed, twins: list[tuple[str, str, int]]) -> list[str]:
    """The two columns of an edge list: those that share the most ids, with each other and with other inputs."""
    profiles, order = entry.profiles, entry.usable
    likely = [
        (min(profiles[one].shared, profiles[other].shared), shared, sorted([one, other], key=order.index))
        for one, other, shared in twins
        if {one, other} <= set(order) and (shared > 2 or not profiles[one].words)
    ]
    if likely:
        return max(likely)[2]
    alike = len(order) in (2, 3) and profiles[order[0]].is_number == profiles[order[1]].is_number
    return order[:2] if alike and (entry.table.headerless or profiles[order[0]].is_number) else []
