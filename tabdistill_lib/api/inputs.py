"""A catalog name or a file's path, as the command line and the notebooks take either."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from tabdistill_lib.datasets import dataset_names, load_dataset
from tabdistill_lib.errors import TabdistillError, unknown_name
from tabdistill_lib.evaluation.splits import Split, make_split
from tabdistill_lib.files import TableFile, open_table, write_rows
from tabdistill_lib.methods.registry import Method, make_method
from tabdistill_lib.tables.frames import find_column


@dataclass(frozen=True, eq=False)
class Input:
    title: str
    table: pd.DataFrame  # the whole file, or a dataset's training rows
    target: Hashable
    test: pd.DataFrame | None = None
    task: str | None = None
    kinds: dict[Any, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    file: TableFile | None = None
    people: pd.Series | None = None  # whose each row is, where a dataset's columns do not say

    def split(self, seed: int = 0) -> Split:
        """Training, validation and test rows."""
        return make_split(**self.for_scoring(), seed=seed)

    def for_distilling(self, **given: Any) -> dict[str, Any]:
        """What `distill` should be told of this table, with what the user has `given` on top."""
        own = {"table": self.table, "target": self.target, "task": self.task}
        given = {name: value for name, value in given.items() if value is not None}
        return own | given | {"kinds": self.kinds | given.get("kinds", {})}

    def for_scoring(self, **given: Any) -> dict[str, Any]:
        """The same for `compare` and `smallest`. A dataset keeps its own test rows if it can."""
        settings: dict[str, Any] = {"test": self.test} | self.for_distilling(**given)
        if self.people is not None and settings["test"] is self.test:
            # Its test rows are of the same people as its training rows.
            settings["table"] = pd.concat([self.table, self.test]).join(self.people)
            settings |= {"test": None, "drop": [*settings.get("drop", []), self.people.name]}
        return settings

    def named(self, typed: Iterable[str]) -> list[str]:
        """The columns that were typed, each alone or several with commas between."""
        return [
            name.strip()
            for each in typed
            for name in ([each] if each in self.table.columns else each.split(","))
        ]

    def write(self, small: pd.DataFrame, method: Method, output: str | Path) -> list[str]:
        """Write what `method` made of the table, and return what there is to say of that.

        A file's own rows go out as they came in.
        """
        if self.file is None:
            return write_rows(small, output)
        if (made_by := make_method(method)).real_rows:
            positions = self.table.index.get_indexer(small.index)
            weights = None if made_by.weights is None else small[made_by.weights]
            return self.file.write_rows(positions, output, list(small.columns), weights)
        return self.file.write(small, output)


def open_input(name: str | Path, target: Hashable | None = None, **read_options: Any) -> Input:
    """The file at `name` if there is one, or else the dataset of that name."""
    path = Path(str(name)).expanduser()
    if not path.is_file() and str(name) in dataset_names():
        return _dataset_input(str(name), target)
    if not path.exists() and not path.suffix and len(path.parts) == 1:
        raise unknown_name("file or dataset", str(name), dataset_names())
    file = open_table(path, **read_options)
    if target is None or target == "":
        listed = ", ".join(map(repr, file.table.columns[-10:]))
        raise TabdistillError(f"Name the target column (--target). The last columns are {listed}.")
    return Input(path.name, file.table, _column(file.table, target), notes=file.notes, file=file)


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
        people=dataset.people,
    )


def _column(table: pd.DataFrame, typed: Hashable) -> Hashable:
    """A name typed as a parameter loses its type: 5 may mean "5", and the reverse."""
    alike = [name for name in table.columns if str(name) == str(typed).strip()]
    return table.columns[find_column(table, alike[0] if alike else typed)]
