"""The reader beside pandas."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.reporting import report
from benchmarks.speed.measuring import best_of, mixed_table
from tabdistill_lib import read_table


def reading() -> None:
    with TemporaryDirectory() as folder:
        text, book = Path(folder, "table.csv"), Path(folder, "table.xlsx")
        mixed_table(500_000).to_csv(text, index=False)
        ours, theirs = best_of(3, partial(read_table, text), partial(pd.read_csv, text))
        report("`read_table`, 500,000 mixed rows of CSV", ours, "s")
        report("  time, relative to pandas", ours / theirs, "times", at_most=1.5)
        mixed_table(20_000).to_excel(book, index=False)
        peer = partial(pd.read_excel, book, engine="openpyxl")
        ours, theirs = best_of(2, partial(read_table, book), peer)
        report("`read_table`, 20,000 mixed rows of xlsx", ours, "s")
        report("  speed, relative to openpyxl", theirs / ours, "times", at_least=5)
