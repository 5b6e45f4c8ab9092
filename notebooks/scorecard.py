# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Scorecard
#
# Each claim of the two papers, with the published value, ours, and a verdict.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of results/

# %%
import pandas as pd
from IPython.display import display

from tabdistill_lib.papers.chapters.departures import departures
from tabdistill_lib.papers.chapters.findings import provenance_sentences
from tabdistill_lib.papers.chapters.notes import Sentences, Verdicts
from tabdistill_lib.papers.chapters.recorded import basis, judged, open_results
from tabdistill_lib.papers.chapters.sheets import short, sortable
from tabdistill_lib.papers.claims.verdicts import FAILS, HOLDS, UNSURE
from tabdistill_lib.study.views import gaps

record = open_results(results)
a, b = judged(record, "A"), judged(record, "B")
counts = pd.DataFrame({"Paper A": a.verdict.value_counts(), "Paper B": b.verdict.value_counts()})
display(
    basis(record, "a", "b"), short(counts.reindex([HOLDS, FAILS, UNSURE]).fillna(0).astype(int).T)
)

# %% [markdown]
# ## The rule
#
# Each claim is restated as a range, shown as "True if". We measure a 95% interval over tables, with
# differences paired within each table.
#
# - It **holds** if the interval lies inside the range.
# - It **does not hold** if the interval lies wholly outside.
# - Otherwise, or with fewer than three tables, we **cannot tell**.
#
# A claim of several parts, such as "best of seven", gets the worst of their verdicts, and the card
# shows that part. The intervals are not widened for the number of parts. A mean's interval is the
# percentile bootstrap's, widened to Student's where that reaches farther. The ranges are our
# reading of the papers' words.
#
# A verdict is about our run. "Does not hold" means that we did not get the result, under [the
# differences below](#how-our-run-differs), and not that the authors did not. Settings are chosen on
# validation rows, and the MLP sees standardised columns. Where the paper's own habit would give
# another verdict, the card says so.
#
# ## Paper A
#
# Losses are means over its four sizes and three learners, unless a claim names one.

# %%
Verdicts(a, folder="")

# %% [markdown]
# ## Paper B
#
# "Matching" is the mean of its three methods, and scores are the MLP's AUROC.

# %%
Verdicts(b, folder="")

# %% [markdown]
# ## How our run differs
#
# In any run of this book:
#
# - A fifth of the training rows become validation rows, which methods do not see. The splits are ours, but for Adult's
#   and MNIST's.
# - Paper A's tables are those that its code names, with [leaking columns dropped](../docs/datasets.md#what-is-changed). Its
#   methods follow its text, not [its code](protocol.ipynb).
# - Paper B gives no settings for matching, no grid for its search and no recipe for its Fourier table. Those are ours, and
#   so are all the implementations but SDV's three. [](../docs/paper-b.md#departures-from-the-papers) lists how they depart.
#
# In this run, beside the uncut profile `paper`. The defaults of paper B's methods are [smaller and
# shorter](../docs/paper-b.md#options) than the published ones.

# %%
Sentences(departures(record) or ["Nothing more."])

# %% [markdown]
# ### Cells that did not finish

# %%
left = gaps(record)
if left.empty:
    display(Sentences([f"None: all {record.cells.key.nunique():,} finished."]))
else:
    sortable(left)

# %% [markdown]
# ### Where it was computed

# %%
Sentences(provenance_sentences(record))

# %% [markdown]
# ## The papers' tables and figures
#
# Our copy of paper A has its text alone. The four tables marked with a star are placed by their
# numbers.
#
# | Paper A | Shows | Ours |
# |---|---|---|
# | Figure 1 | The pipeline | [](learners.ipynb) |
# | Tables 1, 2 | The datasets | [](datasets.ipynb) |
# | Tables 3, 4 | Tailness | [](tailness.ipynb) |
# | Table 5 | Spread over the grid | [](baselines.ipynb) |
# | Tables 6, 7 | The full tables' scores | [](baselines.ipynb) |
# | Tables 8\*, 9\* | Geometry | [](geometry.ipynb) |
# | Tables 10, 11; Figures 2 to 4 | SD and SND of accuracy | [](classification.ipynb) |
# | Tables 12\*, 13\* | The same of balanced accuracy | [](classification.ipynb) |
# | Figures 5, 6 | PCA and UMAP | [](views.ipynb) |
# | Tables 14, 15 | Tailness against loss | [](tails-and-loss.ipynb) |
# | Tables 16 to 19; Figures 7 to 9 | SD and SND of the MSE and Pearson's r | [](regression.ipynb) |
# | Table 20 | Spread after distillation | [](nature.ipynb) |
# | Table 21 | Duration | [](duration.ipynb) |
#
# | Paper B | Shows | Ours |
# |---|---|---|
# | Figure 1 | Privacy, score and cost | [](privacy.ipynb), [](generators.ipynb) |
# | Table 1 | Real against latent | [](spaces.ipynb) |
# | Figures 2, 3 | The pipeline | [](matching.ipynb) |
# | Table 2 | Against generators | [](generators.ipynb) |
# | Table 3; Figure 4 | Against coresets, and t-SNE | [](coresets.ipynb) |
# | Table 4 | Other learners | [](transfer.ipynb) |
# | Figure 5 | The parameter search | [](search.ipynb) |
# | Table 5 | The datasets | [](datasets.ipynb) |
