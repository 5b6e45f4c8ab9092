# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Do heavy tails predict the loss?
#
# *This chapter follows section 6.7.1 and Tables 14 and 15 of the [Comparison
# paper](../references.md#the-comparison-paper).*
#
# It would be useful to know how well a dataset will distil before trying. The paper correlates each
# [measure of heavy tails](tailness.ipynb) with the [loss](../docs/glossary.md#loss) of accuracy. It
# finds a link only for the tail ratio, at about −0.5. That means that datasets with heavier tails
# lose *less*.
#
# ## Across datasets
#
# Each dot below is a dataset. If the paper is right, the dots fall from left to right. The shaded
# band shows how uncertain the line is.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

import numpy as np
import pandas as pd
from IPython.display import display

from tabdistill_lib.papers.analysis.beyond import main_scores
from tabdistill_lib.papers.analysis.lineups import PAPER_A
from tabdistill_lib.papers.analysis.paper_a import correlations, tails
from tabdistill_lib.papers.analysis.samples import Correlation
from tabdistill_lib.papers.chapters.cards import verdicts
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import live_table
from tabdistill_lib.papers.chapters.wording import amount
from tabdistill_lib.papers.figures.common import plot_datasets, plot_heat
from tabdistill_lib.report.figures import percent
from tabdistill_lib.study.views import ACCURACY_OR_R2, by_dataset, complete, mean_of, pick, scores

record = open_results(results)
lines, heavy = complete(main_scores(record, task="classification")), tails(record)
losses = by_dataset(lines, "loss")
basis(record, lines)

# %% mystnb={"image": {"alt": "A dot for each dataset: its tail ratio against its mean loss."}, "figure": {"caption": "The tail ratio against the mean loss of the paper's seven methods, with the best-fitting line and its 95% band."}}
theirs = mean_of(losses, PAPER_A)
plot_datasets(heavy.tail_ratio, theirs, ("Tail ratio", "Loss of accuracy, in points"))

# %% [markdown]
# The next figure gives that correlation for every method and every measure. The paper expects the
# column `tail_ratio` to be orange, and the others to be pale.

# %% mystnb={"image": {"alt": "The correlation of each method's loss with each measure of tailness."}, "figure": {"caption": "Correlations between tailness and the mean loss, over the datasets."}}
plot_heat(correlations(losses, heavy), "Correlation", reach=1)

# %% [markdown]
# The last figure parts the tail ratio's correlation by size. The paper finds it much the same at
# every size, except for `k-center`.

# %% mystnb={"image": {"alt": "The correlation of each method's loss with the tail ratio, at each size."}, "figure": {"caption": "The tail ratio's correlation with the loss, at each size."}}
by_size = {
    percent(size): correlations(by_dataset(own, "loss"), heavy).tail_ratio
    for size, own in lines.groupby("ratio", sort=False)
}
plot_heat(pd.DataFrame(by_size).rename_axis(columns="ratio"), "Correlation", reach=1)

# %% [markdown]
# ## Where one dataset falls

# %%
live = Live(dataset, target, ratio)
run = live.run(["k-center", "leverage"], ["xgboost"], measures=["tailness"])
display(live.note())
say(
    f"This dataset has a tail ratio of {tails(run, LIVE).tail_ratio.mean():.1f}. Find that value in "
    f"the first figure, and see whether the line foretells the losses of {live.metric} below."
)
live_table(pick(scores(run, LIVE), metric=ACCURACY_OR_R2))

# %% [markdown]
# ## Verdict

# %%
verdicts(record, "tails-and-loss")

# %% [markdown]
# ## What we learnt

# %%
facts = pick(record.datasets, part="a").set_index("dataset")
of_random = Correlation(losses["random"], heavy.tail_ratio).interval()
of_classes = Correlation(theirs, np.log(facts.classes.where(facts.classes > 0))).interval()
say(
    "Two checks show what such a correlation can mean. The loss of a plain random sample "
    f"correlates with the tail ratio at {amount(of_random, '', '.2f')}. Whatever the methods share "
    "with that is a property of the datasets, and not of distillation.",
    "A much plainer property, the logarithm of the number of classes, correlates with the methods' "
    f"loss at {amount(of_classes, '', '.2f')}. With so few datasets all of these intervals are "
    "wide, so it is safer to measure the loss on your own table than to predict it.",
)
