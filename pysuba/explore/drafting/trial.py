"""Tries a draft as a run would, and mends it until it runs."""

import re
from pathlib import Path

from pysuba.engine.database import Database
from pysuba.errors import Doubt, PysubaError, explained, listing
from pysuba.evidence.staging import stage
from pysuba.explore.drafting.text import Draft, Section
from pysuba.model.file import parse
from pysuba.pipeline import Pipeline


def make_it_run(db: Database, draft: Draft) -> None:
    """Comments out each section that fails, or else says why the draft cannot run."""
    while failure := _failure(db, draft):
        if isinstance(failure, Doubt) and failure.key not in draft.keys:
            draft.keys[failure.key] = failure.choices[0], ""
            draft.remarks.append(f"To check: {failure.key} is a guess. {failure}")
        elif culprit := _culprit(draft, str(failure)):
            culprit.problem = str(failure)
        else:
            draft.remarks.append(f"To run: {failure}")
            return


def _failure(db: Database, draft: Draft) -> PysubaError | None:
    try:
        with explained():
            if not draft.fields()["sources"]:
                raise PysubaError("add a source of evidence.")
            if draft.categories and draft.gold:
                _drop_empty_categories(db, draft)
            model = parse(draft.fields(), Path())
            if draft.gold:
                stage(db, model)
            else:  # Without labels, only a fit shows whether the sources can stand alone.
                Pipeline(db, model).current()
    except PysubaError as error:
        return error
    return None


def _drop_empty_categories(db: Database, draft: Draft) -> None:
    """Only labels on proteins that have evidence count. A category that a source calls stays, even without any."""
    evidence = stage(db, parse(draft.fields(), Path()), learning=False)
    labelled, called = evidence.class_sizes, evidence.named_classes
    kept = {name: members for name, members in draft.categories.items() if name in labelled or name in called}
    if len(labelled) > 1 and (empty := [name for name in draft.categories if name not in kept]):
        draft.set_categories(kept, f"{draft.keys['categories'][1]}; nothing is labelled or called {listing(empty, 10)}")


def _culprit(draft: Draft, message: str) -> Section | None:
    """The section that a message is about. A gold standard goes only if it was a guess, and meets no evidence."""
    about = re.match(r'(?:the \w+ of )?source "(.*?)"|\[(\w+)\]|the (gold) standard (?:is empty|has no pair)', message)
    path = about and (("sources", about[1]) if about[1] else (about[2] or about[3],))
    section = next((section for section in draft.active if section.path == path), None)
    meets_nothing = re.search("shares no id|is empty|has no pair", message)
    return None if section and section is draft.gold and (section.given.is_gold or not meets_nothing) else section
