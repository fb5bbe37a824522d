"""The report's charts, each as a matplotlib figure."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pysuba.errors import PysubaError, explained, suggest
from pysuba.model.tasks import TASKS, Task
from pysuba.report.charts import calls, entry, performance, profiles, sources
from pysuba.report.drawing.marks import Drawing
from pysuba.report.findings import Findings, Study

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Charts:
    """Charts of a study's latest run. Each shows in a notebook, and `savefig` writes it as SVG, PNG or PDF.

    Args:
        study: what `pysuba.open` gave.
        method: the method to chart. Unstated, it is that of the latest run.
        folds: the number of folds in the cross-validation, which the charts share.

    Example:
        Charts(study, method="naive", folds=10).reliability().savefig("reliability.pdf")
    """

    def __init__(self, study: Study, method: str | None = None, folds: int = 5) -> None:
        self._study, self._method, self._folds = study, method, folds
        self._findings: Findings | None = None

    @property
    def findings(self) -> Findings:
        """The numbers behind the charts, kept for as long as the run is the latest."""
        if self._findings is None or self._findings.run is not self._study.latest(self._method):
            self._findings = Findings(self._study, self._method, self._folds)
        return self._findings

    def comparison(self, measure: str | None = None) -> "Figure":
        """The consensus against naive Bayes, a vote and each source.

        `measure` is a column of the evaluation's summary. The default is accuracy, or auroc for pairs.
        """
        return self._figure(performance.comparison, measure or self.findings.task.skill)

    def reliability(self) -> "Figure":
        """Held-out probabilities against how often they came true."""
        return self._figure(performance.reliability)

    def ablation(self) -> "Figure":
        """What each source adds. It refits once for each source and fold."""
        return self._figure(performance.ablation)

    def redundancy(self) -> "Figure":
        """How closely each source repeats the one most like it."""
        return self._figure(performance.redundancy)

    def confusion(self) -> "Figure":
        """Gold categories against the likeliest one, held out."""
        return self._figure(performance.confusion)

    def precision_recall(self) -> "Figure":
        """Precision at each recall, for pairs."""
        self._require(lambda task: task.ranking_measures)
        return self._figure(performance.precision_recall)

    def compartments(self) -> "Figure":
        """How many proteins are called in each compartment."""
        self._require(lambda task: task.several_classes)
        return self._figure(calls.compartments)

    def histogram(self) -> "Figure":
        """How the posterior probabilities are spread."""
        return self._figure(calls.histogram)

    def sankey(self, source: str) -> "Figure":
        """The flows from what the named `source` says to the gold categories."""
        return self._figure(sources.sankey, self._source(source))

    def frequencies(self, source: str) -> "Figure":
        """A heat map of how often the named `source` says each thing in each gold category."""
        return self._figure(sources.frequencies, self._source(source))

    def scores(self, source: str) -> "Figure":
        """The histogram of the named `source`'s score in each class, under its fitted Beta."""
        return self._figure(sources.scores, self._source(source))

    def profiles(self, source: str, id: str | None = None) -> "Figure":
        """Each compartment's marker profiles in the named `source`, with that of the protein `id` drawn over them."""
        spelled = None if id is None else self._study.explain(id, method=self._method).ids[0]
        return self._figure(profiles.marker_profiles, self._source(source), spelled)

    def map(self, source: str) -> "Figure":
        """The profiles of the named `source` in two dimensions, coloured by call."""
        return self._figure(profiles.profile_map, self._source(source))

    def cell(self, id: str) -> "Figure":
        """A cell shaded by the probabilities of the protein `id`, above bars."""
        self._require(lambda task: task.several_classes)
        return self._figure(entry.cell, self._study.explain(id, method=self._method))

    def waterfall(self, id: str, other: str | None = None) -> "Figure":
        """What each source added for the protein `id`, or for its pair with `other`."""
        return self._figure(entry.waterfall, self._study.explain(id, other, method=self._method))

    @explained()
    def _figure(self, describe: Callable[..., Drawing], *arguments: Any) -> "Figure":
        from pysuba.report.drawing.figure import as_figure

        return as_figure(describe(self.findings, *arguments))

    def _require(self, suits: Callable[[Task], bool]) -> None:
        if not suits(self.findings.task):
            wanted = next(filter(suits, TASKS.values())).name
            raise PysubaError(f'this chart is for task = "{wanted}", and the model scores {self.findings.noun}.')

    def _source(self, name: str) -> str:
        if name not in (known := self.findings.model.sources):
            raise PysubaError(f'there is no source "{name}". {suggest(name, known)}')
        return name
