"""Print each figure beside its target, and keep those of the speed benchmark."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from tabdistill_lib import run_study
from tabdistill_lib.study import provenance
from tabdistill_lib.study.record import Record

FOLDER = Path(__file__).parent
SPEED = FOLDER / "results" / "speed.json"


def run_profile(name: str) -> Record:
    """Run whatever of a benchmark's profile is missing or outdated."""
    return run_study(FOLDER / "profiles" / f"{name}.toml", FOLDER / "results" / name)


@dataclass(frozen=True)
class Figure:
    what: str  # indented, if it is about the work before it
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def target(self) -> str:
        bounds = {"at least": self.at_least, "at most": self.at_most}
        return " and ".join(f"{side} {n:g}" for side, n in bounds.items() if n is not None)

    @property
    def is_met(self) -> bool:
        is_enough = self.at_least is None or self.value >= self.at_least
        return is_enough and (self.at_most is None or self.value <= self.at_most)


_reported: list[Figure] = []


def report(what: str, value: float, unit: str = "", **bounds: float | None) -> None:
    _reported.append(figure := Figure(what, float(value), unit, **bounds))
    line = f"{what.replace('`', ''):<78}{value:>9,.4g} {unit:<5}"
    if figure.target:
        line += f" target {figure.target}: {'met' if figure.is_met else 'MISSED'}"
    print(line.rstrip(), flush=True)


@contextmanager
def keeping(part: str) -> Iterator[None]:
    """Store what one part of the speed benchmark reports, in place of its earlier figures."""
    _reported.clear()
    yield
    if _reported:
        stored = json.loads(SPEED.read_text("utf-8")) if SPEED.exists() else {}
        stored[part] = {"run": describe_run(), "figures": list(map(asdict, _reported))}
        SPEED.write_text(json.dumps(stored, indent=1, ensure_ascii=False) + "\n", "utf-8")


def stored_speed() -> dict[str, list[Figure]]:
    parts = json.loads(SPEED.read_text("utf-8"))
    return {name: [Figure(**each) for each in part["figures"]] for name, part in parts.items()}


def describe_run() -> str:
    """The commit, the processor and the threads."""
    threads = os.environ.get("OMP_NUM_THREADS", "all")
    return f"commit {provenance.commit()}; {provenance.hardware()}; threads: {threads}"
