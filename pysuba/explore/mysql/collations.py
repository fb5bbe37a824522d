"""MySQL's collations, as keys: two texts compare in DuckDB by their keys as they do in MySQL by their collation.

A key depends on one value alone, so a join on keys is still a hash join.
"""

import re
import string
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

from pysuba.engine.templates import literal
from pysuba.explore.mysql.syntax import refusal

Table = dict[str, str]

FAMILIES = {
    "binary": r"binary|(utf8|ascii|latin1)\w*_bin",
    "swedish": r"latin1_swedish(_nopad)?_ci",
    "general": r"(utf8|ascii)\w*_general(_nopad)?_ci",
    "unicode": r"utf8\w*_(unicode|unicode_520|0900_ai|uca1400_ai)(_nopad)?_ci",
}
PRIVATE_USE = 0xF0000  # where the code points start that no text uses
UNICODE_9_ORDER = "_-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$" + string.digits + string.ascii_uppercase
UNICODE_5_ORDER = "`^" + UNICODE_9_ORDER.replace("`^", "")
LATIN1_WEIGHTS = {sign: chr(code) for code in range(128, 160) if (sign := bytes([code]).decode("cp1252", "ignore"))}


class Strength(IntEnum):
    """Where a collation comes from. When two meet, the stronger is used."""

    NUMBER = 0
    LITERAL = 1
    COLUMN = 2
    EXPLICIT = 3


@dataclass(frozen=True)
class Collation:
    name: str = "utf8mb4_general_ci"
    strength: Strength = Strength.LITERAL

    @property
    def family(self) -> str:
        for family, names in FAMILIES.items():
            if re.fullmatch(names, self.name):
                return family
        raise refusal(
            f"comparing text under the collation {self.name}", "Add COLLATE utf8mb4_general_ci or utf8mb4_bin."
        )

    @property
    def pads(self) -> bool:
        """Whether trailing spaces are ignored."""
        return not re.search("^binary$|nopad|0900", self.name)

    def fold(self, sql: str, weights: Table | None = None) -> str:
        """The text with one spelling for all the letters that are equal. `weights` respells some, to sort elsewhere."""
        weights = weights or {}
        letters = {letter: weights.get(base, base) for letter, base in _equal_letters(self.family).items()}
        return self._respelled(sql, weights | letters)

    def searchable(self, sql: str) -> str:
        """The fold for LOCATE, which matches runs of bytes: in UTF-8, é finds È but not E."""
        if self.name.startswith("latin1"):
            return self.fold(sql)
        letters = _equal_letters(self.family).items()
        return self._respelled(sql, {letter: chr(PRIVATE_USE + ord(base)) for letter, base in letters})

    def key(self, sql: str) -> str:
        if self.family == "unicode":
            order = UNICODE_5_ORDER if "unicode" in self.name else UNICODE_9_ORDER
            weights = {sign: chr(rank) for rank, sign in enumerate(order, start=ord("!"))}
            key = _translated(self.fold(f"replace({sql}, 'ß', 'ss')"), weights)
        elif self.family == "swedish":
            key = self.fold(sql, LATIN1_WEIGHTS | {"Å": "[", "Ä": "\\", "Ö": "]"})
        else:
            key = self.fold(sql, LATIN1_WEIGHTS if self.name.startswith("latin1") else None)
        return f"(rtrim({key}, ' ') || ' ')" if self.pads else key  # one space stays, to sort after a tab

    def _respelled(self, sql: str, table: Table) -> str:
        if not table:
            return sql
        in_ascii = sql if self.family == "binary" else f"upper({sql})"
        if sql.startswith("'") and sql.isascii():  # keeps a long list of literals short
            return in_ascii
        beyond = _translated(sql, table) if self.name.startswith("latin1") else f"upper({_translated(sql, table)})"
        return f"if(strlen({sql}) = length({sql}), {in_ascii}, {beyond})"  # translate() is too slow for every row


def prevailing(collations: Iterable[Collation]) -> Collation:
    """The collation that MySQL uses where several meet."""

    def claim(collation: Collation) -> tuple[int, ...]:
        name = collation.name
        return collation.strength, name == "binary", "utf8" in name, "utf8mb4" in name, name.endswith("_bin")

    winner, *others = sorted(set(collations), key=claim, reverse=True) or [Collation()]
    if others and claim(others[0]) == claim(winner):
        raise refusal(
            f"mixing the collations {' and '.join(sorted([winner.name, others[0].name]))}", "Pick one with COLLATE."
        )
    return winner


@cache
def _equal_letters(family: str) -> Table:
    """Each letter that counts as another, and that other."""
    if family == "binary":
        return {}
    codes = range(0xC0, 0xFF) if family == "swedish" else range(0xC0, 0x180)
    bases = {chr(code): unicodedata.normalize("NFD", chr(code))[0].upper() for code in codes}
    table = {letter: base for letter, base in bases.items() if base != letter and len(base) == 1}
    if family != "swedish":
        return table | {"ß": "S"}
    swedish = dict(zip("ÅåÄäÆæÖöÜüÐð", "ÅÅÄÄÄÄÖÖYYDD", strict=True))
    return table | swedish | {letter: letter.upper() for letter in string.ascii_lowercase}


def _translated(sql: str, table: Table) -> str:
    return f"translate({sql}, {literal(''.join(table))}, {literal(''.join(table.values()))})"
