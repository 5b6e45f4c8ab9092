# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # What the protocol changes
#
# Neither paper dwells on how labels are given, columns are scaled or settings are chosen. Here we
# change each in turn. What we say of paper A's code is from its published repository. That does not
# run as it stands, so the paper's runs may have differed.
#
# ## Label rules, and scaling before selection
#
# | Method | The text, and our default | Paper A's code |
# |---|---|---|
# | `k-means` | A mean takes its cluster's vote | It takes the class whose centroid is nearest |
# | `gmm` | Features and label are drawn together | The label is drawn apart from the features |
# | `k-center` | Distances on standardised columns | On columns in their own units |
# | `leverage` | Leverage of standardised columns | Distance from the mean, in their own units |
#
# Labels from class centroids can only teach a straight boundary, and labels drawn apart can teach
# nothing. On one table, in points of XGBoost's accuracy:

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of results/

# %%
import numpy as np
from IPython.display import display

from tabdistill_lib.papers.analysis.beyond import sides, tuning_gain, variant_effects
from tabdistill_lib.papers.analysis.lineups import MATCHING
from tabdistill_lib.papers.analysis.paper_b import aurocs, beside_published
from tabdistill_lib.papers.analysis.statistics import mean_interval
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import quote
from tabdistill_lib.papers.chapters.recorded import basis, judged, open_results, verdicts
from tabdistill_lib.papers.chapters.sheets import live_table, short, sortable
from tabdistill_lib.papers.figures.common import plot_bars, plot_heat, plot_trends
from tabdistill_lib.study.profile import Variant
from tabdistill_lib.study.views import by_dataset, pick, scores, small, titled

live = Live(dataset, target, ratio, task="classification")
methods = ["k-means", "gmm", "k-center", "leverage"]
theirs = [
    Variant(method=name, variant="as published", options={"as_published": True}) for name in methods
]
run = live.run(methods, ["xgboost"], variants=theirs)
display(live.note(), live_table(pick(scores(run, LIVE), metric="accuracy")))

# %%
record = open_results(results)
lines = pick(scores(record, "a-as-published"), metric="accuracy")
basis(record, "a-as-published")

# %% mystnb={"image": {"alt": "The change in accuracy when four methods follow paper A's code."}, "figure": {"caption": "XGBoost's accuracy under the code's rule, less that under the text's, with 95% intervals."}}
effects = variant_effects(lines)
plot_bars({"": effects}, "Change in accuracy, in points")

# %%
found = sides(effects)
quote(worse=found["behind"], better=found["ahead"], level=found["level"])
verdicts(record, "protocol")

# %% [markdown]
# Clearly worse under the code's rule: {glue:text}`worse`. Clearly better: {glue:text}`better`. Too
# close to tell: {glue:text}`level`.
#
# The same on Magic at 10%:

# %%
magic = pick(lines, dataset="magic", ratio=[0.1, 1.0])
live_table(magic)

# %% [markdown]
# Each table's accuracy, as a mean over sizes:

# %%
sortable(titled(record, by_dataset(lines, "value")).reset_index())

# %% [markdown]
# ## Scaling before the MLP
#
# Paper B does not say whether its MLP sees standardised columns. Adult has one column in the
# hundreds of thousands, and a network that is fed it raw may barely learn. We ran every table both
# ways.

# %%
scaled, raw = (pick(aurocs(record, scaled=each), learner="mlp") for each in (True, False))
shown = ["full", "random", *MATCHING]
adult = pick(beside_published(record, shown, ["mlp"]), dataset="adult", ratio=["5%", "100%"])
table = adult.set_index("method")[["paper", "unscaled", "ours"]].rename(columns={"ours": "scaled"})
display(basis(record, "b"), short(table))

# %%
quote(
    sample=table.scaled.get("random", np.nan),
    near_raw=list(
        table.index[(table.paper - table.unscaled).abs() < (table.paper - table.scaled).abs()]
    ),
    beaten=int((table.paper.reindex(MATCHING) < table.scaled.get("random", np.nan)).sum()),
)
gains = by_dataset(pick(scaled, label=shown), "value") - by_dataset(pick(raw, label=shown), "value")

# %% [markdown]
# That is Adult's AUROC at 5%, with the full table's. A random sample on scaled columns scores
# {glue:text}`sample`, which is above {glue:text}`beaten` of the three scores that the paper gives
# for its methods. Published scores that lie nearer to our unscaled ones: {glue:text}`near_raw`. We
# do not have the paper's code, so that suggests a cause for its low scores, and does not prove one.

# %% mystnb={"image": {"alt": "What scaling adds to the MLP's AUROC, for each table and method."}, "figure": {"caption": "The MLP's AUROC on standardised columns less that on raw ones, as a mean over sizes."}}
plot_heat(titled(record, gains), "Points of AUROC", 30, ".1f")

# %% [markdown]
# ## Tuning on the test rows
#
# Paper A's code keeps each grid's best test score. That flatters every result. It shrinks a loss
# only so far as it flatters the small table more than the full one.

# %%
gain = pick(tuning_gain(record), task="classification")
both = judged(record, "A")
quote(
    full=mean_interval(by_dataset(pick(gain, method="full"), "gain")["full"]),
    tiny=mean_interval(by_dataset(pick(gain, ratio=0.05), "gain").mean(axis=1, skipna=False)),
    changed=int((both.verdict != both.as_paper).sum()),
    claims=len(both),
)
basis(record, "a")

# %% mystnb={"image": {"alt": "The gain from tuning on test rows against size, for each method."}, "figure": {"caption": "The best test accuracy of the grid, less that of the setting that validation rows chose."}}
plot_trends({"": small(gain)}, "gain", "Gain in accuracy, in points", whiskers=False)

# %% [markdown]
# It adds {glue:text}`full` points to the full table, and {glue:text}`tiny` at 5%. Judged that way,
# {glue:text}`changed` of paper A's {glue:text}`claims` verdicts would change. [The
# scorecard](scorecard.ipynb) marks them.
