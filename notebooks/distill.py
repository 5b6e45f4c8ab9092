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
# Set the parameters below and run every cell, or pass them to papermill:
#
# ```sh
# papermill notebooks/distill.ipynb run.ipynb -p dataset my.csv -p target churn -p ratio 0.05
# ```

# %% tags=["parameters"]
dataset = "adult"  # a name from `tabdistill datasets`, or a file's path
target = None  # the column to predict; a named dataset knows its own
ratio = 0.05  # the share of rows to keep
method = "guided"  # a name from `tabdistill methods`
seed = 0
output = "distilled.csv"  # .csv, .tsv, .parquet or .xlsx

# %%
import sys
from contextlib import redirect_stderr

from tabdistill_lib import compare, distill
from tabdistill_lib.api.inputs import open_input
from tabdistill_lib.files import check_output
from tabdistill_lib.report.projection import plot_projection
from tabdistill_lib.report.tables import Shown, plain_scores
from tabdistill_lib.tables.labelled import LabelledTable

check_output(output, [str(dataset)])
source = open_input(dataset, target)
print(source.title, *source.notes, sep="\n")

# %% [markdown]
# ## The small table
#
# Its rows are for training. They are no sample for estimating statistics, and no test set.

# %%
given = {"table": source.table, "target": source.target, "seed": seed, **source.settings}
with redirect_stderr(sys.stdout):
    small = distill(**given, ratio=ratio, method=method)
source.write(small, method, output)
print(f"Wrote {output}")
Shown(small.head())

# %% [markdown]
# ## What it loses
#
# The table above was drawn from every row, so it leaves none to judge it on. These scores come from
# running the same method again without the validation and test rows.

# %%
comparison = compare(
    **given,
    test=source.test,
    methods=[method],
    ratios=[ratio],
    learners=["xgboost", "linear"],
    repeats=1,
    privacy=False,
)
print(comparison.setting.split, comparison.recommendation, sep="\n")
Shown(plain_scores(comparison))

# %% [markdown]
# ## What it keeps
#
# Each small table in colour, over the full table in grey.

# %% mystnb={"image": {"alt": "The distilled rows and a random sample, each over the full table on its first two principal components."}}
table = LabelledTable(source.table, source.target, **source.settings)
sample = distill(**given, ratio=ratio, method="random", verbose=False)
kept = {method: table.matrix_of(small), "random": table.matrix_of(sample)}
plot_projection(table.matrix_of(table.rows), kept)
