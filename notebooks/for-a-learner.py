# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Distilling for your own learner
#
# `guided` chooses rows with the help of small trees. An [SVM](../docs/glossary.md#svm) or a
# nearest-neighbours model learns in quite another way. Do the same rows serve them, or does it pay
# to choose rows for the [learner](../docs/glossary.md#learner) that will use them? The [Comparison
# paper](../references.md#the-comparison-paper) leaves this aside on purpose, and studies only
# methods that know nothing of the learner.
#
# The library offers two ways to take the learner into account.
#
# `guided` with `learner=`
# : It chooses real rows twice: as usual, and by a recipe that suits your learner. It keeps the
#   second choice only if your learner does clearly better with it on held-out rows.
#
# `kip`
# : The name stands for *kernel inducing points*. It starts from the rows of `guided`, and moves
#   their numbers until a model like an SVM, trained on them, predicts the whole table. The rows are
#   then made up.
#
# ```python
# small = distill(table, "y", ratio=0.05, learner="svm")
# small = distill(table, "y", ratio=0.05, method="kip")
# ```
#
# ## On one dataset
#
# The last two methods aim at the SVM. Read down its column to see whether they gain, and down
# XGBoost's column to see what that costs another learner.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05

# %%

import pandas as pd
from IPython.display import display

from tabdistill_lib.papers.analysis.benchmark import gap_closed, seed_means
from tabdistill_lib.papers.analysis.beyond import leads_over_random
from tabdistill_lib.papers.analysis.samples import typeset
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import basis, open_benchmark
from tabdistill_lib.papers.chapters.sheets import live_table, short
from tabdistill_lib.papers.chapters.wording import listed
from tabdistill_lib.papers.figures.common import plot_bars
from tabdistill_lib.study.profile import Variant
from tabdistill_lib.study.views import AUROC_OR_R2, pick, scores, small

live = Live(dataset, target, ratio)
for_svm = [
    Variant(method="guided", variant="for svm", options={"learner": "svm"}),
    Variant(method="kip"),
]
run = live.run(["guided"], ["svm", "xgboost"], variants=for_svm)
display(live.note())
say(f"The score is {live.ranking_metric}, in points.")
live_table(pick(scores(run, LIVE), metric=AUROC_OR_R2))

# %% [markdown]
# ## For an SVM, across datasets
#
# These results come from [the library's benchmark](../docs/benchmarks.md), on the datasets that we
# developed the methods on. [An earlier chapter](our-methods.ipynb) has them on other datasets.
# Compare the two bars that aim at the SVM with the bar of plain `guided`.

# %%
benchmark = open_benchmark()
lines = pick(small(scores(benchmark, "kernel")), metric=AUROC_OR_R2)
basis(benchmark, lines)

# %% mystnb={"image": {"alt": "The SVM's lead over a random sample with guided, guided for the SVM, and kip."}, "figure": {"caption": "The SVM's lead over a random sample at 5%, with 95% intervals."}}
tasks = {"AUROC": "classification", "R²": "regression"}
leads = {name: leads_over_random(pick(lines, task=task)) for name, task in tasks.items()}
plot_bars(leads, "Lead over a random sample, in points")

# %% [markdown]
# ## For six learners
#
# The table gives the [gap closed](../docs/glossary.md#gap-closed), which is 0 for a [random
# sample](../docs/glossary.md#random-sample) and 1 for a table that loses nothing. Compare the two
# columns in each row.

# %%
parts = {name: f"for {name}" for name in ("xgboost", "random-forest", "linear", "mlp", "knn")}
rows = {}
for learner, part in (parts | {"svm": "kernel"}).items():
    means = seed_means(benchmark, part)
    closed, count = gap_closed(means), means.index.get_level_values("dataset").nunique()
    rows[f"{learner}, {count} datasets"] = closed["guided"], closed[f"guided (for {learner})"]
table = pd.DataFrame(rows, ["plain guided", "with the learner named"]).T
short(table, 2)

# %% [markdown]
# ## What we learnt

# %%
gains = (table.iloc[:, 1] - table.iloc[:, 0]).rename(lambda name: name.partition(",")[0])
changes = [
    f"{typeset(gain, '+.2f')} for `{name}`"
    for name, gain in gains.sort_values(ascending=False).items()
]
of_kip = gap_closed(seed_means(benchmark, "kernel"))["kip"]
say(
    f"Naming the learner changed the gap closed by {listed(changes)}. It also takes longer, so it "
    "is worth doing for the learners at the head of that list.",
    f"For an SVM, `kip` closed {of_kip:.2f} of the gap. Its rows are shaped for that one kind of "
    "model, and they stay near to real rows, so they are no way to protect privacy.",
)
