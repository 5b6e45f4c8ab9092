# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Classification
#
# *Paper A, section 6.7.1, Tables 10 to 13 and Figures 2 to 4.* This is the paper's main result.
# With $b_i$ the full table's score on dataset $i$, and $d_i$ the small one's, it sums the losses in
# two ways:
#
# $$\mathrm{SD} = \sum_i (b_i - d_i) \qquad \mathrm{SND} = \sum_i \frac{b_i - d_i}{b_i}$$
#
# Smaller is better, and the full table has zero. Balanced accuracy is the mean of the classes'
# recalls, so it also counts the rare classes that accuracy forgives.
#
# ## On one table
#
# Accuracy in points, with the compact grids.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of results/

# %%
from IPython.display import display

from tabdistill_lib.papers.analysis.beyond import mean_loss, untuned
from tabdistill_lib.papers.analysis.layouts import every_score
from tabdistill_lib.papers.analysis.lineups import LEARNERS_A, STUDY_A
from tabdistill_lib.papers.analysis.paper_a import sums
from tabdistill_lib.papers.chapters.departures import updates_of
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import quote
from tabdistill_lib.papers.chapters.recorded import basis, open_results, verdicts
from tabdistill_lib.papers.chapters.sheets import live_table, short, sortable
from tabdistill_lib.papers.figures.common import plot_bars, plot_trends
from tabdistill_lib.papers.figures.ranks import plot_ranks
from tabdistill_lib.study.views import by_dataset, pick, scores, small

live = Live(dataset, target, ratio, task="classification")
run = live.run(STUDY_A, LEARNERS_A)
display(live.note(), live_table(pick(scores(run, LIVE), metric="accuracy")))

# %% [markdown]
# ## Across tables
#
# All figures are means over the three learners. `guided` was developed on some of these tables, so
# it joins only the ranks, which leave those out.

# %%
record = open_results(results)
lines = small(scores(record, "a"))
others = lines[lines.method != "guided"]
both = {
    "Accuracy": pick(others, metric="accuracy"),
    "Balanced accuracy": pick(others, metric="balanced_accuracy"),
}
basis(record, "a")

# %% mystnb={"image": {"alt": "Bars of each method's mean loss of accuracy and of balanced accuracy."}, "figure": {"caption": "The mean loss over the four sizes, which is SD over the number of tables, with 95% intervals. They mostly show how much tables differ. Paired comparisons, below, are far sharper."}}
plot_bars({name: by_dataset(own, "loss") for name, own in both.items()}, "Loss, in points")

# %% mystnb={"image": {"alt": "Each method's relative loss against the share of rows kept."}, "figure": {"caption": "The mean relative loss, which is SND over the number of tables. The dashed line is the full table."}}
plot_trends(both, "relative_loss", "Loss, in % of the full table's score", whiskers=False)

# %% mystnb={"image": {"alt": "The methods' mean ranks by accuracy."}, "figure": {"caption": "Mean ranks by accuracy. A black bar joins methods that the tables cannot tell apart. Tables that guided was developed on are left out."}}
plot_ranks(by_dataset(untuned(pick(lines, metric="accuracy")), "loss"))

# %% [markdown]
# ### SD and SND of accuracy
#
# Sums over {glue:text}`n` tables.

# %%
quote(n=len(by_dataset(both["Accuracy"], "loss").dropna()))
short(sums(both["Accuracy"]), 2)

# %% [markdown]
# ### SD and SND of balanced accuracy

# %%
short(sums(both["Balanced accuracy"]), 2)

# %% [markdown]
# ### Every score
#
# Accuracy in points.

# %%
sortable(every_score(record, pick(lines, metric="accuracy")))

# %% [markdown]
# ## Verdicts
#
# The sizes of the losses can be checked without trusting any method's code: a random half loses
# {glue:text}`half`% of accuracy, and a random 5% loses {glue:text}`twentieth`%.
#
# Read the verdicts on `ctgan` and `tvae` with care. An epoch is one update for every 500 rows, so
# here `ctgan` got a median of {glue:text}`updates` updates. With SDV's defaults, a table of 30,000
# rows gives it 18,000. A network with few updates may learn next to nothing, and the verdicts hold
# only for this run's sizes.

# %%
sample = pick(both["Accuracy"], label="random")
quote(
    half=mean_loss(pick(sample, ratio=0.5), "relative_loss"),
    twentieth=mean_loss(pick(sample, ratio=0.05), "relative_loss"),
    updates=f"{updates_of(record, 'ctgan').median():,.0f}",
)
verdicts(record, "classification")
