# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Can a small table speed up tuning?
#
# *This chapter follows section 4.2 and Figure 5 of the [Condensation
# paper](../references.md#the-condensation-paper).*
#
# Tuning a [learner](../docs/glossary.md#learner) means training it many times with different
# settings. Why not try the settings on a [small table](../docs/glossary.md#small-table), and train
# only the winner on all rows? That pays if two things hold. Distilling and searching together must
# be quicker than searching on the [full table](../docs/glossary.md#full-table), and the settings
# that are found must be as good.
#
# The paper finds that both hold for [matching](../docs/glossary.md#matching) and XGBoost. It does
# not say how many settings it tried.
#
# We measure the quality of the settings by their *regret*. That is the score of the full table with
# its own best settings, minus its score with the settings that the small table chose. Times are CPU
# seconds, and include the [autoencoder](../docs/glossary.md#autoencoder).
#
# ## On one dataset
#
# A speed-up above 1 means that the small table saved time. A regret near zero means that its
# settings were as good.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

from IPython.display import display

from tabdistill_lib.papers.analysis.layouts import search_table
from tabdistill_lib.papers.analysis.lineups import MATCHING
from tabdistill_lib.papers.analysis.paper_b import searches
from tabdistill_lib.papers.chapters import findings
from tabdistill_lib.papers.chapters.cards import verdicts
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import short, sortable
from tabdistill_lib.papers.figures.special import plot_search_times
from tabdistill_lib.study.views import pick

live = Live(dataset, target, ratio)
run = live.run([*MATCHING, "guided"], ["xgboost"], grid="paper")
table = search_table(run, searches(run, LIVE))
display(live.note())
say(
    f"The first three columns are seconds. The score and the regret are points of {live.ranking_metric}."
)
short(table.set_index("method").drop(columns="dataset"), 2)

# %% [markdown]
# ## A short search
#
# We first try [the Comparison paper's settings for XGBoost](learners.ipynb). The hatched part of
# each bar is the time to distil. A method saves time if its whole bar is shorter than the bar
# `full`.

# %%
record = open_results(results)
lines = searches(record)
basis(record, lines)

# %% mystnb={"image": {"alt": "The time to distil and to search, for each method and for the full table."}, "figure": {"caption": "The mean time until the settings are chosen, with 10% of the rows."}}
plot_search_times(lines)

# %%
own = pick(lines, label=MATCHING)
points = pick(record.scores, part="b-search").settings.nunique()
even = points * own.distil.mean() / (own.full_search - own.search).mean()
sortable(search_table(record, lines), "short-search", 2)

# %% [markdown]
# ## A long search
#
# Distilling is paid for once, and every further setting is cheaper on the small table. A long
# search therefore favours the paper, and our verdicts rest on one of 1,000 settings.

# %%
long = searches(record, "b-long-search")
basis(record, long)

# %% mystnb={"image": {"alt": "The time to distil and to search 1,000 settings, for each method and for the full table."}, "figure": {"caption": "The mean time until the best of 1,000 settings is chosen, with 10% of the rows."}}
plot_search_times(long)

# %%
sortable(search_table(record, long), "long-search", 2)

# %% [markdown]
# ## Verdicts

# %%
verdicts(record, "search")

# %% [markdown]
# ## What we learnt

# %%
say(
    f"Whether matching saves time depends on the length of the search. At the rates of our search "
    f"of {points} settings, it would break even with the full search at about {even:,.0f} settings. "
    "A random sample costs nothing to make, so it saves time from the first setting."
)
if beside_random := findings.search_beside_random(long):
    say(f"The long search shows whether matching repays its cost. {beside_random}")

# %% [markdown]
# Searching on all rows is not the only rival. [A later chapter](tuning.ipynb) gives several ways to
# search the same amount of time.
