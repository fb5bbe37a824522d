"""The report's charts, each as a matplotlib figure."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pysuba.errors import PysubaError, suggest
from pysuba.model.tasks import TASKS, Task
from pysuba.report.charts import calls, entry, performance, profiles, scores, sources
from pysuba.report.drawing.marks import Drawing
from pysuba.report.findings import Findings, Study
from pysuba.support.arguments import public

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

    @public
    def __init__(self, study: Study, method: str | None = None, folds: int = 5) -> None:
        self._study, self._method, self._folds = study, method, folds
        self._findings: Findings | None = None

    @property
    def findings(self) -> Findings:
        """The numbers behind the charts, kept for as long as the run is the latest."""
        if self._findings is None or self._findings.run is not self._study.latest(self._method):
            self._findings = Findings(self._study, self._method, self._folds)
        return self._findings

    @public
    def comparison(self, measure: str | None = None) -> "Figure":
        """The consensus against naive Bayes, a vote and each source.

        Args:
            measure: a column of the evaluation's summary. The default is accuracy, or auroc for pairs.
        """
        return self._figure(performance.comparison, measure or self.findings.task.skill)

    @public
    def reliability(self) -> "Figure":
        """Held-out probabilities against how often they came true."""
        return self._figure(performance.reliability)

    @public
    def ablation(self) -> "Figure":
        """What each source adds. It refits once for each source and fold."""
        return self._figure(performance.ablation)

    @public
    def redundancy(self) -> "Figure":
        """How closely each source repeats the one most like it."""
        return self._figure(performance.redundancy)

    @public
    def confusion(self) -> "Figure":
        """Gold categories against the likeliest one, held out."""
        return self._figure(performance.confusion)

    @public
    def precision_recall(self) -> "Figure":
        """Precision at each recall, for pairs."""
        self._require(lambda task: task.ranking_measures)
        return self._figure(performance.precision_recall)

    @public
    def compartments(self) -> "Figure":
        """How many proteins are called in each compartment."""
        self._require(lambda task: task.several_classes)
        return self._figure(calls.compartments)

    @public
    def histogram(self) -> "Figure":
        """How the posterior probabilities are spread."""
        return self._figure(calls.histogram)

    @public
    def sankey(self, source: str) -> "Figure":
        """The flows from what a source says to the gold categories.

        Args:
            source: the source's name.
        """
        return self._figure(sources.sankey, self._source(source))

    @public
    def frequencies(self, source: str) -> "Figure":
        """A heat map of how often a source says each thing in each gold category.

        Args:
            source: the source's name.
        """
        return self._figure(sources.frequencies, self._source(source))

    @public
    def scores(self, source: str) -> "Figure":
        """A score's histogram in each class, under any fitted Beta.

        Args:
            source: the name of a source that gives one score.
        """
        return self._figure(scores.histograms, self._source(source))

    @public
    def profiles(self, source: str, id: str | None = None) -> "Figure":
        """Each compartment's marker profiles.

        Args:
            source: the name of a source that gives profiles.
            id: a protein whose own profile is drawn over them.
        """
        spelled = None if id is None else self._study.explain(id, method=self._method).ids[0]
        return self._figure(profiles.marker_profiles, self._source(source), spelled)

    @public
    def map(self, source: str) -> "Figure":
        """The profiles in two dimensions, coloured by call.

        Args:
            source: the name of a source that gives profiles.
        """
        return self._figure(profiles.profile_map, self._source(source))

    @public
    def cell(self, id: str) -> "Figure":
        """A cell shaded by one protein's probabilities, above bars.

        Args:
            id: the protein's id or alias.
        """
        self._require(lambda task: task.several_classes)
        return self._figure(entry.cell, self._study.explain(id, method=self._method))

    @public
    def waterfall(self, id: str, other: str | None = None) -> "Figure":
        """What each source added for one protein or pair.

        Args:
            id: the protein's id or alias.
            other: its partner's, for a pair.
        """
        return self._figure(entry.waterfall, self._study.explain(id, other, method=self._method))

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
