# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Why work in a latent space?
#
# *This chapter follows section 2 and Table 1 of the [Condensation
# paper](../references.md#the-condensation-paper).*
#
# Methods for images make up a few pictures by nudging their pixels, step by step, in whichever
# direction helps most. A table resists that, because a category such as "married" cannot be nudged
# a little. How can those methods work on a table?
#
# The paper tries two answers. In the *real space*, it keeps the categories fixed and nudges only
# the numbers. In the [latent space](../docs/glossary.md#latent-space), an
# [autoencoder](../docs/glossary.md#autoencoder) first turns every column into continuous values, so
# that all of them can move. The paper finds that the latent space scores 13.3 points higher with 5%
# of the rows, and 25.6 points higher with 10%.
#
# ## How the paper's chapters score a table
#
# The score is the [AUROC](../docs/glossary.md#auroc) of an [MLP](../docs/glossary.md#mlp) with two
# layers of 100 units, in [points](../docs/glossary.md#point). We give the MLP
# [standardised](../docs/glossary.md#standardised) columns, and [that matters](protocol.ipynb). It
# trains for a fixed time and can overfit the [full table](../docs/glossary.md#full-table), so a
# small table sometimes scores higher.
#
# Each class keeps the same share of its rows, and at least one row. We run the paper's own
# datasets, and add some of the Comparison paper's for more evidence.
#
# ## On one dataset
#
# Compare the two rows of `distribution-matching`, which is the simplest of [the paper's three
# methods](matching.ipynb). The plain one works in the latent space.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

import pandas as pd
from IPython.display import display

from tabdistill_lib.papers.analysis.lineups import MATCHING
from tabdistill_lib.papers.analysis.paper_b import PARTS, aurocs, beside_published
from tabdistill_lib.papers.analysis.samples import Mean
from tabdistill_lib.papers.chapters.cards import verdicts
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import live_table, sortable
from tabdistill_lib.papers.chapters.wording import standing
from tabdistill_lib.papers.figures.common import plot_bars
from tabdistill_lib.study.profile import Variant
from tabdistill_lib.study.views import by_dataset, mean_of, pick

live = Live(dataset, target, ratio)
real = Variant(method="distribution-matching", variant="real space", options={"space": "real"})
run = live.run(MATCHING, ["mlp", "xgboost"], variants=[real], grid="none")
display(live.note())
say(f"The score is {live.ranking_metric}, in points.")
live_table(pick(aurocs(run, LIVE), method=["full", "random", "distribution-matching"]))

# %% [markdown]
# ## Across datasets
#
# Each bar is the score in the latent space minus the score in the real space. A bar to the right of
# zero supports the paper. [Matching can start](matching.ipynb) from real rows or from shuffled
# columns, and we show both starts.

# %%
record = open_results(results)
lines = pick(aurocs(record, PARTS), ratio=[0.05, 0.1], method="distribution-matching")
pairs = {
    "from real rows": (" (real start)", " (real space, real start)"),
    "from shuffled columns": ("", " (real space)"),
}


def gains_with(learner: str, start: str) -> pd.DataFrame:
    values = by_dataset(pick(lines, learner=learner), "value")
    latent, raw = (mean_of(values, [MATCHING[0] + variant]) for variant in pairs[start])
    return pd.DataFrame({learner: latent - raw}).dropna()


gains = {
    f"Started {start}": gains_with("mlp", start).join(gains_with("xgboost", start))
    for start in pairs
}
basis(record, pick(lines, dataset=[name for own in gains.values() for name in own.index]))

# %% mystnb={"image": {"alt": "What distribution matching gains by working in the latent space, for the MLP and XGBoost."}, "figure": {"caption": "The gain from the latent space at 5% and 10%, for two learners, with 95% intervals."}}
plot_bars(gains, "Gain from the latent space, in points of AUROC")

# %% [markdown]
# The table sets our scores beside the paper's Table 1. That table names no dataset, but its latent
# scores equal Adult's in the paper's other tables, so we place it there. "Ours, unscaled" is our
# MLP on columns in their own units.

# %%
labels = ["distribution-matching", "distribution-matching (real space)"]
sortable(pick(beside_published(record, labels, ["mlp"]), kept=["5%", "10%"]), "spaces")

# %% [markdown]
# ## Verdicts

# %%
verdicts(record, "spaces")

# %% [markdown]
# ## What we learnt

# %%
stands = [
    f"{start}, {standing('the latent space', Mean(own['mlp']).interval(), 'the real space')}."
    for start, own in gains.items()
]
largest = max(Mean(own["mlp"]).interval().high for own in gains.values())
say(
    " ".join(stands),
    f"Our intervals allow a gain of {largest:.1f} points at most, where the paper reports 13.3 and "
    "25.6."
    if pd.notna(largest)
    else "",
)

# %% [markdown]
# Why show two starts? In the real space the categories never move. Rows that start as real ones
# already have real combinations of categories, so there is little for an autoencoder to add. Rows
# that start from shuffled columns have jumbled categories, which only the latent space can mend. So
# that start gives the paper's claim its best chance.
