"""Makes a function fit for the public API, where every mistake is a `PysubaError`."""

import inspect
import numbers
import reprlib
from collections.abc import Callable, Mapping
from functools import wraps
from os import PathLike
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, ParamSpec, TypeVar, Union, get_args, get_origin

from pysuba.errors import PysubaError, explained

P = ParamSpec("P")
T = TypeVar("T")
_WORDS: dict[Any, str] = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "True or False",
    PathLike: "a path",
    Path: "a path",
    Mapping: "a dictionary",
    NoneType: "None",
}


def public(function: Callable[P, T]) -> Callable[P, T]:
    """Checks each argument against its annotation, and puts DuckDB's and the system's errors into our words."""
    signature = inspect.signature(function)

    @wraps(function)
    def checked(*args: P.args, **kwargs: P.kwargs) -> T:
        for name, given in signature.bind(*args, **kwargs).arguments.items():
            parameter = signature.parameters[name]
            if parameter.kind != parameter.VAR_KEYWORD:
                for value in given if parameter.kind == parameter.VAR_POSITIONAL else [given]:
                    _check(name, value, parameter.annotation)
        with explained():
            return function(*args, **kwargs)

    return checked


def _check(name: str, value: object, annotation: Any) -> None:
    choices = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else [annotation]
    types = [get_origin(choice) or choice for choice in choices]
    if all(kind in _WORDS for kind in types) and not any(_is(value, kind) for kind in types):
        wanted = " or ".join(dict.fromkeys(_WORDS[kind] for kind in types))
        raise PysubaError(f"{name} is {reprlib.repr(value)}, of type {type(value).__name__}. Give {wanted}.")


def _is(value: object, kind: type) -> bool:
    """numpy's numbers and truth values count as Python's."""
    if kind is bool:
        return type(value).__name__ == "bool" or (isinstance(value, numbers.Integral) and value in (0, 1))
    if kind in (int, float):
        return isinstance(value, numbers.Integral if kind is int else numbers.Real) and not isinstance(value, bool)
    return isinstance(value, kind)
