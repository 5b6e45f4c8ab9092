# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Would another run give the same answer?
#
# *This chapter follows sections 8.3 to 8.5 of the [Comparison
# paper](../references.md#the-comparison-paper).*
#
# Most methods and learners draw random numbers, so a second run gives other scores. How far can a
# single run be trusted?
#
# The paper repeats its main runs five times, and finds that its averages hardly change. It also
# calls `k-center` the most stable method, which we read as the one whose
# [loss](../docs/glossary.md#loss) varies least from dataset to dataset.
#
# We repeat each run with five [seeds](../docs/glossary.md#seed). The split of the rows stays the
# same, as it does in the paper.
#
# ## On one dataset
#
# Read along a row to see how much one method's score moves by chance. Then compare that with the
# gaps between the rows.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

from IPython.display import display

from tabdistill_lib.papers.analysis.paper_a import seed_spread
from tabdistill_lib.papers.chapters.cards import verdicts
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import live_table
from tabdistill_lib.papers.chapters.wording import listed
from tabdistill_lib.papers.figures.common import plot_trends
from tabdistill_lib.report.figures import percent
from tabdistill_lib.study.views import ACCURACY_OR_R2, complete, pick, scores

live = Live(dataset, target, ratio)
run = live.run(["guided", "k-center", "leverage", "k-means"], ["xgboost"], seeds=[0, 1, 2, 3, 4])
lines = pick(scores(run, LIVE), metric=ACCURACY_OR_R2)
display(live.note())
say(f"The score is XGBoost's {live.metric}, in points.")
live_table(lines.assign(seed="seed " + lines.seed.astype(str)), across="seed")

# %% [markdown]
# ## Across datasets
#
# The figure shows the standard deviation of one dataset's loss over the seeds. The higher a line,
# the less a single run of that method says.
#
# To save time, our recorded study trains `ctgan` and `tvae` for far fewer
# [updates](../docs/glossary.md#epoch) here than in its main comparison. A network that stops early
# may depend more on its seed, so their lines may lie too high.

# %%
record = open_results(results)
lines = complete(pick(seed_spread(record), task="classification").dropna(), "seed_spread")
basis(record, pick(scores(record, "a-repeats"), dataset=list(lines.dataset.unique())))

# %% mystnb={"image": {"alt": "The standard deviation of each method's loss over seeds, against size."}, "figure": {"caption": "How much XGBoost's accuracy on one dataset moves with the seed."}}
plot_trends({"": lines}, "seed_spread", "Standard deviation, in points", whiskers=False)

# %% [markdown]
# ## Verdicts

# %%
verdicts(record, "stability")

# %% [markdown]
# ## What we learnt

# %%
means = lines.groupby("ratio").seed_spread.mean()
say(
    "From seed to seed, the standard deviation of one dataset's accuracy was "
    f"{listed(f'{value:.1f} points at {percent(size)}' for size, value in means.items())}. So a "
    "single score says little, and this book draws its conclusions only from means over many datasets."
)

# %% [markdown]
# More seeds would not remove these limits of the study:
#
# - Our [intervals](../docs/glossary.md#interval) treat the datasets as a random draw from all
#   datasets. In truth they are popular public ones, and yours may be unlike them.
# - The learners are trees and an SVM, with modest grids. [The Condensation paper's
#   chapters](transfer.ipynb) add a small neural network.
# - Time series are split at random, so their scores do not measure forecasting.
# - Our [cap](../docs/glossary.md#cap) on rows makes 5% a much smaller table than the paper's. [A
#   later chapter](against-random.ipynb) repeats the main comparison without it.
