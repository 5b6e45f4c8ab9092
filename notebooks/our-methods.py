# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # `guided` and `guided-synthetic`
#
# Paper A's methods choose rows without looking at the labels, and paper B's serve a random network.
# `guided` asks what a model of the small table still gets wrong. A **teacher** learns from all
# rows. In rounds, small **students** learn from the rows so far, and the rows with the highest gain
# are added:
#
# $$\text{gain} = \text{reach} \times \big(2 \, r \cdot d - a \lVert d \rVert^2 - b \, e^2\big)$$
#
# Here $r$ is the teacher less the students, near the row, and $d$ is the way its label would pull
# them. $e$ is how far that label lies from the teacher's guess. `guided-synthetic` runs the same
# choice over made-up rows. [](../docs/guided.md) has the details.
#
# These are our own methods, and nine of these tables are among those that we tuned their constants on.
# Those are no evidence for them, so they are left out here or marked.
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

from tabdistill_lib.papers.analysis.beyond import (
    by_task,
    leads_over_random,
    main_scores,
    untuned,
    variant_effects,
)
from tabdistill_lib.papers.analysis.layouts import marked
from tabdistill_lib.papers.analysis.lineups import LEARNERS_A, OURS
from tabdistill_lib.papers.analysis.paper_b import costs
from tabdistill_lib.papers.analysis.statistics import mean_interval
from tabdistill_lib.papers.chapters.findings import sides_sentence
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import Sentences, quote
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import live_table, sortable
from tabdistill_lib.papers.figures.common import plot_bars, plot_heat
from tabdistill_lib.report.figures import percent
from tabdistill_lib.study.views import ACCURACY_OR_R2, by_dataset, pick, scores

live = Live(dataset, target, ratio)
run = live.run(OURS, [*LEARNERS_A, "linear"])
quote(metric=live.metric)
display(live.note(), live_table(pick(scores(run, LIVE), metric=ACCURACY_OR_R2)))

# %% [markdown]
# ## Where it wins, and where it loses

# %%
record = open_results(results)
lines = main_scores(record, label="guided")
fresh = untuned(lines)
by_size = by_dataset(fresh, "lead", "ratio").dropna()
fell_back = pick(record.measures, part="a", method="guided", measure="fell_back").value
quote(
    fresh=mean_interval(by_dataset(pick(fresh, task="classification"), "lead").mean(axis=1)),
    tuned=mean_interval(
        by_dataset(pick(lines.drop(fresh.index), task="classification"), "lead").mean(axis=1)
    ),
    behind=int((by_size < 0).to_numpy().sum()),
    cells=by_size.size,
    losing=list(by_size.index[by_size.mean(axis=1) < 0]),
    fallbacks=int(fell_back.sum()),
    tables=len(fell_back),
)
basis(record, "a")

# %% mystnb={"image": {"alt": "The lead of guided over a random sample, for each table and size."}, "figure": {"caption": "The lead of guided over random in accuracy or R², as a mean of three learners. A star marks a table that it was developed on."}}
table = marked(record, by_dataset(lines, "lead", "ratio")).set_index("dataset")
plot_heat(table.rename(columns=percent), "Lead over random, in points", reach=10, layout=".1f")

# %% [markdown]
# Its mean lead in accuracy is {glue:text}`fresh` points on the other tables, and {glue:text}`tuned`
# on those that it was developed on. On the others it trails a random sample in {glue:text}`behind`
# of {glue:text}`cells` cells. Tables on which it trails over all sizes: {glue:text}`losing`. In
# {glue:text}`fallbacks` of all {glue:text}`tables` cells its own check found no gain, and it
# returned the random sample, for a lead of zero.

# %% mystnb={"image": {"alt": "The lead of guided over a random sample, for each learner."}, "figure": {"caption": "The lead by learner, with 95% intervals. Its students are trees, and the SVM is not."}}
parts = {
    name: by_dataset(own.assign(label="guided (" + own.learner + ")"), "lead")
    for name, own in by_task(fresh).items()
}
plot_bars(parts, "Lead over random, in points")

# %% [markdown]
# ## Ablation
#
# Each variant lacks one part, at 5%. All but the last still fall back to the random sample when
# their check fails, which limits how much they can lose.
#
# | Variant | What it does |
# |---|---|
# | one round | Chooses all rows at once, from the first students' errors |
# | no teacher | Aims at the labels themselves, noise included |
# | no neighbours | Takes $r$ at the row alone |
# | no penalties | Sets $a$ and $b$ to zero |
# | no linear | Drops the term that protects linear models |
# | no check | Never falls back to the random sample |

# %%
ablation = untuned(main_scores(record, "guided-ablation"))
effects = {name: variant_effects(own) for name, own in ablation.groupby("learner", sort=False)}
basis(record, "guided-ablation")

# %% mystnb={"image": {"alt": "The change in score when each part of guided is taken away, for XGBoost and a linear model."}, "figure": {"caption": "Each variant's accuracy or R² less that of guided, with 95% intervals. Left of zero, the part helps."}}
plot_bars(effects, "Change, in points")

# %%
display(Sentences([sides_sentence(name, own, "guided itself") for name, own in effects.items()]))
table = by_dataset(
    pick(scores(record, "guided-ablation"), metric=ACCURACY_OR_R2, learner="xgboost"), "value"
)
sortable(marked(record, table))

# %% [markdown]
# ## Made-up rows
#
# `guided-synthetic` is for when real rows must not be passed on. On whole tables at 5%, with
# XGBoost:

# %%
whole = untuned(main_scores(record, "a-uncapped", label=OURS))
dcr = by_dataset(
    pick(costs(record), ratio=0.1, label=["guided-synthetic", "random"]), "dcr"
).dropna()
quote(dcr=mean_interval(dcr["guided-synthetic"]), ceiling=dcr["random"].mean())
basis(record, "a-uncapped")

# %% mystnb={"image": {"alt": "The leads of guided and guided-synthetic over a random sample."}, "figure": {"caption": "The lead over random, with 95% intervals."}}
plot_bars(
    {name: leads_over_random(own) for name, own in by_task(whole).items()},
    "Lead over random, in points",
)

# %% [markdown]
# On paper B's tables at 10%, most of which it was developed on, its [DCR](privacy.ipynb) is
# {glue:text}`dcr`. Fresh rows give 50, and real ones {glue:text}`ceiling` there.
