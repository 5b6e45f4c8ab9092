# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # A faster parameter search
#
# *Paper B, section 4.2 and Figure 5.* One use of a small table is to try many settings on it, and
# train the best on all rows. That pays if distilling and searching together take less time than the
# search on the full table, and if the settings found are as good.
#
# The paper does not give its grid, so we take [paper A's for XGBoost](learners.ipynb). Times are
# CPU seconds, and cover the autoencoder, the distillation, and every fit with its scoring.
# **Regret** is how many points the full table loses with the small table's settings, in place of
# its own.
#
# ## On one table
#
# The score is {glue:text}`metric`.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of results/

# %%
from IPython.display import display

from tabdistill_lib.papers.analysis.layouts import search_table
from tabdistill_lib.papers.analysis.lineups import MATCHING
from tabdistill_lib.papers.analysis.paper_b import searches
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import quote
from tabdistill_lib.papers.chapters.recorded import basis, open_results, verdicts
from tabdistill_lib.papers.chapters.sheets import short, sortable
from tabdistill_lib.papers.figures.special import plot_search_times
from tabdistill_lib.study.views import pick

live = Live(dataset, target, ratio)
run = live.run([*MATCHING, "guided"], ["xgboost"], grid="paper")
quote(metric=live.ranking_metric)
table = search_table(run, searches(run, LIVE))
display(live.note(), short(table.set_index("method").drop(columns="dataset"), 2))

# %% [markdown]
# ## Across tables

# %%
record = open_results(results)
lines = searches(record)
basis(record, "b-search")

# %% mystnb={"image": {"alt": "The time to distil and to search, for each method and for the full table."}, "figure": {"caption": "Mean time from the table to the chosen settings, at 10%."}}
plot_search_times(lines)

# %%
own = pick(lines, label=MATCHING)
points = pick(record.scores, part="b-search").settings.nunique()
quote(
    points=points, even=f"{points * own.distil.mean() / (own.full_search - own.search).mean():,.0f}"
)
sortable(search_table(record, lines), 2)

# %% [markdown]
# Distilling is paid once, and each further setting is cheaper on the small table. This grid has
# {glue:text}`points` points. At these rates, matching breaks even with the full search at about
# {glue:text}`even`. `random` needs no such start.

# %%
verdicts(record, "search")
