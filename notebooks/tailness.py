# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Measuring heavy tails
#
# *This chapter follows section 6.4.1 and Tables 3 and 4 of the [Comparison
# paper](../references.md#the-comparison-paper).*
#
# A dataset has *heavy tails* when a few of its rows lie very far from the rest. A [small
# table](../docs/glossary.md#small-table) may miss those rows, so heavy tails might make a dataset
# hard to distil. How can we put a number on them?
#
# The paper calls that number *tailness*, and measures it in four ways. It finds that most of its
# classification datasets have heavy tails by the third measure, and that none does by the fourth.
#
# The first three measures are taken for each column and then averaged. Below, $z$ is a
# [standardised](../docs/glossary.md#standardised) column, and $q_p$ is its $p$-th percentile.
#
# `skewness`
# : How lopsided the column is. It is the mean of $z^3$, without its sign.
#
# `kurtosis`
# : How much heavier its tails are than a bell curve's. It is the mean of $z^4$ minus 3, or zero if
#   that is negative.
#
# `tail_ratio`
# : How much longer its upper tail is than its lower tail:
#   $\log\left(1 + \frac{q_{99} - q_{50}}{q_{50} - q_{1} + 10^{-12}}\right)$. It jumps to about 28
#   for any column whose median is also its lowest value, such as one that is mostly zeros.
#
# `mahalanobis_tail`
# : The share of rows that lie farther from the centre than 99% of the rows do, by a distance that
#   allows for correlations. By that definition, it is about 1% for every dataset.
#
# `chi_squared_tail`
# : Our replacement for the last. It is the share of rows that lie farther out than 99% of
#   *bell-shaped* data would.
#
# ## The encoding changes the answer
#
# The paper's code turns a category into one column of numbers, with 0 for its first level, 1 for
# its second, and so on. A [one-hot encoding](../docs/glossary.md#one-hot-encoding) gives many
# columns that are mostly zeros. Compare the columns of the table to see how much that choice
# matters.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

import pandas as pd
from IPython.display import display

from tabdistill_lib.metrics.tailness import tailness
from tabdistill_lib.papers.analysis.paper_a import tails
from tabdistill_lib.papers.analysis.samples import Correlation
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import short, sortable
from tabdistill_lib.papers.chapters.wording import amount
from tabdistill_lib.study.views import pick, scores, titled

live = Live(dataset, target, ratio)
run = live.run([], [], measures=["tailness"])
one_hot = tailness(live.split.train.matrix_of(live.split.train.rows))
table = pd.DataFrame({"levels numbered": tails(run, LIVE).iloc[0], "one-hot": one_hot})
display(live.note(), short(table, 3))

# %% [markdown]
# ## Tailness of each dataset
#
# We number the levels, as the paper's code does. Sort by any measure to see which datasets it calls
# heavy.

# %%
record = open_results(results)
table = tails(record)
display(basis(record, pick(scores(record, "a"), method="full")))
sortable(titled(record, table).reset_index(), "tailness", 3)

# %% [markdown]
# ## What we learnt

# %%
agreement = Correlation(table.tail_ratio, table["kurtosis"]).interval()
say(
    f"The `mahalanobis_tail` runs only from {table.mahalanobis_tail.min():.1%} to "
    f"{table.mahalanobis_tail.max():.1%}, so it cannot tell datasets apart. Two of the other "
    f"measures, `tail_ratio` and `kurtosis`, have a correlation of {amount(agreement, '', '.2f')}. "
    "So it matters which measure, and which encoding, a claim about tails rests on."
)
