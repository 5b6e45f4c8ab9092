# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Regression
#
# *Paper A, section 6.7.2, Tables 16 to 19 and Figures 7 to 9.* The sums are [those of
# classification](classification.ipynb), over two other scores:
#
# $$\mathrm{MSE} = \frac1n \sum_i (y_i - \hat y_i)^2 \qquad r = \frac{\operatorname{cov}(y, \hat y)}{\sigma_y \sigma_{\hat y}}$$
#
# For the MSE the sign is turned, so that smaller is still better. Pearson's $r$ forgives
# predictions that are shifted or stretched, and the MSE does not. The paper drops `k-means` here,
# and we keep it.
#
# ## On one table
#
# Pearson's $r$ in points, with the compact grids.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of results/

# %%
from IPython.display import display

from tabdistill_lib.papers.analysis.beyond import untuned
from tabdistill_lib.papers.analysis.layouts import every_score
from tabdistill_lib.papers.analysis.lineups import LEARNERS_A, STUDY_A
from tabdistill_lib.papers.analysis.paper_a import sums
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import quote
from tabdistill_lib.papers.chapters.recorded import basis, open_results, verdicts
from tabdistill_lib.papers.chapters.sheets import live_table, short, sortable
from tabdistill_lib.papers.figures.common import plot_bars, plot_trends
from tabdistill_lib.papers.figures.ranks import plot_ranks
from tabdistill_lib.study.views import by_dataset, pick, scores, small

live = Live(dataset, target, ratio, task="regression")
run = live.run(STUDY_A, LEARNERS_A)
display(live.note(), live_table(pick(scores(run, LIVE), metric="pearson")))

# %% [markdown]
# ## Across tables
#
# All figures are means over the three learners. `guided` was developed on some of these tables, so
# it joins only the ranks, which leave those out.

# %%
record = open_results(results)
lines = small(scores(record, "a"))
others = lines[lines.method != "guided"]
both = {"Pearson's r": pick(others, metric="pearson"), "MSE": pick(others, metric="mse")}
basis(record, "a")

# %% mystnb={"image": {"alt": "Bars of each method's mean relative loss by Pearson's r and by the MSE."}, "figure": {"caption": "The mean relative loss over the four sizes, which is SND over the number of tables, with 95% intervals."}}
label = "Loss, in % of the full table's score"
plot_bars({name: by_dataset(own, "relative_loss") for name, own in both.items()}, label)

# %% mystnb={"image": {"alt": "Each method's relative loss against the share of rows kept."}, "figure": {"caption": "The same by size. The dashed line is the full table."}}
plot_trends(both, "relative_loss", label, whiskers=False)

# %% mystnb={"image": {"alt": "The methods' mean ranks by the MSE."}, "figure": {"caption": "Mean ranks by the MSE. A black bar joins methods that the tables cannot tell apart. Tables that guided was developed on are left out."}}
plot_ranks(by_dataset(untuned(pick(lines, metric="mse")), "loss"))

# %% [markdown]
# ### SD and SND of Pearson's r
#
# Sums over {glue:text}`n` tables.

# %%
complete = by_dataset(both["MSE"], "loss").dropna()
shares = complete.abs().sum(axis=1) / complete.abs().to_numpy().sum()
quote(n=len(complete), share=100 * shares.max())
short(sums(both["Pearson's r"]), 2)

# %% [markdown]
# ### SD and SND of the MSE
#
# SD adds errors in the targets' own units, and one table alone makes up {glue:text}`share`% of it.
# Read SND.

# %%
short(sums(both["MSE"]), 1)

# %% [markdown]
# ### Every score
#
# Pearson's $r$ in points.

# %%
sortable(every_score(record, pick(lines, metric="pearson")))

# %% [markdown]
# ## Verdict

# %%
verdicts(record, "regression")
