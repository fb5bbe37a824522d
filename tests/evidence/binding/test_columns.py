"""The columns that `values` picks. The profiles are synthetic."""

import re

import numpy as np
import pandas as pd
import pytest

from pysuba import PysubaError
from tests.worlds import cell, run

NAMES = ["F1", "F2", "F3"]


@pytest.fixture(scope="module")
def profiles():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(7, 3)).round(3), columns=NAMES)
    frame.insert(0, "Accession", [f"P{number}" for number in range(1, 8)])
    return frame


def profiled(file, **columns):
    return run(cell(sources={"lopit": {"kind": "profile", "file": file, "columns": columns}}))


@pytest.fixture(scope="module")
def expected(profiles):
    return profiled(profiles, values=NAMES)


@pytest.mark.parametrize("values", [[2, "f2", 4], "f?", "F1:F3", "2-4", r"^F\d$", ["*", "!Mass", "!note"]])
def test_values_by_list_pattern_or_range(profiles, expected, values):
    pd.testing.assert_frame_equal(profiled(profiles.assign(Mass=range(7), note="x"), values=values), expected)


def test_values_default_to_the_numbers_beside_ids_and_row_numbers(profiles, expected, tmp_path):
    profiles.assign(Symbol=list("abcdefg")).to_csv(tmp_path / "a.csv", sep=";", decimal=",")
    pd.testing.assert_frame_equal(profiled(tmp_path / "a.csv"), expected)


def test_a_blank_and_an_infinity_are_both_missing(profiles, expected):
    blank, infinite = (profiled(profiles.assign(F2=[gap, *profiles.F2[1:]])) for gap in (None, -np.inf))
    pd.testing.assert_frame_equal(blank, infinite)
    assert not blank.equals(expected)


@pytest.mark.parametrize(
    ("more", "columns", "message"),
    [
        ({"markers": "unknown"}, {}, "does not say which of its columns hold the values"),
        ({}, {"values": "F"}, 'write "F*"'),
        ({"F2": ["1", "x", *"34567"]}, {"values": NAMES}, '"x" in its column F2 (for P2)'),
    ],
)
def test_mistakes(profiles, more, columns, message):
    with pytest.raises(PysubaError, match=re.escape(message)):
        profiled(profiles.assign(**more), **columns)
