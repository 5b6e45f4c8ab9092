# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Tables too large to load
#
# Distilling pays most when a table is too large to train on. But a
# [method](../docs/glossary.md#method) that studies every row would then be too slow as well. Must
# it see them all? Neither paper goes beyond a few hundred thousand rows.
#
# The library's answer is a *pool*. It reads the table once, in batches, and keeps a random sample
# of 20 times as many rows as you asked for, and at least 100,000. The method then chooses from that
# pool. Memory depends on the pool's size, and not on the table's.
#
# Each row gets a random key, and the pool is the rows with the smallest keys. A table that is
# sorted, or that drifts over time, therefore cannot bias it. With
# [weights](../docs/glossary.md#weight), the pool also keeps rare classes whole.
#
# ```sh
# tabdistill distill events/ --target fraud --rows 10000 -o small.parquet
# ```
#
# ## How large must the pool be?
#
# We can test the idea on a small scale. We make up a table of 60,000 rows, and ask `guided` for 500
# of them. It may choose only from a random pool, and we vary the pool's size. A pool of 500 leaves
# it no choice, so that is a plain [random sample](../docs/glossary.md#random-sample).
#
# Look for the size beyond which the line stops rising.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05

# %%

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification
from sklearn.metrics import roc_auc_score
from xgboost import XGBClassifier

from tabdistill_lib import make_method
from tabdistill_lib.papers.chapters.notes import Note, say
from tabdistill_lib.papers.figures.common import look, panels

features, labels = make_classification(
    70_000, 12, n_informative=8, n_clusters_per_class=6, flip_y=0.05, random_state=0
)
table = pd.DataFrame(features).assign(y=labels)
train, test = table[:60_000], table[60_000:]


def auroc_of(rows: pd.DataFrame) -> float:
    model = XGBClassifier(learning_rate=0.1).fit(rows.drop(columns="y"), rows.y)
    return 100 * roc_auc_score(test.y, model.predict_proba(test.drop(columns="y"))[:, 1])


def mean_auroc(pool: int) -> float:
    pools = (train.sample(pool, random_state=seed) for seed in range(3))
    fitted = (make_method("guided", rounds=12).fit(each, "y") for each in pools)
    return np.mean([auroc_of(method.result(500).rows) for method in fitted])


found = pd.Series({times: mean_auroc(500 * times) for times in (1, 2, 5, 20, 100)})
full = auroc_of(train)
Note(
    "Live",
    "Computed for this page on a made-up table, with 60,000 training rows and 10,000 test rows. "
    "The small tables have 500 rows, and each score is a mean of three pools.",
)

# %% mystnb={"image": {"alt": "XGBoost's AUROC against the size of the pool that guided chooses from."}, "figure": {"caption": "The score of 500 rows that guided chose from pools of five sizes."}}
with panels(1, 3.4) as (figure, (panel,)):
    panel.plot(found.index, found, **look("guided"), label="guided")
    panel.axhline(full, color="black", linestyle="--", label="full table")
    panel.axhline(found[1], color=look("random")["color"], label="random sample")
    panel.set(xscale="log", xlabel="The pool, as a multiple of the rows kept")
    panel.set_xticks(found.index, map(str, found.index))
    panel.set_ylabel("XGBoost's AUROC, in points")
    panel.legend()
figure

# %% [markdown]
# ## What we learnt

# %%
say(
    f"A random sample scored {found[1]:.1f} points, and the full table {full:.1f}. With a pool of 20 "
    f"times the rows kept, `guided` scored {found[20]:.1f}. With a pool five times larger still, it "
    f"scored {found[100]:.1f}. So the smaller pool cost "
    + (f"{cost:.1f} points." if (cost := found[100] - found[20]) >= 0.05 else "nothing here.")
)

# %% [markdown]
# That is one made-up table, so check your own with `compare`. [The guide to large
# tables](../docs/large-tables.md) covers folders of files and clusters, and
# [Benchmarks](../docs/benchmarks.md#speed) gives the time and memory for 100,000,000 rows.
