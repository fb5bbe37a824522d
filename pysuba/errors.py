"""The one exception that users see, and help with wording it."""

from collections.abc import Iterable
from difflib import get_close_matches


class PysubaError(Exception):
    """A mistake that the user can mend. The message says what, where, and what to do."""


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else lists them."""
    spellings = {name.lower(): name for name in known}
    if nearest := get_close_matches(word.lower(), spellings, n=1):
        return f'Did you mean "{spellings[nearest[0]]}"?'
    return f"Choose from: {listing(spellings.values(), most=30)}."


def listing(items: Iterable[object], most: int = 5) -> str:
    """The first few items, and how many more there are."""
    words = [str(item) for item in items]
    return ", ".join(words[:most]) + (f" and {len(words) - most:,} more" if len(words) > most else "")
