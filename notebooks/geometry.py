# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Does a small table keep the data's shape?
#
# *This chapter follows sections 6.2 and 6.6 of the [Comparison
# paper](../references.md#the-comparison-paper).*
#
# Picture a dataset as a cloud of points. Does a [small table](../docs/glossary.md#small-table) form
# a cloud in the same place, with the same width and tilt?
#
# The paper finds that `k-means` and `gaussian-copula` appear to keep that shape best, but concludes
# that the methods do not differ much. It also looks for *mode collapse*, in which a small table
# covers only a part of the cloud. It finds that about as often for
# [coresets](../docs/glossary.md#coreset) as for neural generators.
#
# ## The measure
#
# The paper fits a bell-shaped (Gaussian) cloud to each table's
# [standardised](../docs/glossary.md#standardised) columns. It then takes the Wasserstein distance
# $W_2$ between the two clouds, which is the least work that it takes to push one into the other:
#
# $$W_2^2 = \lVert m_1 - m_2 \rVert^2 + \operatorname{tr}\left(S_1 + S_2 - 2 (S_1^{1/2} S_2 S_1^{1/2})^{1/2}\right)$$
#
# Here $m_1$ and $m_2$ are the two tables' means, $S_1$ and $S_2$ are their covariance matrices, and
# $\operatorname{tr}$ sums a matrix's diagonal. The first term measures a shift, and the second a
# change of shape.
#
# To make datasets comparable, we divide each distance by that of a random half of the dataset.
# Fewer rows lie farther off by chance alone, so compare each method with `random` at the same size.
#
# ## On one dataset
#
# A shorter bar means a shape that is nearer to the full table's.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

import numpy as np

from tabdistill_lib.papers.analysis.lineups import STUDY_A
from tabdistill_lib.papers.analysis.paper_a import distances
from tabdistill_lib.papers.chapters.cards import verdicts
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import sortable
from tabdistill_lib.papers.chapters.wording import tally
from tabdistill_lib.papers.figures.common import plot_bars
from tabdistill_lib.report.figures import percent
from tabdistill_lib.study.views import by_dataset, complete, pick, titled

live = Live(dataset, target, ratio)
run = live.run(STUDY_A, [], measures=["geometry"])
live.note()

# %% mystnb={"image": {"alt": "Each method's Wasserstein distance as a multiple of a random half's."}, "figure": {"caption": "The distance of each small table from the full table."}}
label = "Distance, as a multiple of a random half's (lower is nearer)"
plot_bars({"": by_dataset(distances(run, LIVE), "ratio_to_baseline")}, label)

# %% [markdown]
# ## Across datasets
#
# Look for methods that lie to the left of `random`. The scale is logarithmic, so equal steps are
# equal factors.

# %%
record = open_results(results)
lines = complete(distances(record), "ratio_to_baseline")
basis(record, lines)

# %% mystnb={"image": {"alt": "Each method's mean distance at 5% and at half size."}, "figure": {"caption": "Geometric means over the datasets, with 95% intervals."}}
tables = {
    f"At {percent(r)}": by_dataset(pick(lines, ratio=r), "ratio_to_baseline") for r in (0.05, 0.5)
}
plot_bars(tables, label, geometric=True)

# %% [markdown]
# The table has each dataset's distances, averaged over the four sizes.

# %%
far = by_dataset(lines, "ratio_to_baseline")
sortable(titled(record, far).reset_index(), "distances")

# %% [markdown]
# ## Verdicts

# %%
verdicts(record, "geometry")

# %% [markdown]
# ## What we learnt

# %%
nearer = np.log(far.drop(columns="random").rdiv(far["random"], axis=0))
say(
    "We compared each method's distance with a random sample's on the same dataset, over all four "
    "sizes. That pairing is sharper than the figure's intervals, which also show how much datasets "
    f"differ. {tally(nearer)}"
)

# %% [markdown]
# This distance sees only the means and covariances of the [features](../docs/glossary.md#feature),
# and nothing of the target. A table can therefore have just the right shape and still teach a model
# nothing. The next chapter measures what a model learns.
