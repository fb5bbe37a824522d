"""Guesses the role of each column, from its name and else from its values."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pysuba.categories import PRESETS, Categories
from pysuba.database import Database
from pysuba.evidence.binding import LABEL_WORDS
from pysuba.readers import Table
from pysuba.roles import ROLES, find_column
from pysuba.templates import render

MOST_ROWS = 50_000
_LABELS = {word for words in LABEL_WORDS.values() for word in words}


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
        return self.table.roles.get(role) or find_column(role, self.table.columns)


def survey(db: Database, inputs: list[Surveyed]) -> None:
    db.create("drafted_values", render("drafting/values", tables=[entry.table for entry in inputs], most=MOST_ROWS))
    locations = list(Categories(PRESETS["suba6"]).meanings)
    for number, name, *profile in db.rows(render("drafting/profile", locations=[*locations, "secretory"])):
        inputs[number].profiles[name] = Profile(*profile)
    twins = db.rows(render("drafting/twins"))
    for number, entry in enumerate(inputs):
        entry.roles = dict(entry.table.roles) or _guess(entry, [row[1:] for row in twins if row[0] == number])


def _guess(entry: Surveyed, twins: list[tuple[str, str, int]]) -> dict[str, str]:
    profiles, order = entry.profiles, list(entry.table.columns)
    roles = {role: column for role in ROLES if (column := entry.named(role))}
    if "b" not in roles:
        roles.pop("a", None)

    def spare() -> list[str]:
        return [name for name in order if name in profiles and name not in roles.values()]

    if "location" not in roles and (found := [name for name in spare() if profiles[name].is_location]):
        roles["location"] = found[0]
    if not roles.keys() & {"a", "location", "complex", "alias"}:
        likely = [
            (min(profiles[one].shared, profiles[other].shared), shared, sorted([one, other], key=order.index))
            for one, other, shared in twins
            if shared > 2 or not profiles[one].words
        ]
        if likely or (
            entry.table.headerless
            and len(order) in (2, 3)
            and not (entry.profiles.get(order[1]) or profiles[order[0]]).is_number
        ):
            roles["a"], roles["b"] = max(likely)[2] if likely else order[:2]
    if not roles.keys() & {"a", "id"} and (
        names := sorted(spare(), key=lambda name: (-profiles[name].shared, profiles[name].is_number))
    ):
        roles["id"] = names[0]
    for name in spare():
        profile = profiles[name]
        if profile.is_number and (profile.low or 0) > 1e5:
            roles.setdefault("paper", name)
        elif (
            len(order) == 3
            and profile.words
            and len(profile.words) > 1
            and {word.lower() for word in profile.words} <= _LABELS
        ):
            roles.setdefault("label", name)
        elif profile.is_number and "location" not in roles:
            roles.setdefault("score", name)
    return roles
