# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # How long does distilling take?
#
# *This chapter follows sections 7 and 8.5, and Table 21, of the [Comparison
# paper](../references.md#the-comparison-paper).*
#
# The time that a [method](../docs/glossary.md#method) takes counts against the time that it saves.
# Which method gives the best score for its time?
#
# The paper finds that `leverage` does. It reports that the neural generators are far slower, and
# that most methods take the same time at any size. The exception is `k-center`, whose time grows
# with the rows that it keeps, and which took 3,061 seconds on the paper's largest dataset.
#
# Our times are CPU seconds on one thread, for making one table from nothing. A
# [generator](../docs/glossary.md#generator) therefore pays for its training at every size. We time
# our own code and not the paper's, and [Benchmarks](../docs/benchmarks.md) times it on large
# tables.
#
# ## On one dataset
#
# The scale is logarithmic, so each labelled step is a factor of ten.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

from IPython.display import display

from tabdistill_lib.papers.analysis.beyond import main_scores, untuned
from tabdistill_lib.papers.analysis.lineups import FRAUD_SHAPED, LEARNERS_A, STUDY_A
from tabdistill_lib.papers.analysis.paper_a import durations
from tabdistill_lib.papers.chapters.cards import verdicts
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import short
from tabdistill_lib.papers.chapters.wording import as_code
from tabdistill_lib.papers.figures.common import plot_bars, plot_trade
from tabdistill_lib.report.figures import percent
from tabdistill_lib.study.views import by_dataset, complete, pick, scores

live = Live(dataset, target, ratio)
run = live.run(STUDY_A, [])
live.note()

# %% mystnb={"image": {"alt": "Each method's seconds, on a logarithmic scale."}, "figure": {"caption": "The time to make one small table."}}
plot_bars({"": by_dataset(durations(run, LIVE), "seconds")}, "CPU seconds", geometric=True)

# %% [markdown]
# ## Across datasets
#
# The table gives mean seconds on the classification datasets. Read along a row to see whether a
# method's time depends on the share of rows that it keeps.

# %%
record = open_results(results)
took = complete(pick(durations(record), task="classification"), "seconds")
means = by_dataset(took, "seconds", ["label", "ratio"]).mean()
display(basis(record, took), short(means.unstack(sort=False).rename(columns=percent), 3))

# %% [markdown]
# The figure sets time against [loss](../docs/glossary.md#loss), so the best methods are at the
# lower left. It includes `guided`, and so leaves out the datasets that we developed `guided` on.

# %% mystnb={"image": {"alt": "Each method's loss of accuracy against its time."}, "figure": {"caption": "Time against loss, averaged over the four sizes. The vertical lines are 95% intervals."}}
losses = by_dataset(untuned(main_scores(record, task="classification")), "loss")
labels = "CPU seconds (geometric mean)", "Loss of accuracy, in points"
plot_trade(by_dataset(took, "seconds"), losses, labels, log_x=True)

# %% [markdown]
# ## Why `k-center` need not be slow
#
# The paper's code measures every row's distance to every row that it keeps. We call that the *plain
# loop*. Ours finds the same rows, but skips the distances that cannot change the next choice. We
# timed both on random numbers in the shape of Credit Card Fraud, which is the paper's largest
# dataset, and kept half of the rows.

# %%
on_fraud = pick(durations(record, "a-loop"), dataset=FRAUD_SHAPED, method="k-center")
display(basis(record, on_fraud))
short(by_dataset(on_fraud, "seconds").mean().to_frame("CPU seconds"), 0)

# %% [markdown]
# ## What the time buys
#
# A smaller table is quicker to train on. The next table gives the mean seconds that all three
# learners' [grids](../docs/glossary.md#grid) take together, by the share of rows kept.

# %%
grids = pick(scores(record, "a"), metric="accuracy", label=["full", "random"])
per_table = by_dataset(grids.dropna(subset="value"), "seconds", "ratio").mean() * len(LEARNERS_A)
short(per_table.rename(percent).to_frame("seconds").T)

# %% [markdown]
# ## Verdicts

# %%
verdicts(record, "duration")

# %% [markdown]
# ## What we learnt

# %%
saved = per_table[1.0] - per_table[0.05]
usual = by_dataset(pick(took, ratio=0.05), "seconds").mean()
say(
    f"On these datasets, keeping 5% saves {saved:.1f} seconds each time that all three grids are "
    "run. A method that takes longer than that to make its table pays only if you use the table "
    "many times, or if training is much slower than it is here."
    + (f" That applies to {as_code(slow)}." if len(slow := usual.index[usual > saved]) else "")
)
