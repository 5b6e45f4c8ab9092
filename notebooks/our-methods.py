# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Our method: choosing rows with a teacher
#
# The [Comparison paper](../references.md#the-comparison-paper)'s methods choose rows without
# looking at the labels, and the [Condensation paper](../references.md#the-condensation-paper)'s
# serve a random network. What if we ask directly which rows a model still needs? That is the idea
# of `guided`, the library's default [method](../docs/glossary.md#method).
#
# A *teacher* is a model that has learnt from all rows. The *students* are small models that learn
# only from the rows chosen so far. `guided` works in rounds. In each round it finds where the
# students disagree with the teacher, and adds the rows that would correct them most. A row's gain
# is:
#
# $$\text{gain} = \text{reach} \times \big(2 \, r \cdot d - a \lVert d \rVert^2 - b \, e^2\big)$$
#
# Here $r$ is the teacher's prediction minus the students', near the row. The pull $d$ is the row's
# label minus the students' prediction, so $r \cdot d$ is large when the row would pull them the
# right way. The term with $a$ penalises pulling too far. The term with $b$ penalises a noisy label,
# where $e$ is the label minus the teacher's prediction. The *reach* is the number of similar rows
# that this one would speak for.
#
# A second method, `guided-synthetic`, makes the same choice among made-up rows. [The guide to
# both](../docs/guided.md) has the details.
#
# We tuned the constants of these methods on nine of the study's datasets. Their scores there are no
# evidence for them, so we leave those datasets out or mark them with a star.
#
# ## On one dataset
#
# See how much of the gap between `random` and the [full table](../docs/glossary.md#full-table) each
# method closes, for each [learner](../docs/glossary.md#learner).

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

from IPython.display import display

from tabdistill_lib.papers.analysis.beyond import (
    by_task,
    leads_over_random,
    main_scores,
    mean_loss,
    untuned,
    variant_effects,
)
from tabdistill_lib.papers.analysis.layouts import marked
from tabdistill_lib.papers.analysis.lineups import LEARNERS_A, OURS
from tabdistill_lib.papers.chapters import findings
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import live_table, sortable
from tabdistill_lib.papers.chapters.wording import as_code, standing, tally
from tabdistill_lib.papers.figures.common import plot_bars, plot_heat
from tabdistill_lib.report.figures import percent
from tabdistill_lib.study.views import (
    ACCURACY_OR_R2,
    AUROC_OR_R2,
    by_dataset,
    complete,
    pick,
    scores,
    small,
)

live = Live(dataset, target, ratio)
run = live.run(OURS, [*LEARNERS_A, "linear"])
display(live.note())
say(f"The score is {live.metric}, in points.")
live_table(pick(scores(run, LIVE), metric=ACCURACY_OR_R2))

# %% [markdown]
# ## Where it wins, and where it loses
#
# A mean can hide a failure, so the figure shows every dataset. Blue cells are wins over a [random
# sample](../docs/glossary.md#random-sample), and orange cells are losses.

# %%
record = open_results(results)
lines = main_scores(record, label="guided")
fresh = untuned(lines)
basis(record, lines)

# %% mystnb={"image": {"alt": "The lead of guided over a random sample, for each dataset and size."}, "figure": {"caption": "The lead of guided in accuracy or R², averaged over three learners. A star marks a dataset that we developed it on."}}
table = marked(record, by_dataset(lines, "lead", "ratio")).set_index("dataset")
label = "Lead over a random sample, in points"
plot_heat(table.rename(columns=percent), label, reach=10, layout=".1f")

# %%
by_size = by_dataset(fresh, "lead", "ratio").dropna()
losing = by_size.index[by_size.mean(axis=1) < 0]
fell_back = pick(record.measures, part="a", method="guided", measure="fell_back").value
say(
    f"Among the cells without a star, `guided` trails the random sample in "
    f"{(by_size < 0).to_numpy().sum()} of {by_size.size}. "
    + (f"Averaged over the sizes, it trails on {as_code(losing)}. " if len(losing) else "")
    + f"In {fell_back.sum():.0f} of all {len(fell_back)} cells, its own check found no gain. It then "
    "returned the random sample, which gives a lead of zero."
)

# %% [markdown]
# The students are made of trees, so the rows might suit only trees. The next figure parts the
# [lead](../docs/glossary.md#lead) by learner. Look at whether the SVM gains as much as the others.

# %% mystnb={"image": {"alt": "The lead of guided over a random sample, for each learner."}, "figure": {"caption": "The lead with 5% of the rows, with 95% intervals, without the starred datasets."}}
parts = {
    name: by_dataset(own.assign(label="guided (" + own.learner + ")"), "lead")
    for name, own in by_task(pick(fresh, ratio=0.05)).items()
}
plot_bars(parts, label)

# %% [markdown]
# ## Which parts matter?
#
# We take one part away at a time, and keep 5% of the rows. Every variant but the last still returns
# the random sample when its check fails, which limits how much it can lose.
#
# | Variant | What it does |
# |---|---|
# | one round | It chooses all rows at once, from the first students' errors |
# | no teacher | It aims at the labels themselves, with their noise |
# | no neighbours | It takes $r$ at the row alone, and not near it |
# | no penalties | It sets $a$ and $b$ to zero |
# | no linear | It drops a further term, which keeps the rows useful for linear models |
# | no check | It never returns the random sample |
#
# A bar to the left of zero means that the score falls without that part, and so that the part
# helps.

# %%
ablation = untuned(main_scores(record, "guided-ablation", method="guided"))
effects = {name: variant_effects(own) for name, own in ablation.groupby("learner", sort=False)}
basis(record, ablation)

# %% mystnb={"image": {"alt": "The change in score when each part of guided is taken away, for XGBoost and a linear model."}, "figure": {"caption": "Each variant's accuracy or R², minus that of guided itself, with 95% intervals."}}
plot_bars(effects, "Change in the score, in points")

# %%
say(
    *(
        f"With `{name}`: {tally(own, 'variants', '`guided` itself')}"
        for name, own in effects.items()
    )
)
say("The table has XGBoost's accuracy or R² for each variant, on each dataset.")
each = pick(scores(record, "guided-ablation"), metric=ACCURACY_OR_R2, learner="xgboost")
sortable(marked(record, by_dataset(each, "value")), "ablation")

# %% [markdown]
# ## Beside our other methods and baselines
#
# The library also has `guided` [with weights](rare-events.ipynb) and [for a named
# learner](for-a-learner.ipynb), and `kip`, which makes up rows for an
# [SVM](../docs/glossary.md#svm). Two common practices serve as baselines. `undersample` keeps as
# many rows of each class, and `uncertainty` keeps the rows about which a model is least sure.

# %%
others = complete(pick(small(scores(record, "ours")), metric=AUROC_OR_R2))
basis(record, others)

# %% mystnb={"image": {"alt": "The lead of our methods and two baselines over a random sample, for XGBoost and an SVM."}, "figure": {"caption": "The lead in AUROC or R² at 5%, with 95% intervals, on datasets that none of them was developed on."}}
by_learner = {name: leads_over_random(pick(others, learner=name)) for name in ("xgboost", "svm")}
plot_bars(by_learner, label)

# %%
say(*(f"With `{name}`: {tally(own)}" for name, own in by_learner.items()))

# %% [markdown]
# ## What we learnt

# %%
made_up = main_scores(record, "a-uncapped", label="guided-synthetic", task="classification")
lead = mean_loss(untuned(made_up), "lead")
say(
    findings.guided_lead(record),
    findings.guided_worth(record),
    f"Made-up rows can gain too. On {lead.datasets} uncut classification datasets and with XGBoost, "
    f"{standing('`guided-synthetic`', lead, unit=' points of accuracy')}.",
)
