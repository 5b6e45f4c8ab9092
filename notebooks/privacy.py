# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # What does a small table give away?
#
# *This chapter follows section 4 and Figure 1 of the [Condensation
# paper](../references.md#the-condensation-paper).*
#
# A method that chooses real rows passes those rows on, with all that they say about people. Made-up
# rows seem safer, but they can lie very near to real ones. How near do the rows of
# [matching](../docs/glossary.md#matching) lie?
#
# The paper finds that matching is about as private as the
# [generators](../docs/glossary.md#generator). Its measure is the *distance to the closest record*,
# or [DCR](../docs/glossary.md#dcr), which is 65 to 67 for matching and 62 to 69 for the generators.
#
# ## The measure
#
# Take the training rows, and an equal number of real rows that the method never saw, which are
# called the *holdout*. For each row of the [small table](../docs/glossary.md#small-table), find the
# nearest row in each set. The DCR is the percentage of rows whose nearest neighbour is a training
# row.
#
# Rows that give nothing away are as likely to lie near either set, so they score 50. Copies would
# score 100, but we must first cut the training rows down to the holdout's size, which removes some
# of the originals. So read each DCR between 50 and the DCR of `random`, whose rows are all copies.
#
# We add two more measures. *Copies* is the percentage of rows that equal a training row.
# [Membership](../docs/glossary.md#membership) is how often an attacker can tell which rows were
# used. Beside it we give the membership "of fresh rows", which give nothing away, and "of copies",
# which give everything away. None of these measures is a guarantee of privacy.
#
# ## On one dataset
#
# Look for methods whose DCR and membership are near 50, and whose [loss](../docs/glossary.md#loss)
# is still small.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

import pandas as pd
from IPython.display import display

from tabdistill_lib.papers.analysis.layouts import privacy_table
from tabdistill_lib.papers.analysis.lineups import DIFFUSION, MATCHING, MATCHING_FROM_REAL
from tabdistill_lib.papers.analysis.paper_b import PARTS, costs
from tabdistill_lib.papers.chapters.cards import verdicts
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import short, sortable
from tabdistill_lib.papers.chapters.wording import in_words, listed
from tabdistill_lib.papers.figures.common import plot_trade
from tabdistill_lib.study.views import by_dataset, complete, mean_of, pick

live = Live(dataset, target, ratio)
run = live.run(
    [*MATCHING, *DIFFUSION, "guided-synthetic"], ["mlp"], grid="none", measures=["privacy"]
)
display(live.note())
say(f"The measures of privacy are in percent. The score is the MLP's {live.ranking_metric}.")
short(privacy_table(run, costs(run, LIVE)).set_index("method").drop(columns="dataset"))

# %% [markdown]
# ## Across datasets
#
# The best place in this figure is the lower left, with a DCR of 50 and no loss. Each matching
# method appears twice: [started from real rows](matching.ipynb), with a hollow marker, and started
# from shuffled columns.

# %%
record = open_results(results)
every = pick(costs(record, PARTS), ratio=0.1)
shown = ["random", *MATCHING, *MATCHING_FROM_REAL, *DIFFUSION, "guided-synthetic"]
lines = complete(pick(every, label=shown), "dcr")
basis(record, lines)

# %% mystnb={"image": {"alt": "Each method's loss of AUROC against its DCR."}, "figure": {"caption": "Loss against DCR at 10% of the rows, with 95% intervals. We developed guided-synthetic on most of these datasets."}}
dcr = by_dataset(lines, "dcr")
plot_trade(dcr, by_dataset(lines, "loss"), ("DCR, in %", "The MLP's loss of AUROC, in points"))

# %% [markdown]
# The table has every dataset. A DCR over few rows is noisy: over 100 rows, its standard error is 5
# points. Where a dataset repeats its own rows, even fresh rows are copies now and then.

# %%
sortable(privacy_table(record, every), "privacy")

# %% [markdown]
# ## Verdict

# %%
verdicts(record, "privacy")

# %% [markdown]
# ## What we learnt

# %%
families = {
    "matching that started from real rows": MATCHING_FROM_REAL,
    "matching that started from shuffled columns": MATCHING,
    "the diffusion generators": DIFFUSION,
    "plain copies": ["random"],
}
means = pd.Series({name: mean_of(dcr, own).mean() for name, own in families.items()}).dropna()
say(
    f"On the {in_words(len(dcr))} datasets of the figure, the mean DCR was {listed(f'{value:.0f} for {name}' for name, value in means.items())}. "
    "So ask where matching started before you pass its rows on."
)

# %% [markdown]
# [The guide to privacy](../docs/privacy.md) says what the library protects, and how to measure your
# own table.
