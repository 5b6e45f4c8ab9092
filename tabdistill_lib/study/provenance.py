"""Which code, libraries and machine computed a cell."""

import json
import platform
import shutil
import subprocess
import sys
from functools import cache
from importlib.metadata import packages_distributions, version
from pathlib import Path

from tabdistill_lib.study.fingerprints import PACKAGE

_LIBRARIES = ("numpy", "pandas", "scipy", "sklearn", "xgboost", "torch", "sdv", "transformers")


@cache
def commit() -> str:
    """The clone's commit, marked if the package differs from it. Empty outside a clone."""
    if not (PACKAGE.parent / ".git").exists() or not shutil.which("git"):
        return ""

    def git(*arguments: str) -> str:
        ran = subprocess.run(["git", *arguments], cwd=PACKAGE, capture_output=True, text=True)
        return ran.stdout.strip()

    return git("rev-parse", "HEAD") + ("+changes" if git("status", "--porcelain", ".") else "")


@cache
def versions() -> str:
    installed = packages_distributions()
    names = ["tabdistill", *(installed[each][0] for each in _LIBRARIES if each in installed)]
    return json.dumps({"python": platform.python_version()} | {n: version(n) for n in names})


def hardware() -> str:
    torch = sys.modules.get("torch")
    used_gpu = torch is not None and torch.cuda.is_initialized()
    return _processor() + (f", {torch.cuda.get_device_name()}" if torch and used_gpu else "")


@cache
def _processor() -> str:
    # On Linux, platform.processor() gives only the architecture.
    facts = Path("/proc/cpuinfo")
    lines = facts.read_text().splitlines() if facts.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return (
        f"{names[0] if names else platform.processor()}, {platform.system()} {platform.machine()}"
    )
