# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Which method to choose
#
# The study says where to start, and a comparison on your own table has the last word. Each answer
# below is worked out from the study, by mean rank, on tables that our methods were not developed
# on.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of results/

# %%
import pandas as pd
from IPython.display import display

from tabdistill_lib import compare
from tabdistill_lib.papers.analysis.beyond import leads_over_random, untuned
from tabdistill_lib.papers.chapters.findings import advice
from tabdistill_lib.papers.chapters.live import Live
from tabdistill_lib.papers.chapters.notes import Sentences
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.figures.common import plot_heat
from tabdistill_lib.report.style import METRIC_NAMES
from tabdistill_lib.study.views import pick, scores, small

record = open_results(results)
display(basis(record, "a", "a-uncapped"), Sentences(advice(record)))

# %% [markdown]
# Two things no score shows. Rows that were chosen for training are no sample for estimating
# statistics: take `random` for that. And no method here guarantees privacy.
#
# ## By what you measure
#
# Each method's mean lead over a random sample. A method can gain accuracy and lose the rare
# classes, or the reverse.

# %% mystnb={"image": {"alt": "The mean lead over a random sample, for each method and metric."}, "figure": {"caption": "The mean lead over four sizes and three learners, in points. Blue is better than random."}}
lines = untuned(
    small(
        pick(scores(record, "a"), metric=["accuracy", "balanced_accuracy", "auroc", "brier", "r2"])
    )
)
leads = {
    METRIC_NAMES[name]: leads_over_random(own).dropna().mean()
    for name, own in lines.groupby("metric", sort=False)
}
plot_heat(pd.DataFrame(leads), "Lead over random, in points", reach=8, layout=".1f")

# %% [markdown]
# ## Ask your own table
#
# ```sh
# tabdistill compare my.csv --target churn \
#     --methods guided,k-means,leverage -o report.html
# ```
#
# The same comparison on this build's table. Its recommendation rests on the validation rows.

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
display(live.note(), Sentences([str(comparison.recommendation)]))

# %% mystnb={"image": {"alt": "Test scores of four methods against size, with the full table as a dashed line."}, "figure": {"caption": "XGBoost's test scores, with 95% intervals over test rows and two seeds."}}
comparison.plot()
