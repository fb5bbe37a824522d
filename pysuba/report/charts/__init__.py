"""The report's charts, each as a matplotlib figure."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pysuba.errors import PysubaError, explained, suggest
from pysuba.report.charts import entry, performance, sources
from pysuba.report.charts.canvas import Chart, styled
from pysuba.report.findings import Findings

if TYPE_CHECKING:
    from pysuba.study import Study


class Charts:
    """Charts of a study's latest run. Each shows in a notebook, and `savefig` writes it as SVG, PNG or PDF."""

    def __init__(self, study: "Study", method: str | None = None, folds: int = 5) -> None:
        self._study, self._method, self._folds = study, method, folds
        self._findings: Findings | None = None

    @property
    def findings(self) -> Findings:
        """The numbers behind the charts, kept for as long as the run is the latest."""
        if self._findings is None or self._findings.run is not self._study.latest(self._method):
            self._findings = Findings(self._study, self._method, self._folds)
        return self._findings

    def comparison(self, measure: str | None = None) -> Chart:
        """The consensus against naive Bayes, a vote and each source, in accuracy, AUROC or another measure."""
        return _drawn(performance.comparison, self.findings, measure or self.findings.skill)

    def reliability(self) -> Chart:
        """Held-out probabilities against how often they came true."""
        return _drawn(performance.reliability, self.findings)

    def ablation(self) -> Chart:
        """What each source adds. It refits once for each source and fold."""
        return _drawn(performance.ablation, self.findings)

    def redundancy(self) -> Chart:
        """How closely each source repeats the one most like it."""
        return _drawn(performance.redundancy, self.findings)

    def confusion(self) -> Chart:
        """Gold categories against the likeliest one, held out."""
        return _drawn(performance.confusion, self.findings)

    def precision_recall(self) -> Chart:
        """Precision at each recall, for pairs."""
        return _drawn(performance.precision_recall, self._about("interaction"))

    def compartments(self) -> Chart:
        """How many proteins are called in each compartment."""
        return _drawn(performance.compartments, self._about("location"))

    def histogram(self) -> Chart:
        """How the posterior probabilities are spread."""
        return _drawn(performance.histogram, self.findings)

    def sankey(self, source: str) -> Chart:
        """The flows from what a source says to the gold categories."""
        return _drawn(sources.sankey, self.findings, self._source(source))

    def frequencies(self, source: str) -> Chart:
        """A heat map of how often a source says each thing in each gold category."""
        return _drawn(sources.frequencies, self.findings, self._source(source))

    def scores(self, source: str) -> Chart:
        """A score's histogram in each class, under its fitted Beta."""
        return _drawn(sources.scores, self.findings, self._source(source))

    def cell(self, id: str) -> Chart:
        """A cell shaded by one protein's probabilities, above bars. Custom categories get the bars alone."""
        members = self._about("location").model.members
        return _drawn(entry.cell, self._study.explain(id, method=self._method), members)

    def waterfall(self, id: str, other: str | None = None) -> Chart:
        """What each source added for one protein, or for one pair."""
        return _drawn(entry.waterfall, self._study.explain(id, other, method=self._method))

    def _about(self, task: str) -> Findings:
        if self.findings.model.task != task:
            raise PysubaError(f'this chart is for task = "{task}", and the model scores {self.findings.noun}.')
        return self.findings

    def _source(self, name: str) -> str:
        if name not in (known := self.findings.model.sources):
            raise PysubaError(f'there is no source "{name}". {suggest(name, known)}')
        return name


@explained()
def _drawn(draw: Callable[..., Chart], *arguments: Any) -> Chart:
    with styled():
        return draw(*arguments)
