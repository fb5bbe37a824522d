"""Every listed entry's probabilities, waterfall and verdict, packed small enough to embed in the page."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import chain, islice

import numpy as np
from threadpoolctl import threadpool_limits

from pysuba.engine.templates import Sql, render
from pysuba.evidence.words import words_of
from pysuba.inference.blocks import Block, Features, blocks_of
from pysuba.inference.explaining.explanation import most_alike, opening, waterfalls, why_softened
from pysuba.inference.explaining.verdict import verdicts
from pysuba.inference.posterior import Fit
from pysuba.inference.training.sample import Unlabelled
from pysuba.report.findings import Findings, template
from pysuba.report.markup import packed
from pysuba.support.arrays import Array, Named, gathered

MOST_BYTES = 12_000_000
MOST_ENTRIES = 120_000
MOST_CELLS = 1_800_000  # a step of a waterfall is one cell, and a probability two. Each packs into 6 bytes or so
MOST_PAPERS = 20
MOST_BLOCKS = 4  # that are explained at once


@dataclass(frozen=True)
class Entries:
    count: int
    packed: dict[str, str]  # by the names that assets/scripts/data.js reads


@dataclass(frozen=True, kw_only=True)
class _FitOfBlock(Fit):
    """Works out each source's contribution to one block once, though waterfalls and verdicts ask for it four times."""

    block: Features
    known: Named = field(default_factory=dict)

    def contribution(self, source: str, features: Features) -> Array:
        if features is not self.block:
            return super().contribution(source, features)
        if source not in self.known:
            self.known[source] = super().contribution(source, features)
            self.known[source].flags.writeable = False
        return self.known[source]


def entries(findings: Findings) -> Entries:
    """All the entries if they fit, and otherwise the likeliest."""
    classes = len(findings.categories) if findings.task.several_classes else 1
    cells = len(opening(findings.fit)) + len(findings.fit.sources) + 2 * classes
    listed = _likeliest(findings, min(MOST_ENTRIES, MOST_CELLS // cells), classes)
    while (size := sum(map(len, listed.packed.values()))) > MOST_BYTES and listed.count > 1:  # long ids, many papers
        listed = _likeliest(findings, max(1, int(0.9 * listed.count * MOST_BYTES / size)), classes)
    return listed


def _likeliest(findings: Findings, most: int, classes: int) -> Entries:
    study, db, evidence = findings.study, findings.study.db, findings.run.evidence

    entities = evidence.task.sql.named(Sql("(select entity from pysuba.entities)"))
    parameters = {"most": most, "has_calls": evidence.task.several_classes, "entities": entities}
    shown = db.create("report_shown", study.workbench.prepare_query(template("shown"), parameters))
    words = words_of(evidence, Sql(f"entity in (select entity from {shown})"))
    said = db.create("report_said", render("report/said", shown=shown, words=words, most_papers=MOST_PAPERS))
    [(texts,)] = db.rows(render("report/texts", shown=shown, said=said, ids=evidence.task.ids))
    columns = ", ".join(f"p{number}" for number in range(classes))
    chances = np.array(gathered(db.batches(f"select {columns} from {shown} order by place")), "<f8")

    statements = np.zeros((len(evidence.sources), chances.shape[1]))
    if cells := gathered(db.batches(f"select unnest(sources), unnest(places), statement from {said}")):
        statements[cells[0], cells[1]] = cells[2]

    numbers, softenings = _explained(findings, shown)
    parts = {"texts": packed(texts.encode()), "softenings": packed(json.dumps(softenings).encode())}
    parts["probabilities"] = packed(chances.tobytes(), is_text=False)
    parts |= {name: packed(_planes(each), is_text=False) for name, each in (numbers | {"said": statements}).items()}
    return Entries(chances.shape[1], parts)


def _explained(findings: Findings, shown: Sql) -> tuple[Named, list[str]]:
    """The numbers of each entry's waterfall and verdict, with -1 for what is not known, and why it was softened."""
    db, evidence, draws = findings.study.db, findings.run.evidence, findings.draws
    is_unlabelled = Unlabelled.of(db, findings.fit)

    def explain(block: Block) -> tuple[list[Array], list[str]]:
        features, unlabelled = block.features, is_unlabelled(block.entities)
        fit = _FitOfBlock(**vars(findings.fit), block=features)
        steps = waterfalls(fit, features, evidence.task, unlabelled)
        judged = verdicts(fit, draws, evidence.task, features, unlabelled)
        verdict = [1000 * judged.low, 1000 * judged.high, judged.supporters, judged.strongest]
        verdict += [1000 * judged.without_strongest, judged.like_it]
        verdict.append(100 * np.minimum(judged.right / np.maximum(judged.like_it.round(), 1), 1))
        numbers = [steps.order, 100 * steps.log_odds, 1000 * steps.running, np.nan_to_num(verdict, nan=-1)]
        numbers.append(np.reshape(list(most_alike(fit, features).values()), (-1, len(unlabelled))))
        return numbers, why_softened(fit, features, unlabelled) if fit.softens else []

    blocks, workers = blocks_of(db, evidence, shown), min(db.threads, MOST_BLOCKS)
    explained: list[tuple[list[Array], list[str]]] = []
    with threadpool_limits(1), ThreadPoolExecutor(workers) as pool:
        while done := list(pool.map(explain, islice(blocks, workers))):
            explained += done
    numbers, softenings = zip(*explained, strict=True)
    joined = map(np.hstack, zip(*numbers, strict=True))
    names = "order", "hundredths", "thousandths", "verdicts", "resembles"
    return dict(zip(names, joined, strict=True)), list(chain(*softenings))


def _planes(values: Array) -> bytes:
    """Whole numbers as four planes of bytes, the lowest first, since the higher planes then compress to little."""
    return np.rint(values).clip(-2e9, 2e9).astype("<i4").ravel().view(np.uint8).reshape(-1, 4).T.tobytes()
