"""Every method by name. A method's module loads only when it is asked for."""

import sys
from inspect import isabstract
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, TypeAlias

import pandas as pd
from sklearn.base import clone

from tabdistill_lib.errors import TabdistillError, unknown_name
from tabdistill_lib.methods.base import COMMON_OPTIONS, Distiller
from tabdistill_lib.methods.latent.wrapper import Latent, in_latent_space

Method: TypeAlias = str | Distiller | type[Distiller]

DEFAULT_METHOD = "guided"

_METHODS = {
    "guided": "guided.real:Guided",
    "guided-synthetic": "guided.synthetic:GuidedSynthetic",
    "random": "coresets.random:Random",
    "k-center": "coresets.k_center:KCenter",
    "leverage": "coresets.leverage:Leverage",
    "facility-location": "coresets.facility_location:FacilityLocation",
    "least-confidence": "coresets.least_confidence:LeastConfidence",
    "k-medoids": "clustering.k_medoids:KMedoids",
    "k-means": "clustering.k_means:KMeans",
    "gmm": "generators.gmm:GMM",
    "gaussian-copula": "generators.sdv:GaussianCopula",
    "ctgan": "generators.sdv:CTGAN",
    "tvae": "generators.sdv:TVAE",
    "distribution-matching": "matching.methods:DistributionMatching",
    "attention-matching": "matching.methods:AttentionMatching",
    "gradient-matching": "matching.methods:GradientMatching",
    "tabsyn": "diffusion.methods:TabSyn",
    "tabddpm": "diffusion.methods:TabDDPM",
    "stasy": "diffusion.methods:STaSy",
    "great": "language.great:GReaT",
    "kip": "kernel.kip:KIP",
    "undersample": "coresets.undersample:Undersample",
    "uncertainty": "coresets.uncertainty:Uncertainty",
}


def method_names() -> list[str]:
    return list(_METHODS)


def method_class(name: str, folder: Path | None = None) -> type[Distiller]:
    """One of ours, or `module:Class`, whose module may be in `folder` or the working folder."""
    if ":" not in name:
        if name not in method_names():
            raise unknown_name("method", name, _METHODS)
        return resolve_name(f"tabdistill_lib.methods.{_METHODS[name]}")
    if (place := str((folder or Path()).resolve())) not in sys.path:
        sys.path.append(place)
    try:
        return _checked(resolve_name(name))
    except TabdistillError:
        raise
    except (ImportError, AttributeError, ValueError) as error:
        raise TabdistillError(f"Cannot load the method {name!r}: {error}.") from error


def make_method(method: Method, /, **options: Any) -> Distiller:
    """A new, unfitted estimator, with its options checked.

    `method` is a name, `module:Class`, a class, or an estimator whose options are the start.
    """
    space = options.pop("space", None)
    if isinstance(method, Distiller):
        made = clone(method)
        space = space or ("latent" if isinstance(made, Latent) else "real")
    else:
        made = (method_class(method) if isinstance(method, str) else _checked(method))()
    made.check()
    name, spaces = made.traits.name, made.traits.spaces
    if space is not None and space not in spaces:
        raise TabdistillError(f"{name} takes only space={' or '.join(map(repr, spaces))}.")
    if space == "real":
        options.pop("autoencoder", None)  # a profile may set one for all of a method's variants
        if isinstance(made, Latent):
            made = made.method.set_params(**{each: getattr(made, each) for each in COMMON_OPTIONS})
    elif (space or spaces[0]) == "latent" and not isinstance(made, Latent):
        made = in_latent_space(made)
    known = [*COMMON_OPTIONS, *made.own_options()]
    for option in options:
        if option in ("autoencoder", "device") and option not in known and "latent" in spaces:
            raise TabdistillError(f"For {name}, the option {option} goes with space='latent'.")
        if option not in known:
            raise unknown_name(f"{name} option", option, known)
    made.set_params(**options).check()
    return made


def describe(method: Distiller) -> tuple[str, dict[str, Any]]:
    """A name and the options with which `make_method` gives this estimator again."""
    kind = type(method.method if isinstance(method, Latent) else method)
    name = kind.traits.name
    if name not in _METHODS or method_class(name) is not kind:
        name = f"{kind.__module__}:{kind.__qualname__}"
    space = "latent" if isinstance(method, Latent) else "real"
    usual = make_method(kind, space=space).own_options()
    options = {key: value for key, value in method.own_options().items() if value != usual[key]}
    options |= {} if method.weights is None else {"weights": method.weights}
    return name, options | ({} if space == kind.traits.spaces[0] else {"space": space})


def method_table() -> pd.DataFrame:
    """One row of traits for each method."""
    rows = [
        {
            "method": method.traits.name,
            "rows": "real" if method.real_rows else "made up",
            "reads labels": "yes" if method.traits.reads_labels else "no",
            "weights": "yes" if method.traits.weights else "no",
            "keeps": method.traits.keeps,
            "extra": method.traits.extra or "",
            "what it does": method.traits.about,
        }
        for method in map(method_class, _METHODS)
    ]
    return pd.DataFrame(rows)


def _checked(found: Any) -> type[Distiller]:
    if not (isinstance(found, type) and issubclass(found, Distiller)):
        raise TabdistillError(f"A method is a subclass of Selector or Synthesizer; got {found!r}.")
    if isabstract(found):
        raise TabdistillError(f"{found.__name__} lacks {min(found.__abstractmethods__)}.")
    return found
