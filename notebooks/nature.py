# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Does distillation change a table's nature?
#
# *Paper A, section 6.8 and Table 20.* The paper takes XGBoost's [spread over the
# grid](baselines.ipynb) as a table's nature. If the spread grows, settings matter more on the small
# table, and the ones that suited the full table may no longer do.
#
# ## On one table
#
# The standard deviation of XGBoost's {glue:text}`metric` over its grid, in points, by the share of
# rows kept.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of results/

# %%
from IPython.display import display

from tabdistill_lib.papers.analysis.paper_a import spread_growth
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import quote
from tabdistill_lib.papers.chapters.recorded import basis, open_results, verdicts
from tabdistill_lib.papers.chapters.sheets import live_table, short
from tabdistill_lib.papers.figures.common import plot_bars
from tabdistill_lib.report.figures import percent
from tabdistill_lib.study.views import ACCURACY_OR_R2, by_dataset, pick, scores

live = Live(dataset, target, ratio)
run = live.run(
    ["guided", "k-center", "leverage"], ["xgboost"], grid="paper", ratios=sorted({0.25, ratio})
)
quote(metric=live.metric)
display(live.note(), live_table(pick(scores(run, LIVE), metric=ACCURACY_OR_R2), "spread", "ratio"))

# %% [markdown]
# ## Across tables

# %%
record = open_results(results)
lines = spread_growth(pick(scores(record, "a"), metric="accuracy", learner="xgboost"))
basis(record, "a")

# %% mystnb={"image": {"alt": "How many times larger each method's spread is than the full table's, at 5% and at half size."}, "figure": {"caption": "XGBoost's spread of accuracy as a multiple of the full table's: geometric means with 95% intervals."}}
growth = {f"At {percent(r)}": by_dataset(pick(lines, ratio=r), "growth") for r in (0.05, 0.5)}
plot_bars(growth, "Spread, as a multiple of the full table's", geometric=True)

# %% [markdown]
# The mean spread itself, in points. The full table's is {glue:text}`full`.

# %%
spreads = by_dataset(lines, "spread", ["label", "ratio"]).dropna()
quote(full=by_dataset(lines, "full_spread").loc[spreads.index].mean(axis=None))
short(spreads.mean().unstack(sort=False).rename(columns=percent))

# %% [markdown]
# The paper's closing section says that the *variance* grows tenfold, where its measure is the
# standard deviation. We test the measure. A tenfold variance would be a spread 3.2 times as large.

# %%
verdicts(record, "nature")
