"""An input whose table and roles are settled."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field

from pysuba.engine.templates import Sql, render
from pysuba.evidence.binding.contents import is_numeric_type
from pysuba.io.readers import Table
from pysuba.model.inputs import Form, Input
from pysuba.model.roles import ID_ROLES, NUMBER_ROLES, ROLES

_CODED = {"location": ("mask", "categories"), "label": ("categories",)}


def coded_columns(roles: Iterable[str], *, but: Container[str]) -> list[str]:
    """The columns that these roles become once they are coded."""
    return [column for role in roles if role not in but for column in _CODED.get(role, [role])]


@dataclass(eq=False)
class Bound:
    """An input, ready for sql/staging/rows.sql."""

    number: int
    what: str
    spec: Input
    table: Table
    form: Form
    roles: dict[str, str]  # each role's column, or the first of its columns
    condition: Sql | None = None
    excluded: list[int | str] = field(default_factory=list)
    members: list[str] | None = None  # of the location column, if that is a SET
    whole: Table | None = None  # all its rows, if `table` has only those that could matter
    several: dict[str, list[str]] = field(default_factory=dict)  # the columns of each role that has more than one
    label_words: dict[str, int] = field(default_factory=dict)  # its own words for labels, with their classes
    may_have_totals: bool = False  # known once the ids have been seen
    number_types: dict[str, str] = field(default_factory=dict)  # of a kind's own roles whose text is all numbers
    via: "Bound | None" = None  # its table of orthologues

    @property
    def origin(self) -> str:
        return self.spec.origin

    @property
    def wanted(self) -> tuple[str, ...]:
        return self.form.roles

    @property
    def ids(self) -> list[str]:
        return [role for role in self.wanted if role in ID_ROLES]

    @property
    def in_our_ids(self) -> "Bound":
        """The input that names its proteins as the universe does."""
        return self.via or self

    @property
    def values(self) -> list[str]:
        """The names of the columns whose cells make up the list `values`, in its order."""
        return self.columns_of("values")

    @property
    def columns(self) -> list[str]:
        """The columns that play a role other than `values`."""
        return list(dict.fromkeys(name for role in self.roles if role != "values" for name in self.columns_of(role)))

    @property
    def values_are_text(self) -> bool:
        return not all(is_numeric_type(self.table.columns[name]) for name in self.values)

    @property
    def is_filtered(self) -> bool:
        return bool(self.condition or self.excluded)

    @property
    def may_leave_rows_out(self) -> bool:
        return self.is_filtered or bool(self.table.left_out)

    @property
    def may_pack_papers(self) -> bool:
        """A format that knows its papers gives one a row."""
        is_text = "paper" in self.several or self.has_type("paper", "VARCHAR") or self.has_type("paper", "[]")
        return is_text and "paper" not in self.table.roles

    @property
    def percent_is_fraction(self) -> bool:
        """88% is 0.88, unless the stated range of a score shows that it is 88."""
        return bool((getattr(self.spec, "range", None) or (0, 1))[1] <= 1)

    @property
    def rows(self) -> Sql:
        return self.only(*self.wanted)

    def columns_of(self, role: str) -> list[str]:
        return self.several.get(role) or ([self.roles[role]] if role in self.roles else [])

    def has_type(self, role: str, type: str) -> bool:
        """Whether a role has one column, and the name of its type holds this word."""
        return role not in self.several and type in self.table.columns[self.roles[role]]

    def is_number(self, role: str) -> bool:
        """Whether a role's cells arrive as numbers: those that always do, and a kind's own in a column of numbers."""
        if role in NUMBER_ROLES or role in self.number_types:
            return True
        is_own = role == "grade" or role not in ROLES
        return is_own and [is_numeric_type(self.table.columns[name]) for name in self.columns_of(role)] == [True]

    def lies_within(self, other: "Bound") -> bool:
        """Whether its rows are all or some of the other's, and name the same entities."""
        same_ids = self.via is other.via and list(map(self.columns_of, self.ids)) == list(
            map(other.columns_of, other.ids)
        )
        return self.table.sql == other.table.sql and same_ids and (not other.is_filtered or self.is_filtered_as(other))

    def is_filtered_as(self, other: "Bound") -> bool:
        filters = [(one.condition, one.excluded, one.excluded and one.roles["paper"]) for one in (self, other)]
        return filters[0] == filters[1]

    def only(self, *roles: str) -> Sql:
        """Its rows with just these roles. An engine would otherwise parse the others, in case they raise an error."""
        rows = render("staging/rows", input=self, roles=roles, number_roles=NUMBER_ROLES)
        return Sql(f"({rows})")
