"""How a fit came about, and how far it can be trusted, in sentences for the summary and the report."""

from collections.abc import Iterator

from pysuba.errors import listing
from pysuba.inference.explaining.verdict import independent_sources
from pysuba.inference.families.ranks import RankedScore
from pysuba.inference.posterior import Fit
from pysuba.inference.training.sample import Sample
from pysuba.model.file import Model

_DERIVED_STEPS = {
    "topology": "Each pair's shared partners, in each source's network and in all of them together, were counted as "
    "further evidence, without the use of labels.",
    "hubs": "Links of proteins with unusually many partners were given weights of their own.",
}


def further_steps(model: Model, fit: Fit, sample: Sample | None) -> Iterator[str]:
    """What was done to the evidence before it was weighed, for a paragraph of methods."""
    if borrowed := [name for name, source in model.sources.items() if source.via]:
        yield f"The evidence of {listing(borrowed, 30)} was carried over as the mean of each protein's orthologues."
    if fit.resemblances:
        yield "Profiles entered as their resemblance to each class's labelled profiles, by kernel ridge regression."
    if any(isinstance(source, RankedScore) for source in fit.sources.values()):
        yield "Scores entered as their ranks among the training scores."
    yield from (_DERIVED_STEPS[source.kind] for source in fit.sources.values() if source.kind in _DERIVED_STEPS)
    if fit.outside:
        yield "A protein whose evidence pointed to a location outside the categories was placed with less confidence."
    if sample and sample.influence is not None:
        yield "Pairs that touch a giant complex counted less in the fit."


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
    groups = independent_sources(fit)
    for names in (names for names in groups if len(names) > 1):
        yield f"These sources repeat each other, so they count about once: {listing(names, 30)}."
    if len(groups) == 1:
        yield (
            "No independent source checks this evidence, so it is taken at face value: "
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
    if fit.softens_unlabelled:
        yield (
            f"The sources agree only {fit.softening:g} times as strongly on unlabelled entries as on labelled ones, so "
            f"those probabilities are softened: each has a {fit.hard_share:.0%} chance of being a hard case, whose "
            "evidence counts a quarter as much. To turn this off, set soften = false."
        )
    elif fit.softening is not None:
        yield "The sources agree about as well on unlabelled entries as on labelled ones."
    if voters := [name for weights in fit.outside.values() for name, weight in weights.items() if weight]:
        yield (
            "The categories leave out some locations. A protein's probabilities are flattened by the chance that it "
            f"is there, going by {listing(voters, 30)}."
        )
    if names := [name for name in fit.sources if name in fit.usual_misfit]:
        yield f"A measurement that is unlike any category's counts for less, in {listing(names, 30)}."
