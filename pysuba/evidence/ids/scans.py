"""The passes over the inputs' columns of ids, which find every spelling."""

from typing import NamedTuple

from pysuba.evidence.binding.bound import Bound
from pysuba.evidence.binding.inputs import Inputs

BLOCK = 62  # the scans whose bits share one integer


class Scan(NamedTuple):
    """One pass over a column of ids, which may serve several inputs."""

    number: int
    bound: Bound
    role: str
    scored: bool  # whether its ids make the universe
    members: bool  # whether a cell may list a complex's members
    served: list[Bound]

    @property
    def block(self) -> int:
        return self.number // BLOCK

    @property
    def bit(self) -> int:
        return 1 << self.number % BLOCK


def scans_of(inputs: Inputs) -> list[Scan]:
    scans: dict[object, Scan] = {}
    listing = [bound.in_our_ids for bound in inputs.scored]
    for bound in sorted(inputs.all, key=lambda bound: bound not in listing):
        for role in bound.ids:
            scored = bound in listing and role != "orthologue"
            members = bool({"complex", "group"} & {*bound.form.required})
            own_filter = bound.number if scored and bound.is_filtered else None
            key = bound.table.sql, *bound.columns_of(role), members, own_filter
            scans.setdefault(key, Scan(len(scans), bound, role, scored, members, [])).served.append(bound)
    return list(scans.values())


def seen_in(inputs: Inputs, wanted: list[Bound], *, only_used: bool = False) -> dict[str, object]:
    """What the macros of sql/staging/ids/seen.sql need, to find these inputs' spellings.

    A scan also sees the rows that are left out, so `only_used` costs another pass over the inputs that may have any.
    """
    scans = scans_of(inputs)
    filtered = [bound for bound in wanted if only_used and bound.may_leave_rows_out]
    reread = dict(enumerate(filtered, scans[-1].block + 1))
    masks = {(bound.number, block): 1 for block, bound in reread.items()}
    for scan in scans:
        for bound in set(scan.served) & set(wanted) - set(filtered):
            masks[bound.number, scan.block] = masks.get((bound.number, scan.block), 0) | scan.bit
    return {"masks": [(*key, mask) for key, mask in sorted(masks.items())], "reread": reread}
