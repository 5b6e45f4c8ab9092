# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Do tails foretell the loss?
#
# *Paper A, section 6.7.1 and Tables 14 and 15.* If [tailness](tailness.ipynb) told how well a table
# distils, one could know the outcome before trying. The paper correlates each measure with the loss
# of accuracy over its classification tables, and finds a link only for the tail ratio: heavier
# tails, smaller loss.
#
# ## Across tables

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of results/

# %%
import numpy as np
import pandas as pd
from IPython.display import display

from tabdistill_lib.papers.analysis.beyond import main_scores
from tabdistill_lib.papers.analysis.lineups import PAPER_A
from tabdistill_lib.papers.analysis.paper_a import correlations, tails
from tabdistill_lib.papers.analysis.statistics import correlation_interval
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import quote
from tabdistill_lib.papers.chapters.recorded import basis, open_results, verdicts
from tabdistill_lib.papers.chapters.sheets import live_table
from tabdistill_lib.papers.figures.common import plot_datasets, plot_heat
from tabdistill_lib.report.figures import percent
from tabdistill_lib.study.views import ACCURACY_OR_R2, by_dataset, pick, scores

record = open_results(results)
lines, heavy = main_scores(record, task="classification"), tails(record)
losses = by_dataset(lines, "loss")
basis(record, "a")

# %% mystnb={"image": {"alt": "A dot for each table: its tail ratio against its mean loss."}, "figure": {"caption": "The tail ratio against the mean loss of the paper's seven methods, with the least-squares line and its 95% band."}}
theirs = by_dataset(pick(lines, label=PAPER_A), "loss").mean(axis=1, skipna=False)
plot_datasets(heavy.tail_ratio, theirs, ("Tail ratio", "Loss of accuracy, in points"))

# %% mystnb={"image": {"alt": "The correlation of each method's loss with each measure of tailness."}, "figure": {"caption": "Correlation over tables between tailness and the mean loss."}}
plot_heat(correlations(losses, heavy), "Pearson's r", reach=1)

# %% mystnb={"image": {"alt": "The correlation of each method's loss with the tail ratio, at each size."}, "figure": {"caption": "The tail ratio's correlation with the loss, by the share of rows kept."}}
by_size = {
    percent(size): correlations(by_dataset(own, "loss"), heavy).tail_ratio
    for size, own in lines.groupby("ratio", sort=False)
}
plot_heat(pd.DataFrame(by_size).rename_axis(columns="ratio"), "Pearson's r", reach=1)

# %%
facts = pick(record.datasets, part="a").set_index("dataset")
quote(
    chance=f"{correlation_interval(heavy.tail_ratio, losses['random']):.2f}",
    classes=f"{correlation_interval(np.log(facts.classes.where(facts.classes > 0)), theirs):.2f}",
)
verdicts(record, "tails-and-loss")

# %% [markdown]
# Two checks on what such a correlation means. For a random sample it is {glue:text}`chance`:
# whatever that shares with the methods' belongs to the tables, and not to distillation. And a much
# plainer property, the logarithm of the number of classes, correlates with the same loss at
# {glue:text}`classes`.
#
# ## Where one table falls

# %%
live = Live(dataset, target, ratio)
run = live.run(["k-center", "leverage"], ["xgboost"], measures=["tailness"])
quote(own=tails(run, LIVE).tail_ratio.mean(), metric=live.metric)
display(live.note(), live_table(pick(scores(run, LIVE), metric=ACCURACY_OR_R2)))

# %% [markdown]
# This table has a tail ratio of {glue:text}`own`. Its scores are {glue:text}`metric` in points.
