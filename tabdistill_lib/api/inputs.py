"""A catalog name or a file's path, as the command line and the notebooks take either."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from tabdistill_lib.datasets import dataset_names, load_dataset
from tabdistill_lib.errors import TabdistillError, unknown_name
from tabdistill_lib.evaluation.splits import Split, make_split
from tabdistill_lib.files import TableFile, open_table, read_table, write_table
from tabdistill_lib.methods.registry import method_class
from tabdistill_lib.tables.target import find_column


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

    def split(self, seed: int = 0) -> Split:
        """Training, validation and test rows. A dataset keeps its own test rows."""
        return make_split(self.table, self.target, test=self.test, seed=seed, **self.settings)

    @property
    def settings(self) -> dict[str, Any]:
        """What `distill` and `compare` should be told of this table."""
        return {"task": self.task, "kinds": self.kinds}

    def write(self, small: pd.DataFrame, method: str, output: str | Path) -> None:
        """Write what `method` made of the table. A file's own rows go out as they came in."""
        if self.file is None:
            write_table(small, output)
        elif method_class(method).real_rows:
            self.file.write_rows(self.table.index.get_indexer(small.index), output)
        else:
            self.file.write(small, output)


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


def test_rows(source: Input, path: str | None, **read_options: Any) -> pd.DataFrame | None:
    """The file at `path`, read as the source was, or else the source's own test rows."""
    return read_table(path, **read_options) if path else source.test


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
    )


def _column(table: pd.DataFrame, typed: Hashable) -> Hashable:
    """A name typed as a parameter loses its type: 5 may mean "5", and the reverse."""
    alike = [name for name in table.columns if str(name) == str(typed).strip()]
    return table.columns[find_column(table, alike[0] if alike else typed)]
