"""The passes over the inputs' columns of ids, which find every spelling."""

from typing import NamedTuple

from pysuba.engine.templates import Sql, render
from pysuba.evidence.binding import Bound
from pysuba.evidence.inputs import Inputs


class Scan(NamedTuple):
    """One pass over a column of ids, which may serve several inputs."""

    bound: Bound
    role: str
    scored: bool  # whether its ids make the universe
    members: bool  # whether a cell may list a complex's members
    served: list[tuple[Bound, str]]  # each input, and the role that the column has there


def scans_of(inputs: Inputs) -> list[Scan]:
    """The scans, in the order in which the table `mentions` numbers them."""
    scans: dict[object, Scan] = {}
    for bound in sorted(inputs.all, key=lambda bound: bound not in inputs.scored):
        for role in bound.ids:
            scored, members = bound in inputs.scored, bool({"complex", "group"} & {*bound.form.required})
            own_filter = bound.number if scored and bound.is_filtered else None
            key = bound.table.sql, *bound.columns_of(role), members, own_filter
            scans.setdefault(key, Scan(bound, role, scored, members, [])).served.append((bound, role))
    return list(scans.values())


def spelled_by(inputs: Inputs, wanted: list[Bound], *, only_used: bool = False) -> Sql:
    """A query of (input, spelling, scored). To leave out the rows that are not used may cost another pass."""
    reread = [bound for bound in wanted if only_used and (bound.is_filtered or bound.table.left_out)]
    scans = [
        (bound.number, number)
        for number, scan in enumerate(scans_of(inputs))
        for bound, _ in scan.served
        if bound in wanted and bound not in reread
    ]
    return render("staging/ids/spelled_by", scans=scans, reread=reread)
