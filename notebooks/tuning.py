# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # The best way to spend tuning time
#
# The [Condensation paper](../references.md#the-condensation-paper) finds that [a small table speeds
# up a search](search.ipynb) for a [learner](../docs/glossary.md#learner)'s settings. Its only rival
# is the same search on all rows. Someone who is short of time has other choices. Given the same
# time, which finds the best settings?
#
# We search among 200 settings of [XGBoost](../docs/glossary.md#xgboost), in six ways:
#
# successive halving
# : This is scikit-learn's `HalvingGridSearchCV`. It tries every setting on a few random rows, and
#   gives the best third three times as many rows, again and again. Its time sets the budget for the
#   other five.
#
# all rows
# : We try settings on the [full table](../docs/glossary.md#full-table), in a random order, until
#   the time is up.
#
# `guided` and `random`
# : We make a [small table](../docs/glossary.md#small-table) of 5%, and try settings on it until the
#   time is up. The time to distil counts.
#
# "best 3 refitted"
# : We do the same, but keep enough time to try the three best settings on the full table.
#
# Each way chooses on [validation rows](../docs/glossary.md#training-validation-and-test-rows). We
# then train its pick on all rows, and take its test score minus that of XGBoost's default settings.
# A way that has no time for even one setting keeps the defaults.
#
# ## Does a small table rank the settings rightly?
#
# A small table can stand in for the full one only if both prefer the same settings. The figure
# shows the correlation between their two rankings, where 1 is full agreement and 0 is none.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%


from tabdistill_lib.papers.analysis.samples import Mean
from tabdistill_lib.papers.analysis.searching import rank_agreement, strategies
from tabdistill_lib.papers.chapters import findings
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import sortable
from tabdistill_lib.papers.chapters.wording import amount, standing, tally
from tabdistill_lib.papers.figures.common import plot_bars
from tabdistill_lib.study.views import by_dataset, pick, scores

record = open_results(results)
lines = strategies(record)
basis(record, pick(scores(record, "search"), dataset=list(lines.dataset.unique())))

# %% mystnb={"image": {"alt": "The correlation between the rankings of settings on a small table and on the full one."}, "figure": {"caption": "Spearman's correlation of the settings' validation errors, with 95% intervals."}}
agreement = by_dataset(rank_agreement(record), "agreement")
plot_bars({"": agreement}, "Agreement with the full table's ranking")

# %%
if len(agreement) > 1:
    means = {name: amount(Mean(own).interval(), "", ".2f") for name, own in agreement.items()}
    say(
        f"The mean correlation is {means['guided']} for `guided`, and {means['random']} for a random "
        f"sample. For `guided` it falls as low as {agreement['guided'].min():.2f}, on "
        f"`{agreement['guided'].idxmin()}`."
    )

# %% [markdown]
# ## Which way finds the best settings?
#
# Zero is the default settings, so a bar to the left of zero means that searching did harm. The
# short budget is what halving takes for 50 settings, and the long one what it takes for all 200.

# %% mystnb={"image": {"alt": "The gain over XGBoost's default settings for six ways to search, at two budgets."}, "figure": {"caption": "The gain over the default settings, in points of AUROC or R², with 95% intervals."}}
budgets = {"Short budget": 50, "Long budget": 200}
gains = {name: by_dataset(pick(lines, size=size), "gain") for name, size in budgets.items()}
plot_bars(gains, "Gain over the default settings, in points")

# %%
table = lines.groupby(["dataset", "size", "label"], sort=False)[["seconds", "gain"]].mean()
headings = {"size": "settings that halving tried", "label": "way to search"}
sortable(table.reset_index().rename(columns=headings), "searches", 2)

# %% [markdown]
# ## What we learnt

# %%
for name, own in gains.items():
    if len(own) > 1:
        rivals = own.drop(columns="all rows").sub(own["all rows"], axis=0)
        best = own.mean().idxmax()
        say(
            f"{name}: the way with the highest mean was “{best}”. "
            f"{standing('Its picks', Mean(own[best]).interval(), 'the default settings')}. "
            + tally(rivals, "other ways", "searching on all rows")
        )
say(findings.tuning_on_a_small_table(lines))

# %% [markdown]
# A small table prefers settings that suit few rows, such as shallow trees, and on some datasets
# those are poor settings for all rows. So if your final model will train on all rows, use successive
# halving, or search on all rows for as long as you can afford. Tune on a small table when the final
# model will train on that small table too. Whichever way you search, check the winner against the
# default settings before you trust it.
