# ---
# jupyter:
#   jupytext:
#     formats: ipynb,py:percent
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Distil your own table
#
# This notebook shrinks one table, writes the result to a file, and shows what a model loses by it.
# Set the parameters below and run every cell, or pass them to papermill:
#
# ```sh
# papermill notebooks/distill.ipynb run.ipynb -p dataset my.csv -p target churn -p ratio 0.05
# ```

# %% tags=["parameters"]
dataset = "adult"  # a name from `tabdistill datasets`, or a file's path
target = None  # the column to predict; a named dataset knows its own
ratio = 0.05  # the share of rows to keep
method = "guided"  # a name from `tabdistill methods`, or module:Class
drop = []  # columns that are neither used nor written
weights = None  # a column's name, to say how many rows each row stands for
seed = 0
output = None  # a .csv, .tsv, .parquet or .xlsx; left out, a new file such as distilled.csv

# %%
import sys
from contextlib import redirect_stderr

from tabdistill_lib import compare, distill, make_method
from tabdistill_lib.api.inputs import open_input
from tabdistill_lib.files import check_output, free_name
from tabdistill_lib.report.projection import plot_projection
from tabdistill_lib.report.tables import Shown, plain_scores
from tabdistill_lib.tables.labelled import LabelledTable

output = output or free_name("distilled.csv")
check_output(output, [str(dataset)])
opened = open_input(dataset, target)
distiller = make_method(method, ratio=ratio, weights=weights, seed=seed)
source = opened.loaded(distiller)
print(source.title, *source.notes, sep="\n")

# %% [markdown]
# ## The small table
#
# The library chooses these rows for training. Do not use them to estimate statistics, or as a test
# set. The summary says how each column was read, so check it before you use the table.

# %%
drop = source.named([drop] if isinstance(drop, str) else drop)
with redirect_stderr(sys.stdout):
    small = distill(**source.for_distilling(drop=drop), method=distiller)
print(*source.write(small, distiller, output), f"Wrote {output}", sep="\n")
Shown(small.head())

# %% [markdown]
# ## What it loses
#
# The table above was drawn from every row, so it leaves none to judge it on. These scores come from
# running the same method again without the validation and test rows. Compare each method's row with
# the full table's, and with that of a random sample of the same size.

# %%
comparison = compare(
    **opened.reusing(source).for_scoring(drop=drop, weights=weights, seed=seed),
    methods=[method],
    ratios=[ratio],
    learners=["xgboost", "linear"],
    repeats=1,
    privacy=False,
)
advice = comparison.recommendation
print(comparison.setting.split, advice.headline, *advice.details, sep="\n")
Shown(plain_scores(comparison))

# %% [markdown]
# ## What it keeps
#
# The figure flattens the table onto its two widest directions. Each small table is in colour, and
# the full table is in grey. Rows that were chosen for training need not look like a random sample.

# %% mystnb={"image": {"alt": "The distilled rows and a random sample, each over the full table on its first two principal components."}}
table = LabelledTable(source.frame, source.target, kinds=source.kinds, drop=drop, weights=weights)
sample = make_method("random", seed=seed).fit_labelled(table).sample(min(len(small), len(table)))
kept = {
    name: table.matrix_of(rows[table.rows.columns])
    for name, rows in [(method, small), ("random", sample)]
}
plot_projection(table.matrix_of(table.rows), kept)
