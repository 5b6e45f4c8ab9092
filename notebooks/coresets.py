# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Matching against coresets
#
# *Paper B, section 4.2, Table 3 and Figure 4.* The paper's three coresets are a random sample, the
# rows that a small network is least sure about, and `k-center`. The last two choose within each
# class, in the latent space.
#
# ## What each keeps
#
# The paper draws Adult at 0.05%, which is a dozen rows. We draw a table of about that size.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of results/

# %%
from tabdistill_lib.papers.analysis.beyond import leads_over_random
from tabdistill_lib.papers.analysis.lineups import MATCHING, OURS, SELECTORS
from tabdistill_lib.papers.analysis.paper_b import aurocs, beside_published
from tabdistill_lib.papers.chapters.live import LIVE, SHORT_AUTOENCODER, Live
from tabdistill_lib.papers.chapters.notes import quote
from tabdistill_lib.papers.chapters.recorded import basis, open_results, verdicts
from tabdistill_lib.papers.chapters.sheets import live_table, sortable
from tabdistill_lib.papers.figures.common import plot_bars
from tabdistill_lib.papers.figures.ranks import plot_ranks
from tabdistill_lib.report.projection import plot_projection
from tabdistill_lib.study.views import by_dataset, pick

live = Live(dataset, target, ratio)
latent = {"space": "latent", **SHORT_AUTOENCODER}
run = live.run(
    [*SELECTORS, *MATCHING],
    ["mlp", "xgboost"],
    options={"k-center": latent | {"per_class": True}, "least-confidence": latent},
    ratios=[min(1, 16 / len(live.split.train))],
    grid="none",
)
quote(metric=live.ranking_metric)
live.note()

# %% mystnb={"image": {"alt": "Three coresets and three matched tables, each over the full table in one t-SNE map."}, "figure": {"caption": "t-SNE. Each method's rows in colour, over the full table in grey."}}
plot_projection(*live.matrices(), "t-SNE")

# %% [markdown]
# Their {glue:text}`metric`, from one seed. With so few rows, another seed can change the order.

# %%
live_table(aurocs(run, LIVE))

# %% [markdown]
# ## Across tables

# %%
record = open_results(results)
lines = pick(aurocs(record), learner="mlp", label=[*SELECTORS, *MATCHING])
basis(record, "b")

# %% mystnb={"image": {"alt": "Each method's lead over a random sample at 0.05%, and at 5% and 10%."}, "figure": {"caption": "The MLP's lead over a random sample of the same size, with 95% intervals."}}
sizes = {"At 5% and 10%": [0.05, 0.1], "At 0.05%": [0.0005]}
leads = {name: leads_over_random(pick(lines, ratio=own)) for name, own in sizes.items()}
plot_bars(leads, "Lead over random, in points of AUROC")

# %% mystnb={"image": {"alt": "The six methods' mean ranks."}, "figure": {"caption": "Mean ranks over the three sizes. A black bar joins methods that the tables cannot tell apart."}}
plot_ranks(by_dataset(lines, "loss"))

# %% [markdown]
# Beside the paper's Table 3, with [our two methods](our-methods.ipynb), which were developed on all
# of these tables but Wine and Fourier. "Unscaled" is our MLP on columns in their own units.

# %%
sortable(beside_published(record, ["full", *SELECTORS, *MATCHING, *OURS], ["mlp"]))

# %% [markdown]
# ## Verdicts

# %%
verdicts(record, "coresets")
