# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Does any method beat a random sample?
#
# The [Comparison paper](../references.md#the-comparison-paper) ranks its methods against each
# other, and finds the [coresets](../docs/glossary.md#coreset) best. A user's real alternative is a
# [random sample](../docs/glossary.md#random-sample), which costs nothing and which the paper does
# not try. Is any of its methods better than that?
#
# We measure each method's [lead](../docs/glossary.md#lead). That is its score minus the score of a
# random sample of the same size, on the same dataset and with the same
# [learner](../docs/glossary.md#learner).
#
# ## On one dataset
#
# Compare each row with the row `random`.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

import pandas as pd
from IPython.display import display

from tabdistill_lib.papers.analysis.beyond import by_task, leads_over_random, main_scores, untuned
from tabdistill_lib.papers.analysis.layouts import marked
from tabdistill_lib.papers.analysis.lineups import LEARNERS_A, PAPER_A, STUDY_A, UNSUPERVISED
from tabdistill_lib.papers.chapters import findings
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import live_table, sortable
from tabdistill_lib.papers.chapters.wording import tally
from tabdistill_lib.papers.figures.common import plot_bars, plot_trends
from tabdistill_lib.study.views import ACCURACY_OR_R2, by_dataset, complete, pick, scores

live = Live(dataset, target, ratio)
run = live.run(STUDY_A, LEARNERS_A)
display(live.note())
say(f"The score is {live.metric}, in points.")
live_table(pick(scores(run, LIVE), metric=ACCURACY_OR_R2))

# %% [markdown]
# ## The paper's seven methods
#
# Each bar is a mean lead over four sizes and three learners. We say that a method beat the random
# sample when its black [interval](../docs/glossary.md#interval) lies wholly to the right of zero,
# and that it did worse when the interval lies wholly to the left. The sentences under each figure
# use those very intervals.

# %%
record = open_results(results)
lines = {
    "Accuracy": findings.comparison_lines(record),
    "R²": complete(main_scores(record, task="regression", label=["random", *PAPER_A])),
}
basis(record, pd.concat(lines))

# %% mystnb={"image": {"alt": "The mean lead of the paper's seven methods over a random sample, in accuracy and in R²."}, "figure": {"caption": "The mean lead over a random sample, with 95% intervals. Classification is on the left, and regression on the right."}}
label = "Lead over a random sample, in points"
leads = {name: leads_over_random(own) for name, own in lines.items()}
plot_bars(leads, label)

# %%
say(*(f"{name}: {tally(own)}" for name, own in leads.items()))

# %% [markdown]
# ## The best candidates, size by size
#
# We now leave the generators out, and add `facility-location`, `k-medoids` and our own `guided`.
# From here on we also leave out the datasets that we developed `guided` on. Look for lines that
# stay above the dashed line, which is the random sample.

# %%
candidates = ["guided", *UNSUPERVISED, "k-means"]
near = complete(untuned(main_scores(record, label=candidates)))
basis(record, near)

# %% mystnb={"image": {"alt": "The lead over a random sample against size, for the methods that keep real rows and for k-means."}, "figure": {"caption": "The mean lead at each size, over three learners."}}
plot_trends(by_task(near), "lead", label, whiskers=False)

# %% [markdown]
# ## Without the cap on rows
#
# To save time, we cut the large datasets down with a [cap](../docs/glossary.md#cap), so our 5% is
# far fewer rows than the paper's. Could that be why the methods do as they do? We ran the quicker
# methods again on all rows, with XGBoost. If the cap does not matter, these bars lie on the same
# side of zero as those above.

# %%
whole = complete(untuned(main_scores(record, "a-uncapped", ratio=0.05)))
basis(record, whole)

# %% mystnb={"image": {"alt": "Five methods' leads over a random sample on uncut datasets."}, "figure": {"caption": "XGBoost's lead with 5% of all training rows, with 95% intervals."}}
uncut = {name: leads_over_random(own) for name, own in by_task(whole).items()}
plot_bars(uncut, label)

# %%
say(*(f"{name}: {tally(own)}" for name, own in uncut.items()))

# %% [markdown]
# The table has XGBoost's accuracy or [R²](../docs/glossary.md#r-squared) on each uncut dataset, at
# 5%. A star marks a dataset that we developed `guided` on.

# %%
each = pick(scores(record, "a-uncapped"), metric=ACCURACY_OR_R2, ratio=[0.05, 1.0])
sortable(marked(record, by_dataset(each, "value")), "uncut")

# %% [markdown]
# ## What we learnt

# %%
say(
    "By accuracy, this is how the paper's methods stand. "
    + findings.comparison_against_random(record),
    "None of those methods asks which rows a model needs, and ours does. "
    + findings.guided_lead(record),
)
