"""Finished cells, a file each, named by key. A file is whole or it counts as missing."""

import io
import json
from dataclasses import fields
from hashlib import sha256
from pathlib import Path

import pandas as pd

from tabdistill_lib.files import atomic_output
from tabdistill_lib.study.cells import WEIGHTS, Outcome


class Store:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._seen: dict[str, Outcome | None] = {}
        # The tables hold rows of the data, which may be private, or not for anyone to publish.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / ".gitignore").write_text("*\n")

    def knows(self, key: str) -> bool:
        """Whether the cell has a file, sound or not."""
        return (self._folder / f"{key}.cell").exists()

    def put(self, outcome: Outcome) -> None:
        if outcome.rows is not None:
            # By position, since Parquet wants names that are text and differ.
            numbered = outcome.rows.set_axis(map(str, range(outcome.rows.shape[1])), axis=1)
            self._write(f"{outcome.key}.table", numbered.to_parquet())
        kept = {f.name: getattr(outcome, f.name) for f in fields(outcome) if f.name != "rows"}
        self._write(f"{outcome.key}.cell", json.dumps(kept).encode())
        self._seen[outcome.key] = outcome

    def outcome(self, key: str) -> Outcome | None:
        if not self._seen.get(key):
            content = self._read(f"{key}.cell")
            self._seen[key] = Outcome(**json.loads(content)) if content else None
        return self._seen[key]

    def has_rows(self, key: str) -> bool:
        return bool(self._read(f"{key}.table"))

    def rows(self, key: str, columns: pd.Index) -> pd.DataFrame:
        rows = pd.read_parquet(io.BytesIO(self._read(f"{key}.table")))
        return rows.set_axis([*columns, WEIGHTS][: rows.shape[1]], axis=1)

    def _write(self, name: str, content: bytes) -> None:
        with atomic_output(self._folder / name) as draft:
            draft.write_bytes(_checksum(name, content) + b"\n" + content)

    def _read(self, name: str) -> bytes:
        path = self._folder / name
        checksum, _, content = (path.read_bytes() if path.exists() else b"").partition(b"\n")
        return content if checksum == _checksum(name, content) else b""


def _checksum(name: str, content: bytes) -> bytes:
    return sha256(name.encode() + content).hexdigest().encode()
