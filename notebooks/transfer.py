# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Do matched rows suit other learners?
#
# *This chapter follows section 4.2 and Table 4 of the [Condensation
# paper](../references.md#the-condensation-paper).*
#
# [Matching](../docs/glossary.md#matching) shapes its rows with a neural network, so they might suit
# only neural networks. Do they also train the tree [learners](../docs/glossary.md#learner) that
# most people use on tables?
#
# The paper trains four other learners on 10% of the rows: XGBoost, a random forest, a single
# decision tree and AdaBoost, which is an older form of boosting. It finds that they lose only 1 to
# 4 points of [AUROC](../docs/glossary.md#auroc) on average. It shows no [random
# sample](../docs/glossary.md#random-sample) here, and we add one.
#
# The paper gives no settings for these learners. We use each library's defaults, except that the
# forest has 50 trees.
#
# ## On one dataset
#
# Read down each column, and compare matching with the [full table](../docs/glossary.md#full-table)
# and the random sample in the first two rows.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

from IPython.display import display

from tabdistill_lib.papers.analysis.lineups import LEARNERS_B, MATCHING, MATCHING_FROM_REAL, OURS
from tabdistill_lib.papers.analysis.paper_b import PARTS, aurocs, beside_published
from tabdistill_lib.papers.chapters.cards import verdicts
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import live_table, sortable
from tabdistill_lib.papers.chapters.wording import tally
from tabdistill_lib.papers.figures.common import plot_heat
from tabdistill_lib.study.views import by_dataset, complete, pick

live = Live(dataset, target, ratio)
run = live.run(MATCHING, LEARNERS_B, grid="none")
display(live.note())
say(f"The score is {live.ranking_metric}, in points.")
live_table(aurocs(run, LIVE))

# %% [markdown]
# ## Across datasets
#
# Each cell is a learner's score with 10% of the rows, minus its score with all of them. If the rows
# suited only networks, the column `mlp` would be paler than the others. Compare each row with
# `random` too.

# %%
record = open_results(results)
lines = complete(pick(aurocs(record, PARTS), ratio=0.1, label=["random", *MATCHING_FROM_REAL]))
losses = by_dataset(lines, "loss", ["label", "learner"]).dropna()
basis(record, pick(lines, dataset=list(losses.index)))

# %% mystnb={"image": {"alt": "The mean change in AUROC for each method and learner."}, "figure": {"caption": "The change in AUROC from the full table to 10% of it, in points. Orange is a loss."}}
plot_heat(-losses.mean().unstack(sort=False), "Points of AUROC", reach=8, layout=".1f")

# %% [markdown]
# The table sets our scores beside the paper's Table 4.

# %%
table = beside_published(record, ["full", *MATCHING, *OURS], LEARNERS_B)
sortable(pick(table, kept=["10%", "100%"]).drop(columns="ours, unscaled"), "learners")

# %% [markdown]
# ## Verdict

# %%
verdicts(record, "transfer")

# %% [markdown]
# ## What we learnt

# %%
leads = by_dataset(pick(lines, label=MATCHING_FROM_REAL), "lead", "learner")
say(
    "A small loss matters only if a random sample would lose more. So we trained each learner on "
    "a matched 10% of the rows, and again on a random 10%. "
    + tally(leads, "learners", "the same learner on random rows")
)
