# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Which method is best for regression?
#
# *This chapter follows section 6.7.2, Tables 16 to 19 and Figures 7 to 9 of the [Comparison
# paper](../references.md#the-comparison-paper).*
#
# Does the ranking [from classification](classification.ipynb) hold when the
# [target](../docs/glossary.md#target) is a quantity? The paper finds that it does. The
# [coresets](../docs/glossary.md#coreset) are best again, with `leverage` in front, the Gaussian
# generators are worst, and `tvae` beats `ctgan`. It drops `k-means` here, and we keep it.
#
# It uses two scores. With $y_i$ for the true value of test row $i$, $\hat y_i$ for the prediction
# and $n$ for the number of rows, the mean squared error ([MSE](../docs/glossary.md#mse)) is
# $\frac1n \sum_i (y_i - \hat y_i)^2$. [Pearson's r](../docs/glossary.md#pearsons-r) is the
# correlation between the true values and the predictions. It forgives predictions that are all
# shifted or stretched, and the MSE does not.
#
# ## On one dataset
#
# The table gives Pearson's r, in [points](../docs/glossary.md#point). Compare each method with the
# [full table](../docs/glossary.md#full-table) and the [random
# sample](../docs/glossary.md#random-sample) in the first two rows.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

from IPython.display import display

from tabdistill_lib.papers.analysis.beyond import leads_over_random
from tabdistill_lib.papers.analysis.lineups import LEARNERS_A, PAPER_A, STUDY_A
from tabdistill_lib.papers.analysis.paper_a import sums
from tabdistill_lib.papers.chapters.cards import count_of, verdicts
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import live_table, short
from tabdistill_lib.papers.chapters.wording import tally
from tabdistill_lib.papers.figures.common import plot_bars, plot_trends
from tabdistill_lib.study.views import by_dataset, complete, pick, scores, small

live = Live(dataset, target, ratio, task="regression")
run = live.run(STUDY_A, LEARNERS_A)
display(live.note(), live_table(pick(scores(run, LIVE), metric="pearson")))

# %% [markdown]
# ## Across datasets
#
# Each dataset's MSE has its own units, so the figures show the *relative*
# [loss](../docs/glossary.md#loss), as a percentage of the full table's score. A loss of 100% in the
# MSE means that the error has doubled. All figures are means over the three learners, and a shorter
# bar is better.

# %%
record = open_results(results)
lines = small(scores(record, "a"))
others = lines[lines.method != "guided"]
both = {
    "Pearson's r": complete(pick(others, metric="pearson")),
    "MSE": complete(pick(others, metric="mse")),
}
basis(record, both["MSE"])

# %% mystnb={"image": {"alt": "Bars of each method's mean relative loss by Pearson's r and by the MSE."}, "figure": {"caption": "The mean relative loss over the four sizes, with 95% intervals."}}
label = "Loss, in % of the full table's score"
plot_bars({name: by_dataset(own, "relative_loss") for name, own in both.items()}, label)

# %% [markdown]
# The next figure parts those means by size. Look at which lines fall towards zero as more rows are
# kept, and which stay level.

# %% mystnb={"image": {"alt": "Each method's relative loss against the share of rows kept."}, "figure": {"caption": "The mean relative loss at each size. The dashed line at zero is the full table."}}
plot_trends(both, "relative_loss", label, whiskers=False)

# %% [markdown]
# ### The paper's own summary
#
# SD is the sum of the losses over the datasets, and SND is the sum of the relative losses, [as in
# classification](classification.ipynb). Smaller is better. These are the sums for Pearson's r:

# %%
short(sums(both["Pearson's r"]), 2)

# %%
errors = by_dataset(both["MSE"], "loss").abs().sum(axis=1)
say(
    "These are the sums for the MSE. Its SD adds up errors in different units, and one dataset "
    f"alone makes up {errors.max() / errors.sum():.0%} of it, so read the SND."
)
short(sums(both["MSE"]), 1)

# %% [markdown]
# ## Verdicts

# %%
cards = verdicts(record, "regression")
cards

# %% [markdown]
# ## What we learnt

# %%
leads = leads_over_random(pick(both["Pearson's r"], label=PAPER_A))
say(
    f"Of the paper's claims on regression, {count_of(cards.rulings)}.",
    f"We also compared Pearson's r with a random sample's, on the same datasets. {tally(leads)}",
)
