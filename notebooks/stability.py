# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Stability over seeds, and limits
#
# *Paper A, sections 8.3 and 8.4.* A seed here moves the method and the learner. The split stays
# fixed, as in the paper.
#
# ## On one table
#
# XGBoost's {glue:text}`metric` in points, for five seeds.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of results/

# %%
from IPython.display import display

from tabdistill_lib.papers.analysis.beyond import by_task
from tabdistill_lib.papers.analysis.paper_a import seed_spread
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import quote
from tabdistill_lib.papers.chapters.recorded import basis, open_results, verdicts
from tabdistill_lib.papers.chapters.sheets import live_table
from tabdistill_lib.papers.figures.common import plot_trends
from tabdistill_lib.study.views import ACCURACY_OR_R2, pick, scores

live = Live(dataset, target, ratio)
run = live.run(["guided", "k-center", "leverage", "k-means"], ["xgboost"], seeds=[0, 1, 2, 3, 4])
lines = pick(scores(run, LIVE), metric=ACCURACY_OR_R2)
quote(metric=live.metric)
display(live.note(), live_table(lines.assign(seed="seed " + lines.seed.astype(str)), across="seed"))

# %% [markdown]
# ## Across tables

# %%
record = open_results(results)
lines = seed_spread(record)
classes = pick(lines, task="classification")
quote(
    tables=sorted(lines.dataset.unique()),
    half=pick(classes, ratio=0.5).seed_spread.mean(),
    twentieth=pick(classes, ratio=0.05).seed_spread.mean(),
)
basis(record, "a-repeats")

# %% mystnb={"image": {"alt": "The standard deviation of each method's loss over seeds, against size."}, "figure": {"caption": "How much one table's loss moves with the seed, for XGBoost."}}
plot_trends(by_task(lines), "seed_spread", "Standard deviation, in points", whiskers=False)

# %% [markdown]
# The repeats cover {glue:text}`tables`. One table's accuracy moves by {glue:text}`half` points at
# half size, and by {glue:text}`twentieth` at 5%. So one cell of one seed says little, and the book
# draws conclusions only from means over tables.

# %%
verdicts(record, "stability")

# %% [markdown]
# ## Limits
#
# - The intervals treat the tables as a random draw from some population of tables. They are the popular public
#   ones, and yours may be unlike them.
# - The learners are trees and an SVM, with modest grids. [Paper B's chapters](transfer.ipynb) add a small network.
# - Time series are split by row, so their scores do not measure forecasting.
# - A cap on rows makes 5% a much smaller table than the paper's. [](against-random.ipynb) repeats the main
#   comparison without it, and [the scorecard](scorecard.ipynb) lists every cap.
