"""Stops at ids that would be misread: dates that were genes, genes that differ only in case, and complexes' names."""

from datetime import date, timedelta

from pysuba.engine.base import Engine, Row
from pysuba.engine.templates import Sql, render
from pysuba.errors import Doubt, PysubaError, listing
from pysuba.evidence.binding.bound import Bound
from pysuba.evidence.binding.inputs import Inputs
from pysuba.evidence.ids.scans import scans_of, seen_in

_SERIAL_ZERO = date(1899, 12, 30)  # the day from which spreadsheets count


def settle_case(db: Engine, inputs: Inputs, meanings: Sql) -> None:
    """Raises if the universe spells an id in two letter cases. Another input that does so gains a notice."""

    def twins_in(wanted: list[Bound], *, only_used: bool) -> list[Row]:
        seen = seen_in(inputs, wanted, only_used=only_used)
        return db.rows(render("staging/ids/case_twins", meanings=meanings, **seen))

    rows = twins_in([bound for bound in inputs.all if bound is not inputs.aliases], only_used=False)
    having = {inputs.all[number] for number, *_ in rows} - {*inputs.scored}
    if filtered := [bound for bound in inputs.all if bound in having and bound.may_leave_rows_out]:
        rows = [row for row in rows if inputs.all[row[0]] not in filtered] + twins_in(filtered, only_used=True)
    twins: dict[tuple[bool, int], list[str]] = {}
    for number, one, other, scored in rows:
        twins.setdefault((scored and inputs.all[number] in inputs.scored, number), []).append(f"{one} and {other}")
    for (in_universe, number), examples in twins.items():
        bound = inputs.all[number]
        found = f"{bound.what} has ids that differ only in letter case ({listing(examples, 3)})"
        advice = 'If they are different genes, as in flies, set case = "exact" in the model file.'
        if in_universe:
            # Where a name is written in capitals, as human genes' are, another spelling is likelier to be a slip.
            slips = all(one.isupper() and len(one) > 2 for _, one, _, scored in rows if scored)
            choices = ("ignore", "exact") if slips else ("exact", "ignore")
            raise Doubt(f'{found}.\n{advice} If they are the same, set case = "ignore".', "case", choices)
        bound.table.notices.append(f"{found}, which count as one. {advice}")


def refuse_complexes_as_pairs(db: Engine, inputs: Inputs) -> None:
    """In a headerless list of pairs, a column that shares no id with any other may well name complexes."""
    lists = [bound for bound in inputs.all if bound.table.headerless and bound.wanted == ("a", "b")]
    for bound in [bound for bound in lists if not bound.spec.columns and bound is not inputs.universe]:
        scans = [scan for scan in scans_of(inputs) if bound in scan.served]
        [counts] = db.rows(render("staging/ids/meetings", scans=scans))
        if min(counts) == 0 and max(counts) > 2:
            complex = counts.index(0) + 1
            raise PysubaError(
                f"{bound.what} has no header, and no id of its column {complex} is found anywhere else, so it may not "
                f"list pairs.\nIf that column names complexes, set columns = {{ id = {3 - complex}, complex = "
                f"{complex} }}. If not, set columns = {{ a = 1, b = 2 }}."
            )


def refuse_dates(db: Engine, inputs: Inputs, meanings: Sql) -> None:
    """A table of aliases may hold dates, since that is how they are mended."""
    seen = seen_in(inputs, [bound for bound in inputs.all if bound is not inputs.aliases])
    suspects: dict[Bound, dict[str, str]] = {}
    for number, spelling, name in db.rows(render("staging/ids/dates", meanings=meanings, **seen)):
        if not name.isdigit() or _is_gene_date(_SERIAL_ZERO + timedelta(int(name))):
            suspects.setdefault(inputs.all[number], {})[spelling] = name
    for bound, names in suspects.items():
        cells = []
        for role in bound.ids:
            used = db.rows(render("staging/ids/in_use", rows=bound.only(role), role=role, spellings=list(names)))
            cells += [f'"{names[cell]}" in column {bound.roles[role]}' for (cell,) in sorted(used)]
        if cells:
            raise PysubaError(
                f"{bound.what} has gene names that a spreadsheet turned into dates or numbers: {listing(cells, 8)}.\n"
                "Restore them (2-Sep was SEPT2), map each to its gene with [aliases], or leave them out with where."
            )


def _is_gene_date(day: date) -> bool:
    """Whether a gene's name, such as MARCH11 or DEC1, could have become this day."""
    return day.month in (2, 3, 4, 9, 10, 11, 12) and day.day <= 15
