"""Guesses what each input is for."""

import math
import re

from pysuba.engine.templates import literal
from pysuba.errors import listing
from pysuba.explore.drafting.survey import Surveyed
from pysuba.explore.drafting.text import Draft
from pysuba.model import layout

_GOLD_NAME = re.compile(r"gold|(^|_)ref(erence)?s?($|_)|curated|truth|known|marker|asure")
_A_LIST = "it looks like a gene list, not evidence. For its make-up, see `pysuba query TARGET composition`."
_LOWER_IS_BETTER = re.compile(r"(^|[^a-z])([pqe][-_. ]?val(ue)?|b?fdr|padj|rank)($|[^a-z])", re.IGNORECASE)
_SPLITTERS = ("experiment", "method", "technique", "assay")


def assign(draft: Draft, entries: list[Surveyed]) -> None:
    located = draft.task == "location"
    gold, why = _gold(entries, located=located)
    if gold:
        roles = ("id", "location") if located else ("id", "complex") if "complex" in gold.roles else ("a", "b", "label")
        draft.add(("gold",), gold, roles, why)
    rest = [entry for entry in entries if entry is not gold]
    if universe := _universe(rest, gold, located=located):
        draft.add(("universe",), universe, ("id",) if located else ("a", "b"), "this lists what to score")
    for entry in rest:
        if "alias" in entry.roles and not any(section.path == ("aliases",) for section in draft.sections):
            draft.add(("aliases",), entry, ("id", "alias"), "it maps other identifiers onto ids")
        elif located and gold and entry.roles.keys() <= {"id", "score", "weight"} and 5 * _size(entry) < _size(gold):
            draft.add(("sources", entry.name), entry, (), "", kind="membership").problem = _A_LIST
        elif entry is not universe or (not located and "score" in entry.roles):
            _add_source(draft, entry, located=located, fixed=gold is None and not located)
    if not gold and not located:
        draft.keys["prior"] = "1/600", "with no gold standard, the prior and each source's parameters are placeholders"


def _gold(entries: list[Surveyed], *, located: bool) -> tuple[Surveyed | None, str]:
    usable = [
        entry
        for entry in entries
        if (({"id", "location"} <= entry.roles.keys()) if located else entry.roles.keys() & {"complex", "a"})
    ]
    plain = [entry for entry in usable if "paper" not in entry.roles and not entry.name.startswith("pred_")]
    choices = [
        ([entry for entry in usable if _GOLD_NAME.search(entry.name.lower())], "its name suggests a gold standard"),
        ([entry for entry in usable if entry.roles.keys() & {"complex", "label"}], "it has complexes or labels"),
        ([entry for entry in usable if entry.table.format == "gaf"], "GO annotations can serve as labels"),
        (sorted(plain, key=_size) if located else [], "it is the shortest list of locations"),
    ]
    return next(((found[0], why) for found, why in choices if found), (None, ""))


def _universe(entries: list[Surveyed], gold: Surveyed | None, *, located: bool) -> Surveyed | None:
    if not located:
        return min(
            (entry for entry in entries if "a" in entry.roles), key=lambda entry: bool(entry.table.roles), default=None
        )
    lists = [
        entry
        for entry in entries
        if "id" in entry.roles and not entry.roles.keys() & {"location", "a", "alias", "complex"}
    ]
    whole = [
        entry
        for entry in lists
        if entry.name.lower() == layout.INPUT_TABLES["universe"] or _size(entry) >= (_size(gold) if gold else 0)
    ]
    return max(whole, key=_size, default=None)


def _add_source(draft: Draft, entry: Surveyed, *, located: bool, fixed: bool) -> None:
    has, path = entry.roles.keys(), ("sources", next(iter(layout.sources_of([entry.name])), entry.name))
    entity = ("id",) if located else ("a", "b")
    if located and has >= {"a", "b", "rank", "ave"}:
        draft.add(path, entry, ("a", "b", "rank", "ave"), "it has pairs with a rank and an ave", kind="coexpression")
    elif located and has >= {"a", "b"}:
        draft.add(path, entry, ("a", "b", "paper"), "it has pairs of proteins", kind="interactions")
    elif has >= {"id", "location", "paper"}:
        splitter = next(
            (name for name, profile in entry.profiles.items() if name.lower() in _SPLITTERS and profile.words), None
        )
        for word in (
            dict.fromkeys(word.lower() for word in entry.profiles[splitter].words or []) if splitter else [None]
        ):
            where = {"where": f"{splitter} = {literal(word)}"} if word else {}
            draft.add(
                ("sources", word or path[1]),
                entry,
                ("id", "location", "paper"),
                "it has locations with papers",
                kind="publications",
                **where,
            )
    elif has >= {"id", "location"}:
        guess = "it calls locations; the run works out whether it is categorical or multilabel"
        draft.add(path, entry, ("id", "location"), guess, kind="predictor")
    elif has >= {*entity, "score"} and entry.profile("score"):
        _add_score(draft, path, entry, entity, fixed=fixed)
    elif not located and (has >= {"a", "b"} or has >= {"id", "complex"}):
        rates = {"tpr": 0.9, "fpr": 0.1, "absent": "ignore"} if fixed else {}
        draft.add(
            path,
            entry,
            ("a", "b") if "a" in has else ("id", "complex"),
            "being listed is its evidence",
            kind="membership",
            **rates,
        )
    else:
        problem = _A_LIST if located and "id" in has else "its columns suggest no kind of evidence."
        draft.add(path, entry, (), "", kind="membership").problem = problem


def _add_score(draft: Draft, path: tuple[str, str], entry: Surveyed, entity: tuple[str, ...], *, fixed: bool) -> None:
    keys: dict[str, object] = {"kind": "score"}
    guess = f"{entry.roles['score']} is its score"
    if entry.table.format == "string" and not fixed:  # its other channels may hold the gold standard
        guess = "STRING's combined score takes in curated complexes, which flatters it against them"
        if channel := next((name for name in ("experimental", "experiments") if name in entry.profiles), None):
            entry.roles["score"], keys["where"] = channel, f"{channel} > 0"
            guess = f"{guess}, so this is one channel"
    elif others := [
        name for name in entry.usable if entry.profiles[name].is_number and name not in entry.roles.values()
    ]:
        guess += f", and not {listing(others)}"
    score = entry.profiles[entry.roles["score"]]
    keys |= {} if entry.table.score_range else _range(score.low or 0, score.high or 0)
    if fixed:
        shapes = [[2, 1], [1, 2]][:: -1 if _LOWER_IS_BETTER.search(entry.roles["score"]) else 1]
        keys["beta"] = dict(zip(("positive", "negative"), shapes, strict=True))
    draft.add(path, entry, (*entity, "score"), guess, **keys)


def _range(low: float, high: float) -> dict[str, list[int]]:
    limits = next(
        (
            [start, end]
            for start, end in ((0, 1), (-1, 1), (0, 100), (0, 1000))
            if start <= low and high <= end and high * 20 > end - 1
        ),
        None,
    )
    return {} if limits == [0, 1] else {"range": limits or [math.floor(low), math.floor(high) + 1]}


def _size(entry: Surveyed) -> int:
    profile = entry.profile("id")
    return profile.size if profile else 0
