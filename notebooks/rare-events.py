# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Rare events and weights
#
# Many real tables are about something rare, such as fraud or a machine's failure. If 1% of 30,000
# rows are such *events*, a random 5% holds only 15 of them. How can a [small
# table](../docs/glossary.md#small-table) teach a model about events? Neither paper asks this.
#
# The obvious answer is to keep more events than their share. But a model then comes to believe that
# events are common, and predicts them far too often. So we watch two things:
#
# - The [AUROC](../docs/glossary.md#auroc) says whether the model ranks events above other rows.
# - The *rate* is the model's mean predicted probability, divided by the true share of events. It
#   should be near 1, and we accept 0.75 to 1.33.
#
# [Weights](../docs/glossary.md#weight) remove the conflict. A small table can keep every event, and
# give each of its other rows a weight that says how many rows it stands for. A
# [learner](../docs/glossary.md#learner) that heeds the weights then sees the true share.
#
# ```python
# small = distill(table, "fraud", ratio=0.05, weights="w")
# features = small.drop(columns=["fraud", "w"])
# model.fit(features, small["fraud"], sample_weight=small["w"])
# ```
#
# ## Five ways to keep 5%
#
# We thinned real datasets until 1% of their rows were events, kept 5% of the rows, and trained
# XGBoost. Besides `guided`, we tried `undersample`, which keeps as many events as other rows if it
# can, and `uncertainty`, which keeps the rows about which a model is least sure. These results come
# from [the library's benchmark](../docs/benchmarks.md), and we developed `guided` on the datasets
# in the left panel.
#
# First look at the ranking. A longer bar is better.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05

# %%
import warnings

import numpy as np
import pandas as pd
from IPython.display import display

from tabdistill_lib import TabdistillWarning, distill
from tabdistill_lib.papers.analysis.benchmark import (
    RARE_PARTS,
    gap_closed,
    predicted_rates,
    seed_means,
)
from tabdistill_lib.papers.analysis.beyond import leads_over_random
from tabdistill_lib.papers.analysis.samples import Mean
from tabdistill_lib.papers.chapters.live import Live
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import basis, open_benchmark
from tabdistill_lib.papers.chapters.sheets import short, sortable
from tabdistill_lib.papers.chapters.wording import amount
from tabdistill_lib.papers.figures.common import plot_bars
from tabdistill_lib.study.views import by_dataset, pick, scores, small

benchmark = open_benchmark()
lines = pick(small(scores(benchmark, RARE_PARTS)), metric="auroc")
basis(benchmark, lines)

# %% mystnb={"image": {"alt": "Each method's lead in AUROC over a random sample when events are rare."}, "figure": {"caption": "The lead over a random sample, with 95% intervals. The two baselines ran only on the development datasets."}}
groups = dict(zip(["Development", "Other"], RARE_PARTS, strict=True))
leads = {name: leads_over_random(pick(lines, part=part)) for name, part in groups.items()}
plot_bars(leads, "Lead over a random sample, in points of AUROC")

# %% [markdown]
# Now look at the rate. A method that ranks well but lies far from 1 gives probabilities that you
# cannot use.

# %% mystnb={"image": {"alt": "Each method's predicted rate of events, as a multiple of the true rate."}, "figure": {"caption": "The predicted rate as a multiple of the true rate. The dots are geometric means, with 95% intervals."}}
rates = {name: predicted_rates(benchmark, part) for name, part in groups.items()}
plot_bars(rates, "Predicted rate over true rate (1 is right)", geometric=True)

# %% [markdown]
# A mean can hide a failure, so the table has every dataset. Sort by a rate to find the worst.

# %%
shown = ["full", "random", "guided", "guided (weighted)"]
values = by_dataset(pick(scores(benchmark, RARE_PARTS), metric="auroc"), "value")[shown]
every_rate = pd.concat(rates.values())[shown[2:]]
table = values.add_prefix("AUROC, ").join(every_rate.add_prefix("rate, "))
sortable(table.reset_index(), "rare-events", 2)

# %% [markdown]
# ## Weights keep a growing table fair
#
# Weights have a second use. A *replay buffer* is a small table that stands for all the data that
# has arrived so far. Each new batch is added to it, and it is distilled again. Without weights,
# every old row counts as one row, so the newest batch soon crowds out the others.
#
# Below, the training rows arrive in six batches, and the buffer holds a sixth of them. Each batch
# should end with a sixth of the buffer, which is 16.7%.

# %%
live = Live(dataset, target, ratio)
train, shares = live.split.train, {}
rows = train.rows.sample(frac=1, random_state=0).assign(arrival=np.arange(len(train)) % 6 + 1)
how = {"task": train.target.task, "kinds": train.kinds.to_dict() | {"arrival": "identifier"}}
how |= {"n_rows": len(train) // 6, "rounds": 4, "verbose": False}
for name, weights in (("with weights", "stands for"), ("without weights", None)):
    buffer = None
    for _, batch in rows.groupby("arrival"):
        buffer = pd.concat([buffer, batch])
        with warnings.catch_warnings(action="ignore", category=TabdistillWarning):
            buffer = distill(buffer, train.target.name, weights=weights, **how)
    held = buffer.assign(share=buffer[weights] if weights else 1).groupby("arrival")["share"].sum()
    shares[name] = 100 * held / held.sum()
display(live.note())
say(f"The buffer has {len(buffer):,} rows. The table gives each batch's share of it, in percent.")
short(pd.DataFrame(shares).fillna(0).rename("batch {}".format).T)

# %% [markdown]
# ## What we learnt

# %%
closed = gap_closed(seed_means(benchmark, RARE_PARTS[1], metric="auroc"))
worst = by_dataset(lines, "lead")["guided"]
say(
    f"On the datasets that it was not developed on, `guided` closed {closed['guided']:.0%} of the "
    f"gap in AUROC between a random sample and the full table. With weights it closed "
    f"{closed['guided (weighted)']:.0%}. So use weights whenever your learner takes them.",
    f"Without weights, its rate lay between {every_rate['guided'].min():.2f} and "
    f"{every_rate['guided'].max():.2f} on all {len(every_rate)} datasets. Its worst lead was "
    f"{amount(Mean(worst.nsmallest(1)).interval())}, on `{worst.idxmin()}`. A table with room for only a handful of "
    "events is unreliable however they are chosen.",
)
