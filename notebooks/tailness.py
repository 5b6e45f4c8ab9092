# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Tailness
#
# *Paper A, section 6.4.1 and Tables 3 and 4.* A table with heavy tails has rare rows that a small
# sample may miss. The paper describes that with four measures. The first three are means over the
# encoded columns.
#
# `skewness`
# : The absolute third standard moment, $\lvert \mathbb E z^3 \rvert$.
#
# `kurtosis`
# : The excess kurtosis, $\mathbb E z^4 - 3$, floored at zero.
#
# `tail_ratio`
# : $\log\left(1 + \frac{q_{99} - q_{50}}{q_{50} - q_{1} + 10^{-12}}\right)$. It explodes for a column whose
#   median is also its first percentile, as in most one-hot columns.
#
# `mahalanobis_tail`
# : The share of rows past the 99th percentile of their own Mahalanobis distances. By its definition that is
#   about 1% of any table.
#
# `chi_squared_tail`
# : Ours, in place of the last: the share past the 99th percentile that Gaussian rows would have.
#
# ## With and without the categories

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of results/

# %%
import pandas as pd
from IPython.display import display

from tabdistill_lib.metrics.tailness import tailness
from tabdistill_lib.papers.analysis.paper_a import tails
from tabdistill_lib.papers.analysis.statistics import correlation_interval
from tabdistill_lib.papers.chapters.live import Live
from tabdistill_lib.papers.chapters.notes import quote
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import short, sortable
from tabdistill_lib.study.views import pick, titled

live = Live(dataset, target, ratio)
train = live.split.train
encoded = train.matrix_of(train.rows)
parts = {"all encoded columns": encoded, "number columns": encoded[:, : len(train.encoder.scales)]}
table = pd.DataFrame({name: tailness(part) for name, part in parts.items() if part.any()})
display(live.note(), short(table, 3))

# %% [markdown]
# ## Across tables

# %%
record = open_results(results)
table, facts = tails(record), pick(record.datasets, part="a").set_index("dataset")
one_hot = 1 - facts.numbers / facts.encoded_columns
quote(
    least=100 * table.mahalanobis_tail.min(),
    most=100 * table.mahalanobis_tail.max(),
    r=f"{correlation_interval(one_hot, table.tail_ratio):.2f}",
)
display(basis(record, "a"))
sortable(titled(record, table).reset_index(), 3)

# %% [markdown]
# The Mahalanobis share runs from {glue:text}`least`% to {glue:text}`most`%. The tail ratio's
# correlation with the share of columns that encode categories is {glue:text}`r`. So far as that is
# high, the measure counts categories, not tails.
