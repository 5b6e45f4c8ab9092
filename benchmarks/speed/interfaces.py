"""The default method through each way of calling it, from a CSV file to a CSV file."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.reporting import FOLDER, report
from benchmarks.speed.measuring import mixed_table, timed

_COMMANDS = {
    "The command line": "tabdistill distill in.csv --target y --ratio 0.05 -o out.csv",
    "`--max-loss 0.05`": "tabdistill distill in.csv --target y --max-loss 0.05 -o out.csv",
    "The notebook": "papermill distill.ipynb run.ipynb -p dataset in.csv -p target y",
}


def interfaces() -> None:
    """Python's start and imports are included. The notebook also scores its table."""
    for name, command in _COMMANDS.items():
        program, *arguments = command.split()
        for n_rows in (2_000, 50_000):
            with TemporaryDirectory() as folder:
                mixed_table(n_rows).to_csv(Path(folder, "in.csv"), index=False)
                shutil.copy(FOLDER.parent / "notebooks" / "distill.ipynb", folder)
                seconds, _ = timed(
                    subprocess.run,
                    [Path(sys.executable).with_name(program), *arguments],
                    cwd=folder,
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    check=True,
                )
            report(f"{name}, {n_rows:,} mixed rows", seconds, "s")
