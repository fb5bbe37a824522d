"""Renders the HTML templates in assets/, which escape every value."""

import base64
import re
import zlib
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

# The page's script makes its links from these too.
PUBMED_ID, PUBMED = r"^(?:pubmed:|pmid:)?\s*([0-9]{1,9})$", "https://pubmed.ncbi.nlm.nih.gov/"


@cache
def environment() -> Environment:
    loader = PackageLoader("pysuba.report", "assets")
    # Each template is rendered once, so to optimise it would cost more than it saves.
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, optimized=False)
    pages.filters.update(count="{:,.0f}".format, percent="{:.0%}".format, pubmed=_pubmed)
    return pages


def macros(template: str) -> Any:
    return environment().get_template(template).module


def packed(content: bytes, *, is_text: bool = True) -> str:
    """Gzipped, in base64, for the page's script to unpack. Numbers hold few repeated phrases, so none are sought."""
    gzip = zlib.compressobj(4, wbits=31, strategy=zlib.Z_DEFAULT_STRATEGY if is_text else zlib.Z_RLE)
    return base64.b64encode(gzip.compress(content) + gzip.flush()).decode()


def _pubmed(paper: str) -> str | None:
    found = re.match(PUBMED_ID, paper, re.IGNORECASE)
    return found and f"{PUBMED}{found[1]}/"
