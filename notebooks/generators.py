# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Does matching beat the generators?
#
# *This chapter follows section 4.1 and Table 2 of the [Condensation
# paper](../references.md#the-condensation-paper).*
#
# A [generator](../docs/glossary.md#generator) learns to imitate a whole dataset, so a few rows
# drawn from it are at best like a [random sample](../docs/glossary.md#random-sample).
# [Matching](../docs/glossary.md#matching) shapes each row for training. Does it train better models
# than a generator does, given as many rows?
#
# The paper finds that it does, by a wide margin. It also finds that matching makes its table 5.5
# times faster, trains 15.5 times fewer parameters, and is 100 times faster to put to use. Its
# rivals are these four generators:
#
# `tabsyn`, `tabddpm` and `stasy`
# : These are *diffusion* models, which learn to turn random noise into rows, one small step at a
#   time. `tabsyn` does so in the [latent space](../docs/glossary.md#latent-space), and the other
#   two on the table's own columns.
#
# `great`
# : This is GReaT, a language model that is trained on rows written as sentences, such as "age is
#   39, job is clerk".
#
# ## On one dataset
#
# Compare each method with the [full table](../docs/glossary.md#full-table) and the random sample in
# the first two rows. We leave `great` out here, because it needs a download and many minutes.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

from IPython.display import display

from tabdistill_lib.papers.analysis.beyond import leads_over_random
from tabdistill_lib.papers.analysis.layouts import cost_table
from tabdistill_lib.papers.analysis.lineups import (
    DIFFUSION,
    GENERATORS,
    MATCHING,
    MATCHING_FROM_REAL,
)
from tabdistill_lib.papers.analysis.paper_b import (
    PARTS,
    aurocs,
    beside_published,
    costs,
    where_great_learns,
)
from tabdistill_lib.papers.analysis.samples import Mean
from tabdistill_lib.papers.chapters.cards import count_of, verdicts
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import live_table, sortable
from tabdistill_lib.papers.chapters.wording import as_code, standing, tally
from tabdistill_lib.papers.figures.common import plot_bars
from tabdistill_lib.study.views import by_dataset, complete, mean_of, pick

live = Live(dataset, target, ratio)
run = live.run([*MATCHING, *DIFFUSION], ["mlp", "xgboost"], grid="none")
display(live.note())
say(f"The score is {live.ranking_metric}, in points.")
live_table(aurocs(run, LIVE))

# %% [markdown]
# ## Scores across datasets
#
# Each bar is a method's [lead](../docs/glossary.md#lead) over a random sample. The paper expects
# the generators to lie near zero, and matching to lie far to the right.

# %%
record = open_results(results)
every = pick(aurocs(record, PARTS), learner="mlp", ratio=[0.05, 0.1])
lines = complete(pick(every, label=[*MATCHING_FROM_REAL, *DIFFUSION]))
basis(record, lines)

# %% mystnb={"image": {"alt": "The lead of matching and of the diffusion generators over a random sample."}, "figure": {"caption": "The MLP's lead over a random sample at 5% and 10%, with 95% intervals."}}
leads = leads_over_random(lines)
plot_bars({"": leads}, "Lead over a random sample, in points of AUROC")

# %% [markdown]
# The table sets our scores beside the paper's Table 2. Matching starts from real rows here. "Ours,
# unscaled" is our MLP on columns in their own units.

# %%
table = beside_published(record, [*MATCHING, *GENERATORS, "guided-synthetic"], ["mlp"])
with_generators = list(pick(table, method=GENERATORS).dataset)
sortable(pick(table, kept=["5%", "10%"], dataset=with_generators), "generators")

# %% [markdown]
# A language model that is trained briefly may write valid rows without learning how the target
# depends on them. Beating such a model would show nothing, so we count a dataset only if `great`
# learnt its target there.

# %%
tried = pick(every, method="great").dataset.unique()
learnt = where_great_learns(record)
where = "all of them" if len(learnt) == len(tried) else as_code(learnt)
say(
    f"We ran `great` on {as_code(tried)}. It learnt the target on {where}."
    if len(tried)
    else "The stored study has no results for `great` yet."
)

# %% [markdown]
# ## Time and size
#
# The table gives the paper's three costs, at 10% of the rows. *Synthesis* is the CPU seconds to
# train a generator or to match one table, with the autoencoder if it needs one. *Deployment* is the
# seconds to draw the rows, if that is needed, and to train and score the MLP. The *parameters* of
# matching are the values of its made-up points.
#
# The paper timed a GPU, with generators of about ten million weights. Our generators are smaller
# and train for less long, so these times test its figures only loosely.

# %%
table = pick(costs(record, PARTS), ratio=0.1, label=["random", *MATCHING_FROM_REAL, *GENERATORS])
table = pick(table, dataset=list(pick(table, label=GENERATORS).dataset))
sortable(cost_table(record, table), "costs", 2)

# %% [markdown]
# ## Verdicts
#
# The verdicts compare matching with each generator directly. A method's bar in the figure above
# also depends on the random samples of its own seeds, so the gap between two bars can differ a
# little from the lead on a card. We enlarged this experiment after a first look at its result, as
# [the scorecard explains](scorecard.ipynb#how-the-rules-were-revised).

# %%
cards = verdicts(record, "generators")
cards

# %% [markdown]
# ## What we learnt

# %%
losses = by_dataset(lines, "loss")
ahead = Mean(mean_of(losses, DIFFUSION) - mean_of(losses, MATCHING_FROM_REAL)).interval()
say(
    f"With each family averaged, {standing('matching', ahead, 'the diffusion generators')}. The "
    "first verdict above is stricter, because it asks matching to beat each generator by itself.",
    f"On the same {len(leads)} datasets, we also set each method alone beside a random sample. "
    + tally(leads),
    f"Of the paper's claims in this chapter, {count_of(cards.rulings)}.",
)
