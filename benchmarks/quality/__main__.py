"""`python -m benchmarks.quality`: run what its profile still lacks, and print the figures."""

from benchmarks.quality.summary import print_summary
from benchmarks.quality.tables import prepare
from benchmarks.reporting import FOLDER, run_profile
from tabdistill_lib.study.profile import load_profile

if __name__ == "__main__":
    prepare(load_profile(FOLDER / "profiles" / "quality.toml"))
    print_summary(run_profile("quality"))
