"""How good the probabilities are on real data, and what it costs to find out."""

from collections.abc import Iterator
from functools import partial

from threadpoolctl import threadpool_limits

from benchmarks.accuracy import beyond, networks, profiles, real, unlabelled
from benchmarks.accuracy.clusters import clusters
from benchmarks.accuracy.comparison import compare
from benchmarks.accuracy.coverage import coverage
from benchmarks.accuracy.curve import learning_curve
from benchmarks.harness import Bench, pysuba
from benchmarks.inputs.proteome import PROTEINS, proteome
from benchmarks.markdown import cost, table, times, verdict

CAVEAT = (
    "Accuracy on Arabidopsis is optimistic for every method alike: Swiss-Prot's curators read the same GFP and MS "
    "papers, and some predictors were trained on Swiss-Prot."
)
_OF_TRUST = {
    "agreement-arabidopsis": unlabelled.arabidopsis,
    "agreement-yeast": unlabelled.yeast,
    "agreement-suba": unlabelled.suba_export,
    "agreement-few-labels": unlabelled.few_labels,
    "softening-imaging": beyond.imaging,
    "softening-withheld": beyond.withheld,
    "intervals-coverage": coverage,
    "intervals-cost": beyond.interval_cost,
    "make-up": beyond.make_up,
}


def sections(bench: Bench) -> Iterator[str]:
    if not real.DATA.is_dir():
        yield f"Skipped: the real data is not distributed with pysuba, and there is none in {real.DATA}."
        return
    yield CAVEAT
    comparisons = {
        f"arabidopsis-{name}": partial(
            compare, bench, f"Arabidopsis, {name}", real.model("arabidopsis", categories=name)
        )
        for name in ("suba6", "suba10")
    }
    comparisons |= {
        f"network-{organism}-{split}": partial(networks.compare, bench, organism, split)
        for organism, split in (("yeast", "complexes"), ("human", "complexes"), ("human", "random"))
    }
    comparisons |= {"network-clusters": partial(clusters, bench), "network-cost": partial(networks.costs, bench)}
    comparisons |= {
        "profiles-human": partial(profiles.human, bench),
        "profiles-embeddings": partial(profiles.embeddings, bench),
    }
    others = {"learning-curve": partial(learning_curve, bench), "evaluation-cost": partial(_evaluation_cost, bench)}
    others |= {name: partial(case, bench) for name, case in _OF_TRUST.items()}
    with threadpool_limits(1):  # on data this small, threads only wait for each other
        yield from bench.each(comparisons | others)


def _evaluation_cost(bench: Bench) -> Iterator[str]:
    size, rows = bench.size(PROTEINS), []
    folders = {"Arabidopsis": real.DATA / "arabidopsis", f"{size:,} synthetic proteins": bench.input(proteome, size, 1)}
    for name, folder in folders.items():
        commands = (pysuba(command, folder / "model.toml", "-o", "out.tsv") for command in ("run", "evaluate"))
        run, evaluation = bench.race(*commands)
        ratio = evaluation.seconds / run.seconds
        judged = verdict(times(ratio), ratio <= 4)
        rows.append({"input": name, "run": cost(run), "five folds": cost(evaluation), "ratio, at most 4×": judged})
    yield table(rows, title="The cost of evaluation")
