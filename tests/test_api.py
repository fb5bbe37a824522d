"""The Python API explains its parameters, and refuses arguments of the wrong type in its own words."""

import inspect

import numpy as np
import pytest

import pysuba
from pysuba.report.charts import Charts
from tests.worlds import cell


def public_functions():
    yield from ((name, getattr(pysuba, name)) for name in ("demo", "embed", "init", "load", "open"))
    for owner in (pysuba.Study, pysuba.Result, pysuba.Evaluation, Charts):
        for name, member in vars(owner).items():
            if inspect.isfunction(member) and not name.startswith("_"):
                yield f"{owner.__name__}.{name}", member


def test_every_parameter_is_explained():
    unexplained = [
        f"{name}({parameter})"
        for name, function in public_functions()
        for parameter in inspect.signature(function).parameters
        if parameter != "self" and f" {parameter}: " not in (function.__doc__ or "")
    ]
    assert unexplained == []


def test_every_argument_is_checked(tmp_path):
    with pysuba.open(cell()) as study:
        owners = {"Study": study, "Result": study.run(), "Evaluation": study.evaluate(2), "Charts": study.charts}
        for name, function in public_functions():
            owner, _, method = name.rpartition(".")
            call = getattr(owners[owner], method) if owner else function
            if inspect.signature(call).parameters:
                parameters = inspect.signature(call).parameters.values()
                needed = sum(one.default is one.empty and one.kind != one.VAR_KEYWORD for one in parameters)
                with pytest.raises(pysuba.PysubaError, match="of type object"):
                    call(*[object()] * max(needed, 1))


def test_a_wrong_type_is_named_and_numpy_numbers_are_numbers():
    with pysuba.open(cell(), threads=np.int64(1)) as study:
        with pytest.raises(pysuba.PysubaError, match=r"threshold is '0\.9', of type str\. Give a number\."):
            study.run(threshold="0.9")
        with pytest.raises(pysuba.PysubaError, match=r"folds is 2\.5, of type float\. Give a whole number"):
            study.evaluate(2.5)
        assert "threshold of 0.5" in " ".join(study.run(threshold=np.float32(0.5)).notices)
