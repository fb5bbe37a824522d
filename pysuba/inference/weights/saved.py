"""Weights as versioned JSON, and their use on new evidence."""

import base64
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec import structs

from pysuba.errors import PysubaError, listing
from pysuba.evidence.derived import derived_source, usable
from pysuba.evidence.staged import Evidence
from pysuba.evidence.vocabulary import CONFIDENCE
from pysuba.inference.blocks import Layout
from pysuba.inference.families.ranks import RankedScore
from pysuba.inference.learning import TrainingData, at_stated_prior
from pysuba.inference.methods.unseen import neutral_where_unseen
from pysuba.inference.posterior import Fit
from pysuba.inference.resemblance import Resemblance, Space
from pysuba.inference.training.sample import Sample
from pysuba.inference.training.statistics import Sums
from pysuba.inference.weights import format1
from pysuba.model import file as model_file
from pysuba.model.file import Model
from pysuba.model.source import Source

FORMAT, VERSION = "pysuba weights", 2
MOST_LISTED = 500  # numbers of one array
_PACKED, _PACKED_TYPES = "type, shape, base64", ("<i1", "<f4", "<f8")


@dataclass(frozen=True)
class Weights:
    """A fit, with the anonymous statistics and training rows from which it can be refitted with fewer sources."""

    fit: Fit
    training: TrainingData

    def encode(self) -> bytes:
        fit, agreed = (each and _without_sources(each) for each in (self.fit, self.training.agreed))
        model = _without_origins(self.training.model).as_dict()
        content: dict[str, Any] = {
            "model": model,
            "fit": fit,
            "sums": self.training.sums,
            "sample": self.training.sample,
        }
        content["derived"] = list(self.training.derived)
        content["agreed"] = agreed
        return msgspec.json.encode({"format": FORMAT, "version": VERSION, **content}, enc_hook=_listed)

    @classmethod
    def decode(cls, text: bytes | str, origin: object) -> "Weights":
        try:
            content = msgspec.json.decode(text)
            if content["format"] == FORMAT and content["version"] > VERSION:
                raise PysubaError(f"{origin} was written by a later pysuba (format {content['version']}). Upgrade.")
            model = model_file.parse(content["model"], Path())
            content |= {key: _arrays(content.get(key)) for key in ("fit", "agreed", "sums", "sample")}
            if content["version"] == 1:
                format1.upgrade(content, model)
            fit, sample = content["fit"], content["sample"]
            derived: dict[str, Source] = {name: derived_source(name) for name in content["derived"]}
            agreed = content["agreed"] and _fit_of(Fit, content["agreed"], model.sources | derived)
            has_own_hubs = any(format1.HUB_TERM in weights for weights in fit["weights"].values())
            training = TrainingData(model, Sums(**content["sums"]), sample and Sample(**sample), derived, agreed)
            return cls(_fit_of(format1.FitWithOwnHubs if has_own_hubs else Fit, fit, model.sources | derived), training)
        except (ValueError, KeyError, TypeError, msgspec.DecodeError) as error:
            raise PysubaError(f"{origin} is not a whole file of weights, as `pysuba run --save` writes.") from error

    def adapt(self, model: Model) -> tuple[Model, list[str]]:
        """The part of a new model that these weights can score, and notices about the rest."""
        trained = self.training.model
        if model.task != trained.task or (model.categories and model.members != trained.members):
            raise PysubaError(
                f'the weights are for task = "{trained.task.name}" with {listing(trained.members, 12)}. '
                "Give the model the same task, and remove its categories."
            )
        notices, sources = [], {}
        unclaimed = {_bare(name): name for name in trained.sources if name not in model.sources}
        for given, source in model.sources.items():
            name = given if given in trained.sources else unclaimed.pop(_bare(given), given)
            if name not in trained.sources:
                notices.append(f'source "{name}" is not used: the weights know only {listing(trained.sources, 30)}.')
            elif source.template.reads_gold and not (model.gold or self.fit.inferred_neighbours):
                notices.append(
                    f'source "{name}" is not used: it counts neighbours\' gold locations, and there are none.'
                )
            else:
                sources[name] = _as_trained(name, source, trained.sources[name])
        if not sources:
            raise PysubaError(
                f"the weights can score none of the model's sources. They know {listing(trained.sources, 30)}."
            )
        others = [*trained.other_locations, *model.other_locations]
        kept: dict[str, Any] = {"categories": trained.categories, "isoforms": model.isoforms or trained.isoforms}
        kept["topology"] = model.topology and trained.topology
        return structs.replace(model, sources=sources, other_locations=others, **kept), notices

    def applied(self, evidence: Evidence) -> tuple["Weights", list[str]]:
        """These weights for the evidence at hand: refitted if they were learned beside evidence that it lacks."""
        training, fit, notices = self.training, self.fit, []
        present = {name: set(names) for name, names in Layout.of(evidence.plain).names.items()}
        for name, features in present.items():
            if unseen := sorted(features - training.sums.features[name].keys() - {CONFIDENCE}):
                notices.append(f'source "{name}" has calls unseen in training, which add nothing: {"; ".join(unseen)}.')
        lacking = [name for name in training.model.sources if name not in present]
        training, missing = training.without(*lacking), list(lacking)
        if training.sample:
            known = training.sample.features
            unsure = [name for name in present if CONFIDENCE in known[name].keys() - present[name]]
            missing += [f"the scores of {name}" for name in unsure]
            kept = {
                name: {key: row for key, row in known[name].items() if key != CONFIDENCE or name not in unsure}
                for name in present
            }
            derived = {
                name: {key: known[name][key] for key in usable(evidence, source, known[name], all_there=not lacking)}
                for name, source in training.derived.items()
            }
            missing += [f"some {name}" for name in derived if not lacking and len(derived[name]) < len(known[name])]
            training = replace(
                training,
                sample=replace(training.sample, features=kept | derived),
                derived={name: source for name, source in training.derived.items() if name in evidence.derived},
            )
        if missing:
            fit = replace(
                training.fit(fit.method),
                prior=fit.prior,
                softening=fit.softening,
                ranges=fit.ranges,
                outside=fit.outside,
                inferred_neighbours=fit.inferred_neighbours,
            )
            notices.append(f"The evidence lacks {listing(missing, 30)}, so the weights were refitted without.")
        fit = neutral_where_unseen(fit, training.sample, evidence.vocabulary)
        if not evidence.model.soften:
            fit = replace(fit, softening=None, usual_misfit={}, outside={})
        return Weights(at_stated_prior(fit, evidence.model), training), notices


def _without_sources(fit: Fit) -> dict[str, Any]:
    knots = {name: source.knots for name, source in fit.sources.items() if isinstance(source, RankedScore)}
    return {key: value for key, value in vars(fit).items() if key != "sources"} | {"knots": knots}


def _fit_of(kind: type[Fit], fields: dict[str, Any], sources: dict[str, Source]) -> Fit:
    for name, knots in fields.pop("knots", {}).items():
        sources = sources | {name: RankedScore(**structs.asdict(sources[name]), knots=knots)}
    fields["resemblances"] = {
        name: Resemblance(**own | {"space": Space(**own["space"])})
        for name, own in fields.get("resemblances", {}).items()
    }
    return kind(**fields, sources={name: source for name, source in sources.items() if name in fields["weights"]})


def _bare(name: str) -> str:
    """A source's name without case or punctuation, so that WoLF_PSORT is wolfpsort."""
    return "".join(filter(str.isalnum, name.lower()))


def _as_trained(name: str, source: Source, trained: Source) -> Source:
    """A source's rows, read as the kind that the weights were learned for."""
    if alike := source.like(trained):
        return alike
    raise PysubaError(f'source "{name}" is {source.kind}, but its weights are for kind = "{trained.kind}". Use that.')


def _without_origins(model: Model) -> Model:
    """Weights are passed around, and other people's paths and queries are of no use to them."""
    sources = {name: source.without_rows() for name, source in model.sources.items()}
    return structs.replace(model, data=None, sources=sources, **dict.fromkeys(model_file.INPUTS))


def _listed(array: Any) -> Any:
    """A small array is a list, for people to read. A large one is packed, in the narrowest exact type."""
    if array.size <= MOST_LISTED:
        is_whole = array.dtype == float and np.all((array == np.round(array)) & (np.abs(array) < 2**53))
        return (array.astype(int) if is_whole else array).tolist()
    with np.errstate(all="ignore"):
        kind = next(kind for kind in _PACKED_TYPES if np.array_equal(array.astype(kind), array, equal_nan=True))
    return {_PACKED: [kind, array.shape, array.astype(kind).tobytes()]}


def _arrays(value: Any, key: str = "") -> Any:
    if key == "seen" or (isinstance(value, list) and value and isinstance(value[0], str)):  # These are lists of names.
        return value
    if isinstance(value, dict) and isinstance(packed := value.get(_PACKED), list) and packed[0] in _PACKED_TYPES:
        value = np.frombuffer(base64.b64decode(packed[2]), packed[0]).reshape(packed[1])
    if isinstance(value, dict):
        return {name: _arrays(inner, key or name) for name, inner in value.items()}
    is_array = isinstance(value, list | np.ndarray)
    return np.array(value, dtype={"gold": bool, "fold": np.int32}.get(key, float)) if is_array else value
