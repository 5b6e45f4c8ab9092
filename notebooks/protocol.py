# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Small choices that change the result
#
# Neither the [Comparison paper](../references.md#the-comparison-paper) nor the [Condensation
# paper](../references.md#the-condensation-paper) dwells on how labels are given, how columns are
# scaled, or how settings are chosen. Could such small choices explain their findings? In this
# chapter we change each one in turn.
#
# What we say of the Comparison paper's code comes from its published repository. That code does not
# run as it stands, so the paper's own runs may have differed.
#
# ## How made-up rows get their labels
#
# The Comparison paper finds `k-means` by far the worst method, and `gmm` poor. Its code differs
# from its text for four methods:
#
# | Method | The paper's text, and our default | The paper's code |
# |---|---|---|
# | `k-means` | It clusters [standardised](../docs/glossary.md#standardised) columns, and each mean takes its cluster's commonest label | It clusters unscaled columns, and each mean takes the class whose own mean is nearest |
# | `gmm` | It draws the features and the label together | It draws the label apart from the features |
# | `k-center` | It measures distances on standardised columns | It measures them on unscaled columns |
# | `leverage` | It takes the leverage of standardised columns | It takes the distance from the mean of unscaled columns |
#
# Labels that follow the nearest class mean can teach only a straight boundary. Labels that are
# drawn apart from the features can teach nothing at all. In the table below, compare each method
# with its "as published" row, which follows the code. The score is XGBoost's
# [accuracy](../docs/glossary.md#accuracy), in [points](../docs/glossary.md#point).

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

import numpy as np
from IPython.display import display

from tabdistill_lib.papers.analysis.beyond import mean_loss, tuning_gain, variant_effects
from tabdistill_lib.papers.analysis.lineups import MATCHING, MATCHING_FROM_REAL
from tabdistill_lib.papers.analysis.paper_b import aurocs, beside_published
from tabdistill_lib.papers.analysis.samples import Mean
from tabdistill_lib.papers.chapters.cards import verdicts
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import Sentences
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import live_table, short, sortable
from tabdistill_lib.papers.chapters.wording import amount
from tabdistill_lib.papers.figures.common import plot_bars, plot_heat, plot_trends
from tabdistill_lib.study.profile import Variant
from tabdistill_lib.study.views import by_dataset, complete, pick, scores, small, titled

live = Live(dataset, target, ratio, task="classification")
methods = ["k-means", "gmm", "k-center", "leverage"]
theirs = [
    Variant(method=name, variant="as published", options={"as_published": True}) for name in methods
]
run = live.run(methods, ["xgboost"], variants=theirs)
display(live.note(), live_table(pick(scores(run, LIVE), metric="accuracy")))

# %% [markdown]
# The figure repeats that across datasets. A bar to the left of zero means that the code's rule
# costs accuracy.

# %%
record = open_results(results)
lines = complete(
    pick(scores(record, "a-as-published"), metric="accuracy").query("dataset != 'magic'")
)
basis(record, lines)

# %% mystnb={"image": {"alt": "The change in accuracy when four methods follow the paper's code."}, "figure": {"caption": "XGBoost's accuracy under the code's rule, minus that under the text's rule, with 95% intervals."}}
effects = variant_effects(lines)
plot_bars({"": effects}, "Change in accuracy, in points")

# %% [markdown]
# The table has each dataset's accuracy, averaged over the sizes. It includes `magic`, which we ran
# at 10% only.

# %%
each = by_dataset(pick(scores(record, "a-as-published"), metric="accuracy"), "value")
sortable(titled(record, each).reset_index(), "as-published")

# %% [markdown]
# These cards judge the paper's ranking again, with the rules of its code.

# %%
verdicts(record, "protocol")

# %% [markdown]
# ## Whether the network's columns are scaled
#
# The Condensation paper reports that a random 5% of Adult scores an
# [AUROC](../docs/glossary.md#auroc) of only 61.5. It does not say whether its
# [MLP](../docs/glossary.md#mlp) sees standardised columns. One of Adult's columns runs into the
# hundreds of thousands, and a network that is fed such numbers may barely learn.
#
# We therefore ran the MLP both ways. The table shows Adult at 5%. See which of our two columns lies
# nearer to the paper's scores for `random` and for the full table.

# %%
shown = ["full", "random", *MATCHING]
adult = pick(beside_published(record, shown, ["mlp"]), dataset="adult", kept=["5%", "100%"])
table = adult.set_index("method")[["paper", "ours, unscaled", "ours"]]
display(
    basis(record, pick(aurocs(record), dataset="adult", label=["random", *MATCHING_FROM_REAL])),
    short(table.rename(columns={"ours": "ours, scaled"})),
)

# %% [markdown]
# The figure shows what scaling adds on each of the paper's datasets. A blue row belongs to a
# dataset whose columns have very different sizes.

# %% mystnb={"image": {"alt": "What scaling adds to the MLP's AUROC, for each dataset."}, "figure": {"caption": "The MLP's AUROC on standardised columns, minus that on unscaled columns, averaged over the sizes."}}
scaled, raw = (
    by_dataset(pick(aurocs(record, scaled=each), learner="mlp", label=shown), "value")
    for each in (True, False)
)
plot_heat(titled(record, scaled - raw), "Points of AUROC", 30, ".1f")

# %% [markdown]
# ## Which rows choose the settings
#
# The Comparison paper's code reports each [grid](../docs/glossary.md#grid)'s best score on the
# [test rows](../docs/glossary.md#training-validation-and-test-rows). That flatters every result. It
# makes a [loss](../docs/glossary.md#loss) look smaller only if it flatters the small table more
# than the full one, which would show below as lines that rise to the left.

# %%
gain = complete(pick(tuning_gain(record), task="classification"))
basis(record, gain)

# %% mystnb={"image": {"alt": "The gain from tuning on test rows against size, for each method."}, "figure": {"caption": "The grid's best test accuracy, minus that of the setting that the validation rows chose."}}
plot_trends({"": small(gain)}, "gain", "Gain in accuracy, in points", whiskers=False)

# %% [markdown]
# ## What we learnt

# %%
k_means, gmm = (amount(Mean(-effects[f"{name} (as published)"]).interval()) for name in methods[:2])
sample = table["ours"].get("random", np.nan)
beaten = int((table["paper"].reindex(MATCHING) < sample).sum())
unscaled, published = table.reindex(["full"]).iloc[0][["ours, unscaled", "paper"]]
how_many = ["none", "one", "two", "all"][beaten]
on_full, on_small = (amount(mean_loss(pick(gain, ratio=each), "gain")) for each in (1.0, 0.05))
Sentences(
    [
        f"The rules in the Comparison paper's code cost `k-means` {k_means} of accuracy, and `gmm` "
        f"{gmm}.",
        f"With scaled columns, a random 5% of Adult scores {sample:.1f}. The Condensation paper gives "
        f"three scores for its own methods there, and that sample beats {how_many} of them. We do "
        "not have its code, so this suggests a cause for its low baselines, and does not prove "
        f"one. Scaling cannot be the whole story: without it our full table scores {unscaled:.1f}, "
        f"and the paper's scores {published:.1f}.",
        f"Tuning on the test rows adds {on_full} to the full table's accuracy, and {on_small} to "
        "that of a 5% table.",
    ]
)
