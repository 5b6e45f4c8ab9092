"""What a study runs, read from a TOML file."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from tabdistill_lib.datasets.entries import dataset_names
from tabdistill_lib.errors import TabdistillError, unknown_name
from tabdistill_lib.evaluation.splits import FEWEST_ROWS
from tabdistill_lib.learners.catalog import GridSize, as_learner
from tabdistill_lib.methods.base import Distiller
from tabdistill_lib.methods.registry import describe, make_method, method_class
from tabdistill_lib.tables.target import Task

_SHIPPED = Path(__file__).with_name("profiles")
_OF_ANY_METHOD = {"weights", "space", "autoencoder", "device"}

Options = dict[str, Any]
RowCap = Annotated[int, Field(ge=FEWEST_ROWS)] | None


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Variant(_Strict):
    """A method with options that the results tell apart by the name `variant`."""

    method: str
    variant: str = ""
    options: Options = {}

    @model_validator(mode="before")
    @classmethod
    def _by_name(cls, given: Any) -> Any:
        """An estimator is stored as its class's name and its options."""
        if isinstance(given, dict) and isinstance(given.get("method"), Distiller | type):
            name, options = describe(make_method(given["method"]))
            return given | {"method": name, "options": options | given.get("options", {})}
        return given


class OwnDataset(_Strict):
    """A file, with what `compare` would be told of it. Paths are relative to the profile."""

    path: str | Path
    target: str
    test: str | Path | None = None
    task: Task | None = None
    kinds: dict[str, str] = {}
    drop: list[str] = []
    weights: str | None = None
    group: str | None = None
    time: str | None = None
    read: Options = {}  # those of `read_table`


class Noise(_Strict):
    """Standard normal columns and a random class, for timing a method on a table's shape."""

    training_rows: int = Field(ge=FEWEST_ROWS)
    columns: int = Field(ge=1)


class Part(_Strict):
    """Every combination of its lists. The full table and `random` are always among the methods."""

    name: str
    datasets: list[str] = Field(min_length=1)
    methods: list[str] = []
    variants: list[Variant] = []
    options: dict[str, Options] = {}  # by method, over the profile's
    ratios: list[Annotated[float, Field(gt=0, le=1)]] = Field(min_length=1)
    seeds: list[Annotated[int, Field(ge=0, lt=2**32)]] = Field(default=[0], min_length=1)
    full_once: bool = False  # the full table, which costs most, with the first seed alone
    learners: list[str] = []
    unscaled_learners: list[str] = []
    grid: GridSize = "paper"
    rare_metrics: bool = False
    measures: list[Literal["geometry", "tailness", "privacy", "halving"]] = []
    train_rows: RowCap = None
    test_rows: RowCap = None

    @model_validator(mode="before")
    @classmethod
    def _estimators_as_variants(cls, given: Any) -> Any:
        if not isinstance(given, dict) or not isinstance(methods := given.get("methods"), list):
            return given
        own = [{"method": each} for each in methods if not isinstance(each, str)]
        names = [each for each in methods if isinstance(each, str)]
        return given | {"methods": names, "variants": [*given.get("variants", []), *own]}


class Profile(_Strict):
    name: str = Field(pattern=r"^\w[\w-]*$")
    about: str = ""
    timeout_minutes: float = Field(default=60, gt=0)
    options: dict[str, Options] = {}  # by method
    datasets: dict[str, OwnDataset | Noise] = {}
    parts: list[Part] = Field(min_length=1)
    folder: Path = Path()  # where its files and its own methods' modules are

    def stored(self, results: Path) -> dict[str, Any]:
        """As the folder `results` keeps it, with no path that holds only on this computer."""
        stored = self.model_dump(mode="json", exclude={"folder"})
        methods = [each.method for part in self.parts for each in self.variants_of(part)]
        has_files = any(isinstance(each, OwnDataset) for each in self.datasets.values())
        if has_files or any(":" in method for method in methods):
            stored["folder"] = os.path.relpath(self.folder.resolve(), results.resolve())
        return stored

    def variants_of(self, part: Part) -> list[Variant]:
        """The part's methods, `random` first, each with all of its options."""
        plain = [Variant(method=name) for name in dict.fromkeys(["random", *part.methods])]
        return [
            Variant(
                method=each.method,
                variant=each.variant,
                options=self.options.get(each.method, {})
                | part.options.get(each.method, {})
                | each.options,
            )
            for each in plain + part.variants
        ]


def profile_names() -> list[str]:
    return sorted(path.stem for path in _SHIPPED.glob("*.toml"))


def load_profile(given: str | Path | Mapping[str, Any], folder: Path = Path()) -> Profile:
    """A shipped profile by name, any by the path of its .toml file, or a mapping of that shape."""
    settings, source = {"name": "mine"}, "the profile"
    try:
        if not isinstance(given, Mapping):
            path = _path_of(given)
            given = tomllib.loads(path.read_text("utf-8-sig"))
            settings, source, folder = {"name": path.stem}, path.name, path.parent
        own = (folder / given.get("folder", "")).resolve()
        profile = Profile.model_validate({**settings, **given, "folder": own})
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise TabdistillError(f"{path.name} is not TOML in UTF-8: {error}.") from error
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(str(at + 1 if isinstance(at, int) else at) for at in first["loc"])
        raise TabdistillError(f"In {source}, {place}: {first['msg']}.") from error
    _check_names(profile)
    return profile


def _path_of(name: str | Path) -> Path:
    path = Path(name).expanduser()
    if path.suffix == ".toml":
        return path
    if name not in profile_names():
        raise unknown_name("profile", name, profile_names())
    return _SHIPPED / f"{name}.toml"


def _check_names(profile: Profile) -> None:
    for part in profile.parts:
        for dataset in set(part.datasets) - {*profile.datasets, *dataset_names()}:
            raise unknown_name("dataset", dataset, [*profile.datasets, *dataset_names()])
        for learner in part.learners + part.unscaled_learners:
            as_learner(learner)
        for method in profile.options | part.options:
            method_class(method, profile.folder)
        for each in profile.variants_of(part):
            known = method_class(each.method, profile.folder)().own_options()
            if unknown := each.options.keys() - known - _OF_ANY_METHOD:
                raise unknown_name(f"{each.method} option", min(unknown), sorted(known))
