# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Baselines, and stability over the grid
#
# *Paper A, sections 6.4.2 and 6.5, and Tables 5 to 7.* Every loss in this book is measured from the
# full table's score, so those scores come first. The paper also asks how much a score moves over
# the learner's grid, and calls a table stable when that standard deviation, the **spread**, is
# small.
#
# ## One table's grids

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of results/

# %%
from IPython.display import display

from tabdistill_lib.papers.analysis.lineups import LEARNERS_A
from tabdistill_lib.papers.analysis.paper_a import correlations, tails
from tabdistill_lib.papers.chapters.live import Live
from tabdistill_lib.papers.chapters.recorded import basis, open_results, verdicts
from tabdistill_lib.papers.chapters.sheets import sortable
from tabdistill_lib.papers.figures.common import plot_heat
from tabdistill_lib.papers.figures.special import plot_grid_points
from tabdistill_lib.study.views import ACCURACY_OR_R2, by_dataset, pick, scores, titled

live = Live(dataset, target, ratio)
run = live.run([], LEARNERS_A, grid="paper")
live.note()

# %% mystnb={"image": {"alt": "Each learner's test score at every point of its grid, for the full table and a random sample."}, "figure": {"caption": "A dot for each point of a learner's grid."}}
plot_grid_points(pick(run.scores, metric=ACCURACY_OR_R2), f"Test {live.metric}, in points")

# %% [markdown]
# ## The full tables' scores
#
# Accuracy for a classification, and R² for a regression, in points. The last column is XGBoost on a
# random 5%. The paper's own baselines are in tables that our copy lacks.

# %%
record = open_results(results)
lines = pick(scores(record, "a"), metric=ACCURACY_OR_R2)
full = pick(lines, method="full")
sample = by_dataset(pick(lines, method="random", ratio=0.05, learner="xgboost"), "value")
table = by_dataset(full, "value", "learner").join(sample.add_suffix(" 5%"))
display(basis(record, "a"))
sortable(titled(record, table).reset_index())

# %% [markdown]
# ## Their spread over the grid
#
# In the same points.

# %%
spreads = by_dataset(full, "spread", "learner")
sortable(titled(record, spreads).reset_index(), 2)

# %% mystnb={"image": {"alt": "The correlation of each measure of tailness with each learner's spread."}, "figure": {"caption": "Correlation over the classification tables between tailness and the spread of accuracy."}}
spreads = by_dataset(pick(full, task="classification"), "spread", "learner")
plot_heat(correlations(tails(record), spreads), "Pearson's r", reach=1)

# %%
verdicts(record, "baselines")
