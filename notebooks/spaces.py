# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Mixed types, imbalance and the latent space
#
# *Paper B, section 2 and Table 1.* Methods for images move pixels down a gradient. A table resists
# that in two ways.
#
# **Categories have no gradient.** In the real space the paper keeps them fixed and learns only the
# numbers. Its remedy is an autoencoder, which turns every column into a few continuous values. All
# columns are learnt there, and decoded afterwards.
#
# **Classes are unequal.** Image methods keep the same number of examples of each class. The paper
# keeps the same *share* $r$ of each, so a class of $n_c$ rows gets $\max(1, r \, n_c)$, rounded.
#
# Throughout paper B's chapters, the score is the AUROC of an MLP with two layers of 100 units, in
# points. Its columns are standardised unless we say otherwise, and [that matters](protocol.ipynb).
# It has no early stopping, so it can overfit the full table, and a small one can then score higher.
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

from tabdistill_lib.papers.analysis.beyond import variant_effects
from tabdistill_lib.papers.analysis.lineups import MATCHING
from tabdistill_lib.papers.analysis.paper_b import aurocs, beside_published
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import quote
from tabdistill_lib.papers.chapters.recorded import basis, open_results, verdicts
from tabdistill_lib.papers.chapters.sheets import live_table, sortable
from tabdistill_lib.papers.figures.common import plot_bars
from tabdistill_lib.study.profile import Variant
from tabdistill_lib.study.views import pick

live = Live(dataset, target, ratio)
real = Variant(method="distribution-matching", variant="real space", options={"space": "real"})
run = live.run(MATCHING, ["mlp", "xgboost"], variants=[real], grid="none")
lines = pick(aurocs(run, LIVE), method=["full", "random", "distribution-matching"])
quote(metric=live.ranking_metric)
display(live.note(), live_table(lines))

# %% [markdown]
# ## Across tables

# %%
record = open_results(results)
lines = pick(aurocs(record), ratio=[0.05, 0.1], method=["distribution-matching", "k-center"])
basis(record, "b")

# %% mystnb={"image": {"alt": "What two methods gain by working in the real space, for the MLP and XGBoost."}, "figure": {"caption": "The real space's score less the latent space's, at 5% and 10%, with 95% intervals. Below zero, the latent space is better."}}
effects = {name: variant_effects(pick(lines, learner=name)) for name in ("mlp", "xgboost")}
plot_bars(effects, "Gain over the latent space, in points of AUROC")

# %% [markdown]
# The paper's Table 1 names no dataset. Its latent row equals Adult's in its other tables, so we set
# it there. "Unscaled" is our MLP on columns in their own units.

# %%
labels = ["distribution-matching", "distribution-matching (real space)"]
sortable(pick(beside_published(record, labels, ["mlp"]), ratio=["5%", "10%"]))

# %%
verdicts(record, "spaces")
