"""Says what evidence each input holds."""

import re
from collections.abc import Iterator
from typing import Any

from pysuba.engine.templates import literal
from pysuba.errors import listing
from pysuba.explore.drafting import numbers
from pysuba.explore.drafting.given import Given, words
from pysuba.explore.drafting.gold import Gold, is_named_as_gold, lists_negatives, marker_column
from pysuba.explore.drafting.text import Section
from pysuba.model import layout
from pysuba.model.roles import spelling, unnumbered

A_LIST = "it looks like a gene list, not evidence. For its make-up, see `pysuba query TARGET composition`."
_SPLITTERS = ("experiment", "method", "technique", "assay")
_GRADE_NAME = re.compile(r"conf|grade|class|tier|quality|reliab|level|category")
MOST_SPLITS = 6
MOST_GRADES = 50
MOST_VALUES_LISTED = 64  # More are written as a range, if they stand together.


def source(given: Given, kind: str, roles: dict[str, Any], guess: str, name: str = "", **keys: Any) -> Section:
    name = name or next(iter(layout.sources_of([given.name])), given.name)
    absent = {"absent": "ignore"} if given.table.absent == "ignore" or given.via else {}
    return Section(("sources", name), given, roles, guess, {"kind": kind, **keys, **absent})


def left_out(given: Given, why: str) -> Section:
    return Section(("sources", given.name), given, {}, "", {}, problem=why)


def of_pairs(given: Given, gold: Gold | None) -> Iterator[Section]:
    """For the interaction task."""
    if gold and given in (gold.given, gold.negatives):
        if "label" in gold.roles and (score := numbers.score(given, besides=gold.roles["label"])):
            yield source(given, "score", given.roles | {"score": score}, f"{score} is its score")
    elif given.shape not in ("pairs", "complexes"):
        yield left_out(given, "it lists no pairs of proteins.")
    elif lists_negatives(given):
        yield left_out(given, "its name says that it lists negatives. Give their positives too, with --gold.")
    elif given.shape == "complexes":
        yield left_out(given, "a second catalogue of complexes would repeat the gold standard.")
    else:
        yield _network(given, has_gold=bool(gold))


def _network(given: Given, *, has_gold: bool) -> Section:
    ends = {role: given.roles[role] for role in "ab"}
    if given.table.format == "string" and has_gold:
        why = "STRING's combined score takes in curated complexes, which flatters it against them"
        if channel := next((name for name in ("experimental", "experiments") if name in given.table.columns), None):
            return source(
                given, "score", ends | {"score": channel}, f"{why}, so this is one channel", where=f"{channel} > 0"
            )
        return source(given, "score", ends, why)
    if given.table.kind == "score":
        return source(given, "score", ends, f"{given.roles['score']} is its score")
    if not given.table.kind and (score := numbers.score(given)):
        others = [name for name in numbers.numbers(given) if name != score]
        guess = f"{score} is its score" + f", and not {listing(others)}" * bool(others)
        return source(given, "score", ends | {"score": score}, guess)
    grades = [] if given.table.kind else [name for name in _grades(given) if _GRADE_NAME.search(words(name))]
    if grades:
        return source(given, "grade", ends | {"grade": grades[0]}, f"{grades[0]} grades its pairs")
    return source(given, "membership", ends, "being listed is its evidence")


def of_locations(given: Given, gold: Gold | None) -> Iterator[Section]:
    """For the location task. A supplementary table may be the gold standard and a source too."""
    is_gold = bool(gold and given is gold.given)
    if given.shape == "pairs":
        yield _neighbours(given)
    elif given.shape == "complexes":
        yield left_out(given, "complexes say nothing of where. To weight pairs by them, give --task interaction.")
    elif not given.ids:
        yield left_out(given, "no column looks like proteins' ids.")
    elif given.table.kind:
        yield from [] if is_gold else [_by_format(given, has_gold=bool(gold))]
    elif found := [*_numbers(given), *_calls(given, gold)]:
        yield from found
    elif not given.locations:
        yield _lone_column(given)
    elif not is_gold:
        yield left_out(given, "it holds markers, which are no evidence. To learn from them, give it as --gold.")
    elif len(given.locations) > 1:
        yield left_out(given, "its other locations would repeat the markers. Give the measurements behind them.")


def is_a_list(given: Given) -> bool:
    """Whether a table has nothing but ids and remarks."""
    is_plain = given.shape == "proteins" and bool(given.ids) and not given.table.kind and not given.locations
    return given.is_the_universe or (is_plain and not any(_numbers(given)) and bool(_lone_column(given).problem))


def _neighbours(given: Given) -> Section:
    ends = {role: given.roles[role] for role in "ab"}
    if given.named("rank") and given.named("ave"):
        return source(given, "coexpression", ends, "it has pairs with a rank and an ave")
    return source(given, "interactions", ends, "it has pairs of proteins")


def _by_format(given: Given, *, has_gold: bool) -> Section:
    """A grade means nothing without labels, but the tools that give one also call locations."""
    kind = "predictor" if given.table.kind == "grade" and not has_gold else str(given.table.kind)
    guess = f"its format is {given.table.format}" if "file" in given.keys else ""
    return source(given, kind, {"id": given.roles["id"]}, guess)


def _numbers(given: Given) -> Iterator[Section]:
    id = {"id": given.roles["id"]}
    if columns := numbers.probabilities(given):
        yield source(given, "probabilities", id, "it has a number for each location", values=columns)
    elif len(columns := numbers.measurements(given)) > (2 if given.locations else 1):
        others = [name for name in numbers.numbers(given) if name not in columns]
        guess = f"{len(columns):,} columns are measurements" + f", and not {listing(others, 8)}" * bool(others)
        section = source(given, "profile", id, guess)
        if {*given.table.columns} != {*id.values(), *columns}:
            section.keys["values"] = _values(given, columns)
        yield section


def _values(given: Given, columns: list[str]) -> str | list[str]:
    names = list(given.table.columns)
    start = names.index(columns[0])
    is_a_range = len(columns) > MOST_VALUES_LISTED and names[start : start + len(columns)] == columns
    return f"{columns[0]}:{columns[-1]}" if is_a_range else columns


def _calls(given: Given, gold: Gold | None) -> Iterator[Section]:
    """The columns of locations that are evidence. A classifier that learned from the markers repeats them."""
    markers, has_numbers = marker_column(given), any(_numbers(given))
    is_gold = bool(gold and given is gold.given)
    if numbers.probabilities(given) or (has_numbers and gold) or (is_named_as_gold(given.name) and not given.via):
        return
    columns = [name for name in given.locations if given.via or not (name == markers or is_named_as_gold(name))]
    if markers or is_gold:
        taken = gold.roles["location"] if gold and is_gold else None
        columns = [name for name in columns if name != taken and not numbers.is_a_classifiers(name)]
    id, paper = given.roles["id"], given.named("paper")
    if len(columns) > 1 and len(set(map(unnumbered, columns))) == 1 and not given.table.headerless:
        yield source(given, "multilabel", {"id": id, "location": columns}, "it calls several locations")
    elif len(columns) > 1 or (columns and (markers or has_numbers)):
        for name in columns:
            roles = {"id": id, "location": name, "score": None}
            yield source(given, "predictor", roles, f"{name} calls locations", spelling(name))
    elif columns and paper and not is_gold:
        yield from _publications(given, {"id": id, "location": columns[0], "paper": paper})
    elif columns:
        yield _predictor(given, {"id": id, "location": columns[0]})


def _publications(given: Given, roles: dict[str, str]) -> Iterator[Section]:
    """Each kind of experiment errs in its own way, and so is a source of its own."""
    guess = "it has locations with papers"
    for column in (name for name in given.spare if name.lower() in _SPLITTERS):
        tally = given.contents.tally(column)
        if 1 < tally.distinct <= MOST_SPLITS and tally.rows == given.contents.tally(roles["id"]).rows:
            for word in sorted({word.lower() for word in tally.commonest}):
                yield source(given, "publications", roles, guess, word, where=f"{column} = {literal(word)}")
            return
    yield source(given, "publications", roles, guess)


def _predictor(given: Given, roles: dict[str, str]) -> Section:
    score = numbers.score(given)
    if score and given.contents.tally(roles["id"]).rows >= 2 * given.size:
        return source(given, "probabilities", roles | {"score": score}, "it has a number for each protein and location")
    if score and numbers.is_a_fact(score):
        score = None
    has_empty_score = given.named("score") and not given.contents.tally(given.named("score")).rows
    guess = "it calls locations; the run works out whether it is categorical or multilabel"
    return source(given, "predictor", roles if has_empty_score else roles | {"score": score}, guess)


def _lone_column(given: Given) -> Section:
    id, score = {"id": given.roles["id"]}, numbers.score(given)
    if score and not numbers.is_a_fact(score) and score != given.named("weight"):
        return source(given, "score", id | {"score": score}, f"{score} is its score")
    if len(grades := _grades(given)) == 1:
        return source(given, "grade", id | {"grade": grades[0]}, f"{grades[0]} sorts its proteins into a few groups")
    return left_out(given, A_LIST)


def _grades(given: Given) -> list[str]:
    """The columns of a few words, each in many rows."""
    tallies = {name: given.contents.tally(name) for name in given.spare if not given.holds_numbers(name)}
    return [name for name, tally in tallies.items() if 1 < tally.distinct <= min(MOST_GRADES, tally.rows / 3)]
