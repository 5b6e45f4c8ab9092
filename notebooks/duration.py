# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Duration
#
# *Paper A, sections 7 and 8.5, and Table 21.* A method's time counts against what it saves. Times
# are CPU seconds on one thread, for making one table from nothing, so a generator pays for its
# training at every size. They measure our implementations, not the paper's:
# [](../docs/benchmarks.md) has ours on large tables.
#
# ## On one table

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of results/

# %%
from IPython.display import display

from tabdistill_lib.papers.analysis.beyond import main_scores, untuned
from tabdistill_lib.papers.analysis.lineups import LEARNERS_A, STUDY_A
from tabdistill_lib.papers.analysis.paper_a import durations
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.recorded import basis, open_results, verdicts
from tabdistill_lib.papers.chapters.sheets import short
from tabdistill_lib.papers.figures.common import plot_bars, plot_trade
from tabdistill_lib.report.figures import percent
from tabdistill_lib.study.views import by_dataset, pick, scores

live = Live(dataset, target, ratio)
run = live.run(STUDY_A, [])
live.note()

# %% mystnb={"image": {"alt": "Each method's seconds, on a log scale."}, "figure": {"caption": "The time to make one table."}}
plot_bars({"": by_dataset(durations(run, LIVE), "seconds")}, "CPU seconds", geometric=True)

# %% [markdown]
# ## Across tables
#
# Mean seconds over the classification tables, by the share of rows kept.

# %%
record = open_results(results)
took = pick(durations(record), task="classification")
means = by_dataset(took, "seconds", ["label", "ratio"]).dropna().mean()
display(basis(record, "a"), short(means.unstack(sort=False).rename(columns=percent), 3))

# %% mystnb={"image": {"alt": "Each method's loss of accuracy against its time."}, "figure": {"caption": "Time against loss, over the four sizes. Lower left is better, and the full table loses nothing. Tables that guided was developed on are left out."}}
losses = by_dataset(untuned(main_scores(record, task="classification")), "loss")
labels = "CPU seconds (geometric mean)", "Loss of accuracy, in points"
plot_trade(by_dataset(took, "seconds"), losses, labels, log_x=True)

# %% [markdown]
# ## What the time buys
#
# The three learners' grids together take this many seconds on a table, on average.

# %%
grids = pick(scores(record, "a"), metric="accuracy", label=["full", "random"])
per_table = by_dataset(grids.dropna(subset="value"), "seconds", "ratio").mean() * len(LEARNERS_A)
short(per_table.rename(percent).to_frame("seconds").T)

# %%
verdicts(record, "duration")

# %% [markdown]
# The last claim can be judged only by a study that has that table. [](../docs/benchmarks.md#speed)
# times our `k-center` on made-up rows of the same size.
