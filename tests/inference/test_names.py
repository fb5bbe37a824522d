"""What a column or a source happens to be called changes no result."""

import numpy as np
import polars as pl
import pytest

import pysuba
from tests.evidence.synthetic import IDS, chances, located, noisy_truth, posterior, profile


@pytest.mark.parametrize("name", ["listed", "confidence"])
def test_a_profile_may_have_a_column_with_any_name(name):
    plain, renamed = (
        posterior(located(fractions={"kind": "profile", "file": profile().rename({"F1": first})}))
        for first in ("F1", name)
    )
    np.testing.assert_allclose(renamed, plain, atol=1e-6)


def test_two_sources_cannot_both_take_the_weights_of_one(tmp_path):
    first, second = ({"kind": "probabilities", "file": chances(seed)} for seed in (0, 1))
    with pysuba.open(located(wolfpsort=first)) as study:
        alone = study.run("naive", save=tmp_path / "weights.json").calls.fetchall()
    with pysuba.open(located(wolfpsort=first, WoLF_PSORT=second)) as study:
        result = study.run(weights=tmp_path / "weights.json")
        assert result.calls.fetchall() == alone
    assert any('"WoLF_PSORT" is not used' in notice for notice in result.notices)


@pytest.mark.parametrize("role", ["ranking", "score_type", "weighted_by"])
def test_a_role_of_text_may_start_like_a_role_of_numbers(role, tmp_path):
    def run(name):
        kind = tmp_path / f"{name}.sql"
        opening = f"{{# Words.\n roles: id, {name}\n family: bernoulli #}}\n"
        kind.write_text(opening + f"select entity, {name} as feature, 1 as value from {{{{ evidence }}}} as evidence")
        rows = pl.DataFrame({"id": IDS, name: np.array(["high", "low", "none"])[noisy_truth(1)]})
        return posterior(located(words={"kind": str(kind), "file": rows}), "naive")

    np.testing.assert_array_equal(run(role), run("word"))
