# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Does matching beat choosing real rows?
#
# *This chapter follows section 4.2, Table 3 and Figure 4 of the [Condensation
# paper](../references.md#the-condensation-paper).*
#
# [Matching](../docs/glossary.md#matching) takes minutes, and choosing real rows takes moments. Is
# the extra work worth it? The paper compares matching with three ways to choose rows:
#
# `random`
# : A [random sample](../docs/glossary.md#random-sample).
#
# `least-confidence`
# : The rows about which a small neural network is least sure.
#
# `k-center`
# : Rows that lie as far from each other as possible. Like `least-confidence`, it chooses within
#   each class, in the [latent space](../docs/glossary.md#latent-space).
#
# The paper finds that matching wins nearly everywhere, by up to 23.5 points of
# [AUROC](../docs/glossary.md#auroc). It also finds that matching loses less than 2% of the [full
# table](../docs/glossary.md#full-table)'s score with 10% of the rows.
#
# ## What each method keeps
#
# The paper draws Adult at 0.05% of its rows, which is only about a dozen. We draw a table of about
# that size, on a [t-SNE map](views.ipynb). Look at whether each method's rows are spread over the
# grey cloud, or bunched in one part of it.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%


from tabdistill_lib.papers.analysis.beyond import leads_over_random
from tabdistill_lib.papers.analysis.lineups import (
    MATCHING,
    MATCHING_FROM_REAL,
    OURS,
    OWN_DATASETS_B,
    SELECTORS,
)
from tabdistill_lib.papers.analysis.paper_b import PARTS, aurocs, beside_published
from tabdistill_lib.papers.analysis.samples import Mean
from tabdistill_lib.papers.chapters import findings
from tabdistill_lib.papers.chapters.cards import count_of, verdicts
from tabdistill_lib.papers.chapters.live import LIVE, SHORT_AUTOENCODER, Live
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import live_table, sortable
from tabdistill_lib.papers.chapters.wording import standing
from tabdistill_lib.papers.figures.common import plot_bars
from tabdistill_lib.report.projection import plot_projection
from tabdistill_lib.study.views import complete, pick

live = Live(dataset, target, ratio)
latent = {"space": "latent", **SHORT_AUTOENCODER}
run = live.run(
    [*SELECTORS, *MATCHING],
    ["mlp", "xgboost"],
    options={"k-center": latent | {"per_class": True}, "least-confidence": latent},
    ratios=[min(1, 16 / len(live.split.train))],
    grid="none",
)
live.note()

# %% mystnb={"image": {"alt": "Three chosen and three matched tables, each over the full table in one t-SNE map."}, "figure": {"caption": "Each method's rows are in colour, and the full table is in grey."}}
plot_projection(*live.matrices(), "t-SNE")

# %%
say(
    f"Here is the {live.ranking_metric} of those tables, in points. With so few rows, another seed "
    "can change their order."
)
live_table(aurocs(run, LIVE))

# %% [markdown]
# ## At 5% and 10% of the rows
#
# Each bar is a method's [lead](../docs/glossary.md#lead) over a random sample. Where the black
# [interval](../docs/glossary.md#interval) lies wholly to the right of zero, the method beat the
# sample. The paper's own datasets and those that we added are shown apart. Matching that is not
# marked "real start" [starts from shuffled columns](matching.ipynb).

# %%
record = open_results(results)
labels = [*SELECTORS, *MATCHING, *MATCHING_FROM_REAL]
every = pick(aurocs(record, PARTS), learner="mlp", label=labels)
lines = complete(pick(every, ratio=[0.05, 0.1]))
basis(record, lines)

# %% mystnb={"image": {"alt": "Each method's lead over a random sample at 5% and 10%, on the paper's datasets and on added ones."}, "figure": {"caption": "The MLP's lead over a random sample at 5% and 10%, with 95% intervals."}}
leads = leads_over_random(lines)
is_own = leads.index.isin(OWN_DATASETS_B)
label = "Lead over a random sample, in points of AUROC"
near = leads.drop(columns="least-confidence")
plot_bars({"The paper's": near[is_own], "Added": near[~is_own]}, label)

# %%
unsure = standing("`least-confidence`", Mean(leads["least-confidence"]).interval())
say(f"The figure leaves one method out, to keep its scale readable. Over all datasets, {unsure}.")

# %% [markdown]
# ## At 0.05% of the rows
#
# With only a handful of rows, a random sample can be very unlucky, so matching has most to gain
# here. We run this size only on datasets where it leaves at least ten rows.

# %%
tiny = complete(pick(every, ratio=0.0005))
basis(record, tiny)

# %% mystnb={"image": {"alt": "Each method's lead over a random sample at 0.05%."}, "figure": {"caption": "The MLP's lead over a random sample at 0.05%, with 95% intervals."}}
plot_bars({"": leads_over_random(tiny)}, label)

# %% [markdown]
# ## Beside the published scores
#
# The table sets our scores beside the paper's Table 3, with matching started from real rows. "Ours,
# unscaled" is our MLP on columns in their own units. It also has [our two
# methods](our-methods.ipynb), which we developed on all of these datasets except Wine and Fourier.

# %%
sortable(beside_published(record, ["full", *SELECTORS, *MATCHING, *OURS], ["mlp"]), "coresets")

# %% [markdown]
# ## Verdicts

# %%
cards = verdicts(record, "coresets")
cards

# %% [markdown]
# ## What we learnt

# %%
say(
    "We averaged the three matching methods, started from real rows, over all datasets. "
    + findings.matching_against_random(record),
    f"Of the paper's claims in this chapter, {count_of(cards.rulings)}.",
)

# %% [markdown]
# The paper's random sample scores far lower than ours on some datasets. [A later
# chapter](protocol.ipynb) looks for the cause.
