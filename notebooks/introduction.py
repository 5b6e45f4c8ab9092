# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Why shrink a table?
#
# *This chapter follows sections 1 and 2 of the [Comparison
# paper](../references.md#the-comparison-paper).*
#
# A small training table is quicker to train on and cheaper to keep. The price is whatever the model
# no longer learns. How high is that price, and can a clever choice of rows lower it?
#
# The paper measures the price for seven [methods](../docs/glossary.md#method), three
# [learners](../docs/glossary.md#learner) and four sizes. It finds that every method loses
# something, and that methods which keep real rows lose least.
#
# ## Three ways to shrink a table
#
# Select
# : Keep some of the real rows. Such a subset is called a [coreset](../docs/glossary.md#coreset).
#   The idea is older than deep learning: Gonzalez's rule of always adding the farthest row dates
#   from 1985.
#
# Generate
# : Fit a model of the rows, and draw a few made-up rows from it. Such
#   [generators](../docs/glossary.md#generator) were designed to make full-size synthetic tables,
#   and nothing in them favours informative rows.
#
# Optimise
# : Treat the small table's values as parameters, and adjust them until the table trains a network
#   as the large one does. Wang and others (2018) introduced this for images. The [Condensation
#   paper](../references.md#the-condensation-paper) brings it to tables, in [the second part of this
#   book](spaces.ipynb).
#
# The Comparison paper covers the first two ways, with methods that do not use the labels to choose.
# A [random sample](../docs/glossary.md#random-sample) is not among its methods, so it cannot say
# whether its winners beat doing nothing clever. This book [adds that
# comparison](against-random.ipynb).
#
# ## How much is at stake
#
# A method can only win back what a random sample loses. So we begin by training
# [XGBoost](../docs/glossary.md#xgboost) on random samples of several sizes. The
# [loss](../docs/glossary.md#loss) is the score of the [full table](../docs/glossary.md#full-table)
# minus the score of the sample, in [points](../docs/glossary.md#point).

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

from IPython.display import display

from tabdistill_lib.papers.analysis.beyond import main_scores
from tabdistill_lib.papers.chapters import findings
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.figures.common import plot_trends
from tabdistill_lib.study.views import ACCURACY_OR_R2, pick, scores, small

live = Live(dataset, target, ratio)
run = live.run([], ["xgboost"], ratios=sorted({0.02, 0.05, 0.1, 0.25, 0.5, ratio}))
live.note()

# %% mystnb={"image": {"alt": "The loss of a random sample against its size."}, "figure": {"caption": "What XGBoost loses with a random sample. The dashed line at zero is the full table."}}
lines = small(pick(scores(run, LIVE), metric=ACCURACY_OR_R2))
plot_trends({"": lines}, "loss", f"Loss of {live.metric}, in points")

# %% [markdown]
# Read the curve from right to left. Its height at each size is the most that any method could hope
# to win back there. One dataset's curve is bumpy, because each size is a single random draw.
#
# ## What we learnt

# %%
record = open_results(results)
display(basis(record, main_scores(record, label="random", task="classification")))
say(
    f"{findings.random_loss(record, 0.5)} {findings.random_loss(record, 0.05)}",
    "Both figures are means over the paper's three learners. A method is worth its time only if it "
    "wins some of that back, so the smallest sizes are where methods have most to offer.",
)
