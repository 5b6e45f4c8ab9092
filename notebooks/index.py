# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # tabdistill
#
# How much does a model lose when its training table shrinks to a few percent of its rows, and which
# rows should stay? This book reruns two papers on that question, sets every method beside a plain
# random sample, and gives [a verdict on each published claim](chapters/scorecard.ipynb).

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of results/

# %%
from IPython.display import display

from tabdistill_lib.papers.analysis.beyond import by_task, main_scores, untuned
from tabdistill_lib.papers.chapters.findings import findings
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import Sentences, quote
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import live_table
from tabdistill_lib.papers.figures.common import plot_trends
from tabdistill_lib.study.views import ACCURACY_OR_R2, pick, scores

record = open_results(results)
Sentences(findings(record))

# %% mystnb={"image": {"alt": "Mean loss of accuracy and of R² against the share of rows kept, for guided, random and three of paper A's methods."}, "figure": {"caption": "What each method loses beside the full table, which is the dashed line. Means over three learners and over the tables that guided was not developed on, with 95% intervals."}}
lines = untuned(main_scores(record, label=["guided", "random", "leverage", "k-center", "k-means"]))
plot_trends(by_task(lines), "loss", "Loss, in points")

# %%
basis(record, "a", "b")

# %% [markdown]
# ## Distil your own table
#
# ```python
# from tabdistill_lib import distill, read_table
#
# small = distill(read_table("my.csv"), "churn", ratio=0.05)
# ```
#
# Or run [the notebook](chapters/distill.ipynb), or build this whole book around your file with
# `make book DATASET=my.csv TARGET=churn`. This build's table gives:

# %%
live = Live(dataset, target, ratio)
run = live.run(["guided"], ["xgboost", "random-forest"])
quote(metric=live.metric)
display(live.note(), live_table(pick(scores(run, LIVE), metric=ACCURACY_OR_R2)))

# %% [markdown]
# Those are test scores ({glue:text}`metric`) in points, which are hundredths.
#
# ## How to read the book
#
# A box marked **Live** opens what was computed on one table while the book was built. It shows how
# a thing works, and settles nothing. A box marked **Recorded** opens what comes from [the stored
# study](docs/study.md) of many tables, on which every verdict rests. Figures in brackets are 95%
# intervals over tables.
