"""What a study runs, read from a TOML file."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tabdistill_lib.datasets.entries import find_entry
from tabdistill_lib.errors import TabdistillError, unknown_name
from tabdistill_lib.evaluation.learners import GridSize, as_learner
from tabdistill_lib.evaluation.splits import FEWEST_ROWS
from tabdistill_lib.methods.registry import method_class

_SHIPPED = Path(__file__).with_name("profiles")
_SET_BY_THE_STUDY = {"ratio", "n_rows", "task", "kinds", "seed"}

Options = dict[str, Any]
RowCap = Annotated[int, Field(ge=FEWEST_ROWS)] | None


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Variant(_Strict):
    """A method with options that the results tell apart by the name `variant`."""

    method: str
    variant: str = ""
    options: Options = {}


class Part(_Strict):
    """Every combination of its lists. The full table and `random` are always among the methods."""

    name: str
    datasets: list[str] = Field(min_length=1)
    methods: list[str] = []
    variants: list[Variant] = []
    options: dict[str, Options] = {}  # by method, over the profile's
    ratios: list[Annotated[float, Field(gt=0, le=1)]] = Field(min_length=1)
    seeds: list[Annotated[int, Field(ge=0, lt=2**32)]] = Field(default=[0], min_length=1)
    learners: list[str] = []
    unscaled_learners: list[str] = []
    grid: GridSize = "paper"
    measures: list[Literal["geometry", "tailness", "privacy"]] = []
    train_rows: RowCap = None
    test_rows: RowCap = None


class Profile(_Strict):
    name: str = Field(pattern=r"^\w[\w-]*$")
    about: str = ""
    timeout_minutes: float = Field(default=60, gt=0)
    options: dict[str, Options] = {}  # by method
    parts: list[Part] = Field(min_length=1)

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


def load_profile(name: str | Path) -> Profile:
    """A shipped profile by name, or any by the path of its .toml file."""
    path = Path(name).expanduser()
    if path.suffix != ".toml":
        if name not in profile_names():
            raise unknown_name("profile", name, profile_names())
        path = _SHIPPED / f"{name}.toml"
    try:
        settings = tomllib.loads(path.read_text("utf-8-sig"))
        profile = Profile.model_validate({"name": path.stem} | settings)
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise TabdistillError(f"{path.name} is not TOML in UTF-8: {error}.") from error
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(str(at + 1 if isinstance(at, int) else at) for at in first["loc"])
        raise TabdistillError(f"In {path.name}, {place}: {first['msg']}.") from error
    _check_names(profile)
    return profile


def _check_names(profile: Profile) -> None:
    for part in profile.parts:
        for dataset in part.datasets:
            find_entry(dataset)
        for learner in part.learners + part.unscaled_learners:
            as_learner(learner)
        for method in profile.options | part.options:
            method_class(method)
        for each in profile.variants_of(part):
            known = method_class(each.method)().get_params(deep=False).keys() - _SET_BY_THE_STUDY
            if unknown := each.options.keys() - known:
                raise unknown_name(f"{each.method} option", min(unknown), sorted(known))
