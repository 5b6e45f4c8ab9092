# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Do settings matter more on a small table?
#
# *This chapter follows section 6.8 and Table 20 of the [Comparison
# paper](../references.md#the-comparison-paper).*
#
# If a [learner](../docs/glossary.md#learner) is more sensitive to its settings on a [small
# table](../docs/glossary.md#small-table), it must be tuned with more care, and the settings that
# suited the full table may no longer do.
#
# The paper measures this by XGBoost's [spread](../docs/glossary.md#spread), which is the standard
# deviation of its accuracy over its [grid](../docs/glossary.md#grid). It finds that distilling
# makes the *variance*, which is the square of the spread, about ten times larger. It also finds
# that the spread then hardly depends on how small the table is.
#
# ## On one dataset
#
# The table gives the spread in [points](../docs/glossary.md#point), by the share of rows kept.
# Compare each entry with the full table's.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

from IPython.display import display

from tabdistill_lib.papers.analysis.paper_a import spread_growth
from tabdistill_lib.papers.analysis.samples import Ratio
from tabdistill_lib.papers.chapters.cards import verdicts
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import live_table, short
from tabdistill_lib.papers.chapters.wording import amount
from tabdistill_lib.papers.figures.common import plot_bars
from tabdistill_lib.report.figures import percent
from tabdistill_lib.study.views import ACCURACY_OR_R2, by_dataset, complete, pick, scores

live = Live(dataset, target, ratio)
run = live.run(
    ["guided", "k-center", "leverage"], ["xgboost"], grid="paper", ratios=sorted({0.25, ratio})
)
display(live.note(), live_table(pick(scores(run, LIVE), metric=ACCURACY_OR_R2), "spread", "ratio"))

# %% [markdown]
# ## Across datasets
#
# The figure divides each small table's spread by the full table's. A variance that is ten times
# larger would put a method at 3.2. If size did not matter, the two panels would look alike.

# %%
record = open_results(results)
lines = spread_growth(complete(pick(scores(record, "a"), metric="accuracy", learner="xgboost")))
basis(record, lines)

# %% mystnb={"image": {"alt": "How many times larger each method's spread is than the full table's, at 5% and at half size."}, "figure": {"caption": "XGBoost's spread of accuracy, as a multiple of the full table's. The dots are geometric means, with 95% intervals."}}
growth = {f"At {percent(r)}": by_dataset(pick(lines, ratio=r), "growth") for r in (0.05, 0.5)}
plot_bars(growth, "Spread, as a multiple of the full table's", geometric=True)

# %%
spreads = by_dataset(lines, "spread", ["label", "ratio"])
say(
    "Here is the mean spread itself, in points, by the share of rows kept. That of the full table "
    f"is {by_dataset(lines, 'full_spread').mean(axis=None):.1f}."
)
short(spreads.mean().unstack(sort=False).rename(columns=percent))

# %% [markdown]
# ## Verdicts

# %%
verdicts(record, "nature")

# %% [markdown]
# ## What we learnt

# %%
small_sample, half = (amount(Ratio(own["random"]).interval(), " times") for own in growth.values())
say(
    f"A random half has {half} the spread of the full table, and a random 5% has "
    f"{small_sample}. That much comes from having fewer rows, so only growth beyond it can be "
    "blamed on a method. Tune a learner on the table that it will really train on."
)
