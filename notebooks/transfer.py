# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Across learners
#
# *Paper B, section 4.2 and Table 4.* Matching shapes its rows with a network, so they might suit
# only networks. The paper trains four other learners on them. It gives no settings, so each runs
# with its library's defaults, but for the forest's 50 trees. It shows no random sample here, and we
# do.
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

from tabdistill_lib.papers.analysis.beyond import sides
from tabdistill_lib.papers.analysis.lineups import LEARNERS_B, MATCHING, OURS
from tabdistill_lib.papers.analysis.paper_b import aurocs, beside_published
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import quote
from tabdistill_lib.papers.chapters.recorded import basis, open_results, verdicts
from tabdistill_lib.papers.chapters.sheets import live_table, sortable
from tabdistill_lib.papers.figures.common import plot_heat
from tabdistill_lib.study.views import by_dataset, pick

live = Live(dataset, target, ratio)
run = live.run(MATCHING, LEARNERS_B, grid="none")
quote(metric=live.ranking_metric)
display(live.note(), live_table(aurocs(run, LIVE)))

# %% [markdown]
# ## Across tables

# %%
record = open_results(results)
lines = pick(aurocs(record), ratio=0.1, label=["random", *MATCHING])
losses = by_dataset(lines, "loss", ["label", "learner"]).dropna()
quote(n=len(losses))
basis(record, "b")

# %% mystnb={"image": {"alt": "The mean change in AUROC for each method and learner."}, "figure": {"caption": "At 10%: each learner's score less its score on the full table."}}
plot_heat(-losses.mean().unstack(sort=False), "Points of AUROC", reach=8, layout=".1f")

# %%
own = pick(lines, label=MATCHING, dataset=list(losses.index))
against = sides(by_dataset(own, "lead", "learner"))
quote(ahead=against["ahead"], behind=against["behind"], level=against["level"])

# %% [markdown]
# These are means over {glue:text}`n` tables. Learners for which matching clearly beats a random
# sample: {glue:text}`ahead`. For which it is clearly worse: {glue:text}`behind`. Too close to tell:
# {glue:text}`level`.
#
# Beside the paper's Table 4:

# %%
table = beside_published(record, ["full", *MATCHING, *OURS], LEARNERS_B)
sortable(pick(table, ratio=["10%", "100%"]).drop(columns="unscaled"))

# %%
verdicts(record, "transfer")
