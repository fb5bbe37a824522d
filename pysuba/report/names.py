"""The names that the page's search understands: proteins that the table lacks, aliases, and words for locations."""

from pysuba.evidence.ids.lookup import Matching
from pysuba.model.categories import Categories, plain
from pysuba.report.findings import Findings, template
from pysuba.report.markup import packed

MOST_NAMES = 400_000  # of each sort


def categories_by_word(places: Categories) -> dict[str, str]:
    """The category that each known word for a location falls in, such as plastid for chloroplast."""
    owners = {location: name for name, members in reversed(places.members.items()) for location in members}
    held = {word: owners[location] for word, location in places.meanings.items() if location in owners}
    return held | {plain(name): name for name in places.names}


def search_names(findings: Findings) -> dict[str, object]:
    """By the keys that assets/scripts/names.js reads."""
    model, places = findings.model, findings.run.evidence.places
    [names] = findings.query(template("names"), most=MOST_NAMES)
    words = dict.fromkeys(places.meanings) | categories_by_word(places) if findings.task.has_locations else {}
    return {
        "proteins": packed(names["proteins"].encode()),
        "isCut": names["is_cut"],
        "caseMatters": Matching.of(model).exact,
        "locations": list(words.items()),
    }
