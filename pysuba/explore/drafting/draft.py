"""Reads the inputs, drafts a model, and tries it."""

from contextlib import closing
from itertools import combinations
from os import PathLike
from pathlib import Path

from pysuba.engine.database import Database
from pysuba.errors import PysubaError, suggest
from pysuba.explore.drafting import gold as golds
from pysuba.explore.drafting import numbers, sources
from pysuba.explore.drafting.given import Given
from pysuba.explore.drafting.linking import linked, mark_other_organism
from pysuba.explore.drafting.overlaps import Overlaps
from pysuba.explore.drafting.places import Places
from pysuba.explore.drafting.reading import Reader
from pysuba.explore.drafting.shapes import usual_sort_of_id
from pysuba.explore.drafting.text import Draft, Section
from pysuba.explore.drafting.trial import make_it_run
from pysuba.model.kinds import KINDS
from pysuba.model.tasks import TASKS
from pysuba.support.arguments import public
from pysuba.support.progress import progress

_NO_GOLD = "To check: no input was taken for a gold standard. If one holds trusted labels, name it with --gold."
_UNLIKE_ENDS = (
    "has accessions in one column and names in the other, so a protein counts as two. "
    "Give init a table that links them, such as HGNC's or UniProt's."
)
_PROTEIN_CODING = "locus_group = 'protein-coding gene'"  # in HGNC's table


@public
@progress("Looking at the inputs")
def init(*inputs: str | PathLike[str], task: str | None = None, gold: str | PathLike[str] | None = None) -> str:
    """Drafts a model file and tries it, as in `pysuba.init("fractions.csv", "deeploc.csv", gold="markers.tsv")`.

    Args:
        inputs: Files in any order, with at most one dump, database or SUBA export. Of several networks, the first is
            the one to weight.
        task: "location" or "interaction". By default it follows from the inputs.
        gold: The file, or the table of the database, that is the gold standard. By default it is guessed.

    Returns:
        The text of the model file, in which each guess is a comment.
    """
    if task is not None and task not in TASKS:
        raise PysubaError(f'there is no task "{task}". {suggest(task, TASKS)}')
    with closing(Database()) as db:
        reader = Reader(db)
        paths = [Path(path) for path in inputs if Path(path).suffix != ".toml"]
        given, overlaps = linked(db, reader, reader.read(paths, None if gold is None else str(gold)))
        ours = [one for one in given if one.is_gold or golds.is_named_as_gold(one.name) or sources.is_a_list(one)]
        mark_other_organism(given, overlaps, ours)
        draft = Draft({"task": (task, "") if task else _task(given)})
        if reader.data:
            draft.keys["data"] = str(reader.data), ""
        if draft.keys["task"][0] == "location":
            _add_locations(draft, given, overlaps)
            Places(db, draft).settle()
        else:
            _add_pairs(db, draft, given, overlaps)
        _add_isoforms(draft, overlaps)
        make_it_run(db, draft)
    if draft.active and not any(section.path == ("gold",) for section in draft.sections):
        draft.remarks.append(_NO_GOLD)
    return draft.text()


def _task(inputs: list[Given]) -> tuple[str, str]:
    for given in inputs:
        if given.is_gold and given.shape in ("proteins", "pairs", "complexes"):
            return "location" if given.shape == "proteins" else "interaction", "the gold standard is of that kind"
    shapes = {given.shape for given in inputs}
    proteins = [given for given in inputs if given.shape == "proteins"]
    if {"pairs", "complexes"} <= shapes:  # UniProt's table may be there just for its ids
        proteins = [given for given in proteins if "alias" not in given.roles]
    if any(given.locations or numbers.probabilities(given) for given in proteins):
        return "location", "an input names locations"
    if shapes & {"pairs", "complexes"}:
        return "interaction", "the inputs list pairs or complexes, and no locations"
    return "location", "no input lists pairs"


def _add_locations(draft: Draft, inputs: list[Given], overlaps: Overlaps) -> None:
    inputs = sorted(inputs, key=lambda given: given.name)
    gold = _add_gold(draft, golds.for_locations(inputs), inputs, "ids and their locations")
    universe = _protein_universe([given for given in inputs if not given.via], gold)
    if universe:
        draft.add(Section(("universe",), universe, {"id": universe.roles["id"]}, "this lists what to score"))
    for given in inputs:
        if given is not universe and not given.is_the_universe and given.shape not in ("aliases", "orthologues"):
            for section in sources.of_locations(given, gold):
                draft.add(section)
    aliases = _add_links(draft, inputs, overlaps)
    if aliases and not universe:
        _name_the_results(draft, aliases, overlaps)


def _protein_universe(inputs: list[Given], gold: golds.Gold | None) -> Given | None:
    """The longest list of ids, unless it is so short that it must be a list of interest."""
    evidence = max((given.size for given in inputs if given.shape == "proteins"), default=0)
    enough = gold.given.size if gold else evidence / 2
    lists = [given for given in inputs if sources.is_a_list(given) and (given.size >= enough or given.is_the_universe)]
    return max(lists, key=lambda given: given.size, default=None)


def _name_the_results(draft: Draft, aliases: Given, overlaps: Overlaps) -> None:
    """Results are spelled as the universe is: in the user's own ids, if one source has all that the others have."""
    kinds = {section.given: KINDS[section.keys["kind"]] for section in draft.active if "kind" in section.keys}
    listing = [given for given, kind in kinds.items() if kind.lists_the_universe and not given.via]
    everything = overlaps.size(overlaps.of_all(listing))
    whole = next((given for given in listing if overlaps.size(overlaps.of(given)) == everything), None)
    if whole and not any(given.via for given in kinds):
        draft.add(Section(("universe",), whole, {"id": whole.roles["id"]}, "its ids name the results"))
    elif not all(overlaps.meet(overlaps.of(one), overlaps.of(other)) for one, other in combinations(listing, 2)):
        where = {"where": _PROTEIN_CODING} if "locus_group" in aliases.table.columns else {}
        guess = "the sources use different ids, so these name the results"
        draft.add(Section(("universe",), aliases, {"id": aliases.roles["id"]}, guess, where))


def _add_pairs(db: Database, draft: Draft, inputs: list[Given], overlaps: Overlaps) -> None:
    gold = _add_gold(draft, golds.for_pairs(db, inputs), inputs, "pairs or complexes")
    evidence = [given for given in inputs if given.shape not in ("aliases", "orthologues")]
    found = [section for given in evidence for section in sources.of_pairs(given, gold)]
    networks = [section.given for section in found if not section.problem and not section.given.via]
    if networks:  # A database of interactions is evidence about the user's own network, if there is one.
        universe = min(networks, key=lambda given: given.table.format in ("string", "mitab", "biogrid"))
        guess = "this is the network to weight" + ", since it came first" * (len(networks) > 1)
        draft.add(Section(("universe",), universe, {role: universe.roles[role] for role in "ab"}, guess))
    for section in sorted(found, key=lambda section: section.path):
        draft.add(section)
    aliases = _add_links(draft, sorted(inputs, key=lambda given: given.name), overlaps)
    if networks and not aliases and _has_unlike_ends(universe):
        draft.remarks.append(f"To check: {universe.name} {_UNLIKE_ENDS}")


def _has_unlike_ends(network: Given) -> bool:
    """As when baits are named by gene, and preys by accession."""
    sorts = [usual_sort_of_id(network, column) for column in network.ids]
    return sorts.count("uniprot") == 1


def _add_gold(draft: Draft, gold: golds.Gold | None, inputs: list[Given], form: str) -> golds.Gold | None:
    if gold:
        draft.add(Section(("gold",), gold.given, gold.roles, gold.why, gold.keys))
    elif stated := [given for given in inputs if given.is_gold]:
        raise PysubaError(
            f"{stated[0].name} cannot be the gold standard, since no columns of {form} were found in it. "
            "Check the file and the task, or name its columns in the model file."
        )
    return gold


def _add_links(draft: Draft, inputs: list[Given], overlaps: Overlaps) -> Given | None:
    """Adds the table of aliases that meets the most ids, and gives it. UniProt's locations come with aliases too."""
    used = {section.given for section in draft.active}

    def reach(table: Given) -> int:
        theirs = overlaps.of_all(given for given in used if given is not table and not given.via)
        ours = overlaps.of(table, [table.roles["id"], *table.columns_of("alias")])
        direct = 0 if table.shape == "aliases" else overlaps.shared(overlaps.of(table), theirs)
        return overlaps.shared(ours, theirs) - direct

    tables = [given for given in inputs if given.shape == "aliases" or ("alias" in given.roles and reach(given))]
    aliases = max(tables, key=reach, default=None)
    if aliases:
        roles = {role: aliases.roles[role] for role in ("id", "alias")}
        draft.add(Section(("aliases",), aliases, roles, "it maps other identifiers onto ids"))
        draft.sections = [one for one in draft.sections if not (one.problem and one.given is aliases)]
    for given in inputs:
        if given.shape == "aliases" and given is not aliases:
            draft.add(sources.left_out(given, "a model has one table of aliases."))
        if given.shape == "orthologues" and not any(one.via is given for one in used):
            draft.add(sources.left_out(given, "it pairs orthologues, but no evidence is about either of its species."))
    return aliases


def _add_isoforms(draft: Draft, overlaps: Overlaps) -> None:
    used = {given for section in draft.active for given in (section.given, section.given.via) if given}
    if example := overlaps.isoform_to_merge(overlaps.of_all(used)):
        draft.keys["isoforms"] = "merge", f"one input names isoforms, such as {example}, and another their genes"
