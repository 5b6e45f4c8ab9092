# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Introduction and related work
#
# *Paper A, sections 1 and 2.* A small training table is quicker to train on, cheaper to keep, and
# can be searched over many more settings. The price is what the model no longer learns. Paper A, by
# Florea and Barnoviciu, measures that price for seven methods, three learners and four sizes.
#
# ## Three ways to shrink a table
#
# Select
# : Keep some real rows. The idea is older than deep learning: Gonzalez's farthest-first rule dates from
#   1985. Such a subset is called a coreset.
#
# Generate
# : Fit a model of the rows, and draw a few. CTGAN and TVAE (Xu et al., 2019) were made for full-size
#   synthetic tables, and nothing in them favours informative rows.
#
# Optimise
# : Treat the small table as parameters, and move it until it trains a network as the large one does. Wang
#   et al. (2018) named this dataset distillation, for images. [Paper B](spaces.ipynb) brings it to tables.
#
# Paper A compares the first two, with methods that do not use the labels to choose. It finds that
# selection wins. It has no random sample among its methods, so it cannot say whether the winners
# beat doing nothing clever. This book [adds one](against-random.ipynb). The
# [bibliography](../references.md) has the sources.
#
# ## What is at stake
#
# A random sample's learning curve shows how much there is to win at each size.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of results/

# %%
from tabdistill_lib.papers.analysis.beyond import main_scores, mean_loss
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import quote
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.figures.common import plot_trends
from tabdistill_lib.study.views import ACCURACY_OR_R2, pick, scores, small

live = Live(dataset, target, ratio)
run = live.run([], ["xgboost"], ratios=sorted({0.02, 0.05, 0.1, 0.25, 0.5, ratio}))
live.note()

# %% mystnb={"image": {"alt": "The loss of a random sample against its size."}, "figure": {"caption": "XGBoost's loss with a random sample. The dashed line is the full table."}}
lines = small(pick(scores(run, LIVE), metric=ACCURACY_OR_R2))
plot_trends({"": lines}, "loss", f"Loss of {live.metric}, in points")

# %%
record = open_results(results)
sample = main_scores(record, label="random", task="classification")
quote(
    half=mean_loss(pick(sample, ratio=0.5)),
    twentieth=mean_loss(pick(sample, ratio=0.05)),
)
basis(record, "a")

# %% [markdown]
# Over the classification tables, a random half loses {glue:text}`half` points of accuracy, and a
# random 5% loses {glue:text}`twentieth`. A method is worth its time only if it wins some of that
# back.
