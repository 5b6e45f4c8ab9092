"""How a comparison was made."""

from dataclasses import dataclass

Call = tuple[str, str]  # a command's text before the number of rows, and after it


@dataclass(frozen=True)
class Setting:
    """In words for its report."""

    task: str
    split: str
    repeats: dict[float, int]  # by ratio
    deciding_metrics: tuple[str, ...]
    unused: list[str]
    by_group: bool
    remarks: list[str]  # on how the table was read, and what stood in for it
    calls: dict[str, Call]  # by method: what gives the user its table

    def __str__(self) -> str:
        unused = ", ".join(self.unused) or "none"
        lines = [self.task, f"Split: {self.split}", f"Columns not used: {unused}"]
        return "\n".join([*self.remarks, *lines])
