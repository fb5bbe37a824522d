"""A user's kind reaches the gold standard only through `{{ gold }}`, which each fold fills anew."""

import pytest

import pysuba
from tests.evidence.synthetic import located, posterior
from tests.evidence.test_own_kinds import LINKS

NEIGHBOURS = """\
{# The gold categories of a protein's partners. It does not read from labels.
   roles: a, b
   family: bernoulli #}
WITH select b as entity, categories as feature, 1 as value
from {{ evidence }} as evidence
join TABLE as known on known.entity = evidence.a
"""


def run(folder, table, opening=""):
    (folder / "partners.sql").write_text(NEIGHBOURS.replace("TABLE", table).replace("WITH", opening))
    return posterior(
        located(partners={"kind": str(folder / "partners.sql"), "file": LINKS, "independent": True}), "naive"
    )


@pytest.mark.parametrize("table", ["labels", "pysuba.labels", 'pysuba."labels"', "gold"])
def test_the_runs_own_tables_of_labels_are_refused(tmp_path, table):
    with pytest.raises(pysuba.PysubaError, match=r"partners\.sql, line 6: .*held-out.*\{\{ gold \}\}"):
        run(tmp_path, table)


def test_a_step_of_the_select_may_be_called_labels(tmp_path):
    named = run(tmp_path, "labels", "with labels as (select * from {{ gold }} as gold)")
    assert (named == run(tmp_path, "{{ gold }}")).all()
