# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Which method should I use?
#
# The [Comparison paper](../references.md#the-comparison-paper) recommends `leverage`, and the
# [Condensation paper](../references.md#the-condensation-paper) recommends
# [matching](../docs/glossary.md#matching). What does our study recommend? It can only say where to
# start, because datasets differ. A comparison on your own table has the last word.
#
# ## By what you need
#
# For each need, we name the method with the largest mean [lead](../docs/glossary.md#lead) over a
# [random sample](../docs/glossary.md#random-sample), in [accuracy](../docs/glossary.md#accuracy) or
# [R²](../docs/glossary.md#r-squared). Unless a line says otherwise, it keeps 5% of the rows, and
# the lead is a mean over three [learners](../docs/glossary.md#learner). We leave out the datasets
# that we developed our own methods on.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

import pandas as pd
from IPython.display import display

from tabdistill_lib import compare
from tabdistill_lib.papers.analysis.beyond import leads_over_random, main_scores, untuned
from tabdistill_lib.papers.analysis.lineups import GENERATORS_A, UNSUPERVISED
from tabdistill_lib.papers.chapters import findings
from tabdistill_lib.papers.chapters.live import Live
from tabdistill_lib.papers.chapters.notes import Sentences, say, verbatim
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.figures.common import plot_heat
from tabdistill_lib.report.style import METRIC_NAMES
from tabdistill_lib.study.views import pick, scores

record = open_results(results)
lines = untuned(main_scores(record))
rivals = lines[~lines.label.isin(GENERATORS_A)]
classes = pick(rivals, task="classification")
needs = {
    "For a classification": pick(classes, ratio=0.05),
    "For a regression": pick(rivals, task="regression", ratio=0.05),
    "To keep half of the rows of a classification": pick(classes, ratio=0.5),
    "To train an SVM for a classification": pick(classes, learner="svm", ratio=0.05),
    "To choose a classification's rows without their labels": pick(
        classes, label=UNSUPERVISED, ratio=0.05
    ),
    "Among the Comparison paper's generators, in classification": pick(
        lines, task="classification", label=GENERATORS_A, ratio=0.05
    ),
}
display(basis(record, lines), Sentences([findings.best_for(*each) for each in needs.items()]))

# %% [markdown]
# ## By what you measure
#
# A method can gain accuracy and yet neglect a rare class, or give worse probabilities. Find the
# column of the score that you care about, and look for blue cells in it. The lead is turned round
# for the [Brier score](../docs/glossary.md#brier-score), so that blue is always better.

# %% mystnb={"image": {"alt": "The mean lead over a random sample, for each method and metric."}, "figure": {"caption": "The mean lead with 5% of the rows, over three learners, in points. Each mean is over the datasets on which that method has run."}}
metrics = ["accuracy", "balanced_accuracy", "auroc", "brier", "r2"]
every = pick(scores(record, "a"), metric=metrics, ratio=0.05, dataset=list(lines.dataset.unique()))
leads = {
    METRIC_NAMES[name]: leads_over_random(own).mean()
    for name, own in every.groupby("metric", sort=False)
}
plot_heat(pd.DataFrame(leads), "Lead over a random sample, in points", reach=8, layout=".1f")

# %% [markdown]
# ## Ask your own table
#
# This command compares three methods on your file, and writes a report.
#
# ```sh
# tabdistill compare my.csv --target churn \
#     --methods guided,k-means,leverage -o report.html
# ```
#
# Here is the same comparison on this book's live dataset. It opens with a recommendation, which
# rests on the [validation rows](../docs/glossary.md#training-validation-and-test-rows).

# %%
live = Live(dataset, target, ratio)
split = live.split
comparison = compare(
    pd.concat([split.train.rows, split.validation]),
    split.train.target.name,
    test=split.test,
    task=split.train.target.task,
    kinds=split.train.kinds.to_dict(),
    methods=["guided", "k-means", "leverage"],
    ratios=sorted({ratio, 0.25}),
    learners=["xgboost"],
    repeats=2,
    privacy=False,
)
advice = comparison.recommendation
display(live.note())
say(advice.headline, verbatim(" ".join(advice.details)))

# %% [markdown]
# In the figure, look for the smallest size at which a method's line comes near enough to the dashed
# line for your purpose.

# %% mystnb={"image": {"alt": "Test scores of four methods against size, with the full table as a dashed line."}, "figure": {"caption": "XGBoost's test scores, with 95% intervals over test rows and two seeds."}}
comparison.plot()

# %% [markdown]
# ## What we learnt
#
# Always try a random sample too, because it is free and hard to beat. Two things show in no score.
# Rows that were chosen for training give biased statistics, so take `random` to estimate those. And
# no method here guarantees [privacy](privacy.ipynb).
