# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # How a small table is scored
#
# *This chapter follows section 3 and Figure 1 of the [Comparison
# paper](../references.md#the-comparison-paper).*
#
# How do we tell whether a [small table](../docs/glossary.md#small-table) is a good one? The paper
# trains a model on it, and compares that model with one that was trained on all rows. Every score
# in this book comes from the same four steps.
#
# 1. We split the dataset once, into [training, validation and test
#    rows](../docs/glossary.md#training-validation-and-test-rows).
# 2. A [method](../docs/glossary.md#method) sees only the training rows, and makes a small table
#    from them.
# 3. A [learner](../docs/glossary.md#learner) trains on that table with each of the settings in its
#    [grid](../docs/glossary.md#grid). The validation rows choose one setting.
# 4. We score the chosen model on the test rows, and compare it with the same learner trained on all
#    training rows.
#
# The paper has no validation rows. Its code reports the best score that any setting reaches on the
# test rows, which makes every score look a little better than it is. We store both scores for every
# setting, so we can [give both figures](protocol.ipynb).
#
# Our validation rows are real, and are the same at every size. Someone who holds only the small
# table would not have that help.
#
# ## The three learners
#
# Random forest
# : It averages 50 decision trees. Each tree grows on a random draw of the rows, and considers a
#   random draw of the columns at each split.
#
# XGBoost
# : It adds up 100 trees. Each new tree is fitted to what the earlier ones still get wrong, and is
#   multiplied by a *learning rate* before it is added.
#
# SVM
# : A support vector machine predicts from the similarity of two rows $x$ and $z$, which is
#   $\exp(-\gamma \lVert x - z \rVert^2)$. A larger $\gamma$ (gamma) makes it look only at nearer
#   rows. A larger penalty $C$ makes it follow the training rows more closely.
#
# The table lists the settings that each learner tries, in every combination. They come from the
# paper's code. That code does not run as it was published, so the paper's own runs may have
# differed.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05

# %%

import pandas as pd
from IPython.display import display

from tabdistill_lib.learners.catalog import LEARNERS
from tabdistill_lib.papers.analysis.beyond import tuning_gain
from tabdistill_lib.papers.analysis.lineups import LEARNERS_A
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.sheets import short
from tabdistill_lib.report.tables import Shown

grids = [
    (name, setting, ", ".join(f"{v:.3g}" if isinstance(v, float) else str(v) for v in values))
    for name in LEARNERS_A
    for setting, values in LEARNERS[name].grids["paper"].items()
]
Shown(pd.DataFrame(grids, columns=["learner", "setting", "values"]), index=False)

# %% [markdown]
# ## The four steps on one dataset
#
# Each learner now runs through its whole grid, once on the full table and once on a random sample.
# Compare the two columns. The first is the honest score, and the second is what the paper's way of
# choosing would report.

# %%
live = Live(dataset, target, ratio)
run = live.run([], LEARNERS_A, grid="paper")
lines = tuning_gain(run, LIVE).set_index(["learner", "label"]).sort_index()
table = pd.DataFrame(
    {"chosen on validation rows": lines.value, "best on test rows": lines.value + lines.gain}
)
display(live.note())
say(f"The score is {live.metric} on the test rows, in points.")
short(table)

# %% [markdown]
# ## What we learnt

# %%
say(
    f"On this dataset, choosing on the test rows would have added up to {lines.gain.max():.1f} "
    "points. That second column can never be lower than the first, so it is no fair estimate. The "
    "rest of the book uses the first, unless it says otherwise."
)
