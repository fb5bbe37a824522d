"""How a fit came about, and how far it can be trusted, in sentences for the summary and the report."""

from collections.abc import Iterator

from pysuba.errors import listing
from pysuba.inference.posterior import Fit


def about_fit(fit: Fit) -> list[str]:
    return [*_about_agreement(fit), *_about_softening(fit)]


def _about_agreement(fit: Fit) -> Iterator[str]:
    if fit.started_from_agreement:
        yield (
            "The labels are few, or some category has none, so the weights start from the sources' agreement and the "
            "labels correct them. A category with no labels rests on agreement alone."
        )
    if fit.method != "agreement":
        return
    groups: dict[int, list[str]] = {}
    for name in fit.stated_sources:
        groups.setdefault(fit.groups.get(name, -1), []).append(name)
    for number, names in groups.items():
        if len(names) > 1 and number >= 0:
            yield f"These sources repeat each other, so they count about once: {listing(names, 30)}."
    if len(groups) == 1:
        yield (
            "No independent source checks this evidence, so it is taken at face value. Its order is kept, but "
            "the probabilities and the prior are assumed, not measured. Add another source, or a [gold]."
        )
    elif len(groups) == 2:
        yield (
            "Agreement between two independent sources cannot tell which is the better, nor the scale of the "
            "probabilities or the prior. Trust the order more than the numbers, or add a third source or a [gold]."
        )
    else:
        yield (
            "No label was used. Agreement cannot see mistakes that all sources share, so the scale of the "
            "probabilities and the prior are estimates. A few dozen labels in a [gold] would check and correct them."
        )


def _about_softening(fit: Fit) -> Iterator[str]:
    if fit.softening is not None and fit.softening < 1:
        yield (
            "The sources agree less on unlabelled entries than on labelled ones, so those probabilities are softened: "
            f"their evidence counts {fit.softening:g} times as much. To turn this off, set soften = false."
        )
    elif fit.softening is not None:
        yield "The sources agree about as well on unlabelled entries as on labelled ones."
    if names := [name for name in fit.sources if name in fit.usual_misfit]:
        yield f"A measurement that is unlike any category's counts for less, in {listing(names, 30)}."
