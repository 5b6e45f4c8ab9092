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

from tabdistill_lib.chapters.live import LIVE, Live
from tabdistill_lib.chapters.notes import quote
from tabdistill_lib.chapters.recorded import basis, open_results, verdicts
from tabdistill_lib.chapters.sheets import live_table, short, sortable
from tabdistill_lib.report.studies.beyond import untuned
from tabdistill_lib.report.studies.figures import plot_bars, plot_trends
from tabdistill_lib.report.studies.layouts import every_score
from tabdistill_lib.report.studies.lineups import LEARNERS_A, STUDY_A, TUNED_ON
from tabdistill_lib.report.studies.paper_a import sums
from tabdistill_lib.report.studies.rank_figure import plot_ranks
from tabdistill_lib.report.studies.views import by_dataset, pick, scores, small

live = Live(dataset, target, ratio, task="classification")
run = live.run(STUDY_A, LEARNERS_A)
display(live.note(), live_table(pick(scores(run, LIVE), metric="accuracy")))

# %% [markdown]
# ## Across tables
#
# All figures are means over the three learners.

# %%
record = open_results(results)
lines = small(scores(record, "a"))
both = {
    "Accuracy": pick(lines, metric="accuracy"),
    "Balanced accuracy": pick(lines, metric="balanced_accuracy"),
}
basis(record, "a")

# %% mystnb={"image": {"alt": "Bars of each method's mean loss of accuracy and of balanced accuracy."}, "figure": {"caption": "The mean loss over the four sizes, which is SD over the number of tables, with 95% intervals. They mostly show how much tables differ. Paired comparisons, below, are far sharper."}}
plot_bars({name: by_dataset(own, "loss") for name, own in both.items()}, "Loss, in points")

# %% mystnb={"image": {"alt": "Each method's relative loss against the share of rows kept."}, "figure": {"caption": "The mean relative loss, which is SND over the number of tables. The dashed line is the full table."}}
plot_trends(both, "relative_loss", "Loss, in % of the full table's score", whiskers=False)

# %% mystnb={"image": {"alt": "The methods' mean ranks by accuracy."}, "figure": {"caption": "Mean ranks by accuracy. A black bar joins methods that the tables cannot tell apart. Tables that guided was developed on are left out."}}
plot_ranks(by_dataset(untuned(both["Accuracy"]), "loss"))

# %% [markdown]
# ### SD and SND of accuracy
#
# Sums over {glue:text}`n` tables. For `guided` they include the {glue:text}`tuned` that it was
# developed on.

# %%
complete = by_dataset(both["Accuracy"], "loss").dropna().index
quote(n=len(complete), tuned=int(complete.isin(TUNED_ON).sum()))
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
sortable(every_score(record, both["Accuracy"]))

# %% [markdown]
# ## Verdicts

# %%
verdicts(record, "classification")
