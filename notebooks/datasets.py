# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # The datasets
#
# *Paper A, section 5 and Tables 1 and 2. Paper B, Table 5.* Our copy of paper A lacks its list of
# tables, so we take those that its code names. [](../docs/datasets.md) says where each comes from,
# how it is split and which leaking columns are dropped. [](credits.ipynb) names their authors.
#
# ## The tables of the study
#
# "Rows" counts the whole table, and "training" the rows that methods see. "Rarest" is the smallest
# class's share, in percent.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of results/

# %%
from IPython.display import display

from tabdistill_lib.api.summary import task_line
from tabdistill_lib.papers.analysis.layouts import dataset_facts
from tabdistill_lib.papers.chapters.live import Live
from tabdistill_lib.papers.chapters.notes import Sentences
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import sortable

record = open_results(results)
display(basis(record, "a", "b"))
sortable(dataset_facts(record))

# %% [markdown]
# ## This build's table

# %%
live = Live(dataset, target, ratio)
train = live.split.train
columns = train.kinds.to_frame().assign(missing=train.rows.isna().sum())
display(live.note(), Sentences([task_line(train)]))
sortable(columns.astype({"kind": str}).rename_axis("column").reset_index())
