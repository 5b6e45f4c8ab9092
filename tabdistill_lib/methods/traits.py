"""What a method declares of itself."""

from dataclasses import dataclass
from typing import Literal

Space = Literal["real", "latent"]


@dataclass(frozen=True, kw_only=True)
class Traits:
    """The method list, the studies and the contract checks all follow from these.

    - `name`, `about`: what it is called, and one line on what it does.
    - `reads_labels`: whether the target has any say in the features that it returns.
    - `version`: to be raised when its output changes. Without one, any change to its code makes a
      study run it again.
    - `deterministic`: whether every seed gives the same rows.
    - `spaces`: where it can work, the default first.
    - `keeps`: what it needs of the table once it is fitted. With "model", a method that makes rows
      up finds no rows in `self.problem_` when it samples.
    - `weights`: whether it can say how many rows each of its rows stands for. If a selector's
      result has no weights, each row stands for the rows that are nearest to it.
    - `exact`: whether it is defined on all rows. If not, a large table is first cut to a pool.
    - `avoids_copies`: whether made-up rows that equal real ones are changed.
    - `magnifies_rounding`: whether another processor's last digit can give another table.
    - `extra`: the optional dependencies that it needs.
    """

    name: str
    about: str = ""
    reads_labels: bool = True
    version: int | None = None
    deterministic: bool = False
    spaces: tuple[Space, ...] = ("real", "latent")
    keeps: Literal["rows", "model"] = "rows"
    weights: bool = False
    exact: bool = True
    avoids_copies: bool = False
    magnifies_rounding: bool = False
    extra: str | None = None
