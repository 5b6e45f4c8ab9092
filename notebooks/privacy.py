# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Privacy against utility
#
# *Paper B, section 4 and Figure 1.* A coreset publishes real rows. Made-up rows can still lie very
# near them. The paper measures that by the distance to the closest record:
#
# $$\mathrm{DCR} = \Pr_{s \in S}\big[\, d(s, \text{training rows}) < d(s, \text{holdout}) \,\big]$$
#
# Fresh rows give 50%. That holds only if both sets are the same size, so we cut the training rows
# to the holdout's, which is all the rows that the method never saw. The cut drops some copies'
# sources, so copies score under 100%. `random`, which is all copies, marks that ceiling on each
# table.
#
# [Two more measures](../docs/privacy.md#the-measures) stand beside it. None is a guarantee.
#
# ## On one table
#
# All in percent, with the MLP's {glue:text}`metric` as the score.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of results/

# %%
from IPython.display import display

from tabdistill_lib.papers.analysis.layouts import privacy_table
from tabdistill_lib.papers.analysis.lineups import DIFFUSION, MATCHING, OURS
from tabdistill_lib.papers.analysis.paper_b import costs
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import quote
from tabdistill_lib.papers.chapters.recorded import basis, open_results, verdicts
from tabdistill_lib.papers.chapters.sheets import short, sortable
from tabdistill_lib.papers.figures.common import plot_trade
from tabdistill_lib.study.views import by_dataset, pick

live = Live(dataset, target, ratio)
run = live.run(
    [*MATCHING, *DIFFUSION, "guided-synthetic"], ["mlp"], grid="none", measures=["privacy"]
)
quote(metric=live.ranking_metric)
display(
    live.note(),
    short(privacy_table(run, costs(run, LIVE)).set_index("method").drop(columns="dataset")),
)

# %% [markdown]
# ## Across tables

# %%
record = open_results(results)
lines = pick(costs(record), ratio=0.1, variant="")
basis(record, "b")

# %% mystnb={"image": {"alt": "Each method's loss of AUROC against its DCR."}, "figure": {"caption": "At 10%, on the tables where all of these ran. The best place is a DCR of 50% with no loss. Whiskers are 95% intervals. The two guided methods were developed on most of these tables."}}
shown = pick(lines, label=["random", *MATCHING, *DIFFUSION, *OURS])
plot_trade(
    by_dataset(shown, "dcr"),
    by_dataset(shown, "loss"),
    ("DCR, in %", "The MLP's loss of AUROC, in points"),
)

# %% [markdown]
# A DCR over few rows is noisy: its standard error is 50 points over the square root of their
# number. Where a table repeats its own rows, fresh ones are copies too, now and then.

# %%
sortable(privacy_table(record, lines))

# %%
verdicts(record, "privacy")
