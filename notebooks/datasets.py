# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # The datasets of the study
#
# *This chapter follows section 5 of the [Comparison paper](../references.md#the-comparison-paper),
# and Table 5 of the [Condensation paper](../references.md#the-condensation-paper).*
#
# What data do the results rest on? The Comparison paper uses 17 classification datasets and 9
# regression datasets. Our copy of it lacks their list, so we take those that its code names. The
# Condensation paper uses seven classification datasets.
#
# The table describes each [dataset](../docs/glossary.md#dataset). "Rows" counts all of it.
# "Training rows" counts those that the methods see, which is far fewer where we set a
# [cap](../docs/glossary.md#cap). Click a heading to sort by it, or type in a box to filter.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

from IPython.display import display

from tabdistill_lib.api.summary import task_line
from tabdistill_lib.papers.analysis.layouts import dataset_facts
from tabdistill_lib.papers.chapters.live import Live
from tabdistill_lib.papers.chapters.notes import say, verbatim
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import sortable
from tabdistill_lib.study.views import pick, scores

record = open_results(results)
display(basis(record, pick(scores(record, ("a", "b")), method="full")))
sortable(dataset_facts(record), "datasets")

# %% [markdown]
# Each dataset has [a page of its own](explore.ipynb), with its caveats and all of its results. [The
# guide to loading them](../docs/datasets.md) says how each is split and which columns we dropped,
# and [the credits](credits.ipynb) name their authors.
#
# ## The dataset of the live examples
#
# The sections marked "Live" use the dataset below. The library gives each column a *kind*, which
# decides how it is encoded. Identifiers and free text are not used as
# [features](../docs/glossary.md#feature).

# %%
live = Live(dataset, target, ratio)
train = live.split.train
columns = train.kinds.to_frame().assign(missing=train.rows.isna().sum())
display(live.note())
say(verbatim(f"{task_line(train)}."))
sortable(columns.astype({"kind": str}).rename_axis("column").reset_index(), "columns")

# %% [markdown]
# ## What we learnt

# %%
sizes = 0.05 * pick(record.datasets, part="a").train_rows
say(
    f"In our run of the Comparison paper, 5% of a dataset is only {sizes.min():,.0f} to "
    f"{sizes.max():,.0f} rows. Keep that in mind when you read the losses: a larger dataset has "
    "more rows left at the same ratio, and usually loses less."
)
