"""A catalog name or a file's path, as the command line and the notebooks take either."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd

from tabdistill_lib.api.loading import Loaded, for_distilling, for_scoring
from tabdistill_lib.datasets import dataset_names, load_dataset
from tabdistill_lib.errors import TabdistillError, unknown_name
from tabdistill_lib.evaluation.splits import Split, make_split
from tabdistill_lib.files import Scan, TableFile, scan, write_rows
from tabdistill_lib.methods.base import Distiller
from tabdistill_lib.methods.registry import Method, make_method
from tabdistill_lib.tables.frames import find_column


@dataclass(frozen=True, eq=False)
class Input:
    title: str
    table: Any  # a file that is yet to be read, a part of one, or a dataset's training rows
    target: Hashable
    test: pd.DataFrame | None = None
    task: str | None = None
    kinds: dict[Any, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    columns: list[Hashable] = field(default_factory=list)
    people: pd.Series | None = None  # whose each row is, where a dataset's columns do not say

    @property
    def file(self) -> TableFile | None:
        return self.table.file if isinstance(self.table, Loaded) else None

    @property
    def frame(self) -> pd.DataFrame:
        """The rows that are in memory, once `loaded`."""
        return self.table.table if isinstance(self.table, Loaded) else self.table

    def loaded(
        self,
        method: Distiller | None = None,
        weights: Hashable = None,
        seed: int = 0,
        scheduler: str | None = None,
    ) -> "Input":
        """With a file read as far as `method` needs it, or else as far as scoring does."""
        if not isinstance(self.table, Scan):
            return self
        if method is None:
            return replace(
                self, table=for_scoring(self.table, self.target, weights, seed, None, scheduler)
            )
        return replace(self, table=for_distilling(self.table, self.target, method, None, scheduler))

    def reusing(self, other: "Input") -> "Input":
        """`other`, if that has read the whole file already. A pool for distilling is no sample."""
        return other if isinstance(other.table, Loaded) and other.table.n_given is None else self

    def split(self, seed: int = 0) -> Split:
        """Training, validation and test rows."""
        settings = self.loaded().for_scoring()
        table = settings.pop("table")
        return make_split(
            table.table if isinstance(table, Loaded) else table, **settings, seed=seed
        )

    def for_distilling(self, **given: Any) -> dict[str, Any]:
        """What `distill` should be told of this table, with what the user has `given` on top."""
        own = {"table": self.table, "target": self.target, "task": self.task}
        given = {name: value for name, value in given.items() if value is not None}
        return own | given | {"kinds": self.kinds | given.get("kinds", {})}

    def for_scoring(self, **given: Any) -> dict[str, Any]:
        """The same for `compare` and `smallest`. A dataset keeps its own test rows if it can."""
        settings: dict[str, Any] = {"test": self.test} | self.for_distilling(**given)
        is_split_anew = self.people is not None or {"group", "time"} & settings.keys()
        if is_split_anew and self.test is not None and settings["test"] is self.test:
            # Its own test rows are of the same people, groups and times as its training rows.
            settings |= {"table": pd.concat([self.table, self.test]).sort_index(), "test": None}
            if self.people is not None:
                settings["table"] = settings["table"].join(self.people)
                settings["drop"] = [*settings.get("drop", []), self.people.name]
        return settings

    def named(self, typed: Iterable[str]) -> list[str]:
        """The columns that were typed, each alone or several with commas between."""
        return [
            name.strip()
            for each in typed
            for name in ([each] if each in self.columns else each.split(","))
        ]

    def write(self, small: pd.DataFrame, method: Method, output: str | Path) -> list[str]:
        """Write what `method` made of the table, and return what there is to say of that.

        A file's own rows go out as they came in.
        """
        if self.file is None:
            return write_rows(small, output)
        if (made_by := make_method(method)).real_rows:
            positions = self.file.table.index.get_indexer(small.index)
            weights = None if made_by.weights is None else small[made_by.weights]
            return self.file.write_rows(positions, output, list(small.columns), weights)
        return self.file.write(small, output)


def open_input(name: str | Path, target: Hashable | None = None, **read_options: Any) -> Input:
    """The file at `name` if there is one, or else the dataset of that name."""
    path = Path(str(name)).expanduser()
    if not path.is_file() and str(name) in dataset_names():
        return _dataset_input(str(name), target)
    is_plain_word = (
        not path.suffix and len(path.parts) == 1 and str(name).replace("_", "").isalnum()
    )
    if is_plain_word and not path.exists():
        raise unknown_name("file or dataset", str(name), dataset_names())
    found = scan(name, **read_options)
    columns: list[Hashable] = list(found.columns)
    if target is None or target == "":
        listed = ", ".join(map(repr, columns[-10:]))
        raise TabdistillError(f"Name the target column (--target). The last columns are {listed}.")
    chosen = _column(pd.DataFrame(columns=columns), target)
    return Input(Path(found.files.name).name, found, chosen, columns=columns)


def _dataset_input(name: str, target: Hashable | None) -> Input:
    dataset = load_dataset(name)
    chosen = dataset.target if target is None or target == "" else _column(dataset.train, target)
    credit = ", ".join(filter(None, [dataset.credit, dataset.licence]))
    return Input(
        dataset.title,
        dataset.train,
        chosen,
        test=dataset.test,
        task=dataset.task if chosen == dataset.target else None,
        kinds={column: kind for column, kind in dataset.kinds.items() if column != chosen},
        notes=list(filter(None, [credit and f"Data: {credit}", dataset.caveat])),
        columns=list(dataset.train.columns),
        people=dataset.people,
    )


def _column(table: pd.DataFrame, typed: Hashable) -> Hashable:
    """A name typed as a parameter loses its type: 5 may mean "5", and the reverse."""
    alike = [name for name in table.columns if str(name) == str(typed).strip()]
    return table.columns[find_column(table, alike[0] if alike else typed)]
