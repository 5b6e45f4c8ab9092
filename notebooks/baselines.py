# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # What the full datasets score
#
# *This chapter follows sections 6.4.2 and 6.5, and Tables 5 to 7, of the [Comparison
# paper](../references.md#the-comparison-paper).*
#
# Every [loss](../docs/glossary.md#loss) in this book is measured from the score of the [full
# table](../docs/glossary.md#full-table). How good are those scores, and how much do they depend on
# a [learner](../docs/glossary.md#learner)'s settings?
#
# The paper finds that XGBoost and the random forest score alike, and that the SVM is slightly
# worse. It also measures the [spread](../docs/glossary.md#spread), which is the standard deviation
# of a score over the learner's [grid](../docs/glossary.md#grid). It reports that the spread has
# little to do with [heavy tails](tailness.ipynb).
#
# ## How much settings matter
#
# Each dot is one setting of a learner. Where the dots lie close together, the spread is small and
# any setting will do. Where they are far apart, the learner must be tuned.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

from IPython.display import display

from tabdistill_lib.papers.analysis.lineups import LEARNERS_A
from tabdistill_lib.papers.analysis.paper_a import correlations, tails
from tabdistill_lib.papers.chapters.cards import verdicts
from tabdistill_lib.papers.chapters.live import Live
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import sortable
from tabdistill_lib.papers.figures.common import plot_heat
from tabdistill_lib.papers.figures.special import plot_grid_points
from tabdistill_lib.study.views import ACCURACY_OR_R2, by_dataset, pick, scores, titled

live = Live(dataset, target, ratio)
run = live.run([], LEARNERS_A, grid="paper")
live.note()

# %% mystnb={"image": {"alt": "Each learner's test score at every point of its grid, for the full table and a random sample."}, "figure": {"caption": "Each dot is the test score of one setting, on the full table or on a random sample."}}
plot_grid_points(pick(run.scores, metric=ACCURACY_OR_R2), f"Test {live.metric}, in points")

# %% [markdown]
# ## The score of each dataset
#
# The score is [accuracy](../docs/glossary.md#accuracy) for a classification and
# [R²](../docs/glossary.md#r-squared) for a regression, in [points](../docs/glossary.md#point). The
# last column shows what is left when XGBoost gets only a random 5%. Our copy of the paper lacks its
# own tables of scores.

# %%
record = open_results(results)
lines = pick(scores(record, "a"), metric=ACCURACY_OR_R2)
full = pick(lines, method="full")
sample = by_dataset(pick(lines, method="random", ratio=0.05, learner="xgboost"), "value")
table = by_dataset(full, "value", "learner").assign(**{"xgboost, random 5%": sample["random"]})
display(basis(record, full))
sortable(titled(record, table).reset_index(), "full-scores")

# %% [markdown]
# ## The spread of each dataset
#
# The spreads are in points too.

# %%
spreads = by_dataset(full, "spread", "learner")
sortable(titled(record, spreads).reset_index(), "spreads", 2)

# %% [markdown]
# Do datasets with heavy tails have a larger spread? Each cell below is a correlation over the
# classification datasets. The paper expects every cell to be pale, which means below 0.35.

# %% mystnb={"image": {"alt": "The correlation of each measure of tailness with each learner's spread."}, "figure": {"caption": "Correlations between tailness and the spread of accuracy. The verdict below averages the three learners' spreads first."}}
classes = pick(full, task="classification")
plot_heat(
    correlations(tails(record), by_dataset(classes, "spread", "learner")), "Correlation", reach=1
)

# %% [markdown]
# ## Verdicts

# %%
verdicts(record, "baselines")

# %% [markdown]
# ## What we learnt

# %%
means = by_dataset(classes, "value", "learner").mean()
widths = by_dataset(classes, "spread", "learner").mean()
say(
    f"On the full classification datasets, the three learners' mean accuracies lie between "
    f"{means.min():.1f} and {means.max():.1f} points. Settings matter most for `{widths.idxmax()}`, "
    f"whose mean spread is {widths.max():.1f} points, and least for `{widths.idxmin()}`, with "
    f"{widths.min():.1f}."
)
