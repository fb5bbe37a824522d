"""SQL-first Bayesian consensus for protein locations and interactions.

    with pysuba.open("subacon.sql.gz") as study:
        study.run().calls.df()

The names here are imported when first used, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pysuba.errors import PysubaError
from pysuba.support.version import VERSION

if TYPE_CHECKING:
    from pysuba.examples import demo
    from pysuba.explore.drafting import init
    from pysuba.io.embedding import embed
    from pysuba.io.loading import load
    from pysuba.results import Evaluation, Explanation, Result
    from pysuba.study import Study, open

__version__ = VERSION
__all__ = ["Evaluation", "Explanation", "PysubaError", "Result", "Study", "demo", "embed", "init", "load", "open"]
_MODULES = {
    "Evaluation": "results",
    "Explanation": "results",
    "Result": "results",
    "Study": "study",
    "demo": "examples",
    "embed": "io.embedding",
    "init": "explore.drafting",
    "load": "io.loading",
    "open": "study",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'pysuba' has no attribute {name!r}")
    return getattr(import_module(f"pysuba.{_MODULES[name]}"), name)
