# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Matching against generators
#
# *Paper B, section 4.1 and Table 2.* A generator learns the whole distribution, and a few rows
# drawn from it are at best a random sample. The paper argues that matching gives better rows,
# sooner, with far fewer parameters.
#
# `tabsyn`, `tabddpm`, `stasy`
# : Diffusion models: in the autoencoder's latent space, on numbers and categories apart, and on one-hot rows.
#
# `great`
# : A language model, fine-tuned on rows written as sentences.
#
# ## On one table
#
# The score is {glue:text}`metric`. `great` needs a download and many minutes, so it is left out
# here.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of results/

# %%
from IPython.display import display

from tabdistill_lib.papers.analysis.layouts import cost_table
from tabdistill_lib.papers.analysis.lineups import DIFFUSION, GENERATORS, MATCHING
from tabdistill_lib.papers.analysis.paper_b import aurocs, beside_published, costs
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import Sentences, quote
from tabdistill_lib.papers.chapters.recorded import basis, open_results, verdicts
from tabdistill_lib.papers.chapters.sheets import live_table, sortable
from tabdistill_lib.papers.figures.common import plot_bars
from tabdistill_lib.report.figures import percent
from tabdistill_lib.study.views import by_dataset, pick

live = Live(dataset, target, ratio)
run = live.run([*MATCHING, *DIFFUSION], ["mlp", "xgboost"], grid="none")
quote(metric=live.ranking_metric)
display(live.note(), live_table(aurocs(run, LIVE)))

# %% [markdown]
# ## Scores across tables

# %%
record = open_results(results)
lines = pick(aurocs(record), learner="mlp", label=["random", *MATCHING, *DIFFUSION])
basis(record, "b")

# %% mystnb={"image": {"alt": "The loss of matching, the diffusion generators and a random sample, at 5% and 10%."}, "figure": {"caption": "The MLP's loss beside the full table, with 95% intervals, on the tables where all of these ran."}}
tables = {f"At {percent(r)}": by_dataset(pick(lines, ratio=r), "loss") for r in (0.05, 0.1)}
plot_bars(tables, "Loss of AUROC, in points")

# %% [markdown]
# Beside the paper's Table 2. "Unscaled" is our MLP on columns in their own units.

# %%
table = beside_published(record, [*MATCHING, *GENERATORS, "guided-synthetic"], ["mlp"])
with_generators = pick(table, method=GENERATORS).dataset
sortable(pick(table, ratio=["5%", "10%"], dataset=list(with_generators)))

# %%
notes = pick(record.cells, part="b", method="great", kind="table", ratio=0.1, seed=0, status="done")
Sentences([f"great, on {line.dataset} at 10%: {line.notes}" for line in notes.itertuples()])

# %% [markdown]
# ## Time and size
#
# At 10%, in CPU seconds. **Synthesis** trains a generator or matches one table, with the
# autoencoder if it needs one. **Deployment** samples the generator, and trains and scores the MLP.
# Matching's parameters are the values of its latent points, as the paper counts them.
#
# The paper timed a GPU, with generators of about ten million weights. Smaller, shorter-trained
# models shift these ratios, so they say what our defaults cost, and only loosely test the paper's
# figure.

# %%
table = pick(costs(record), ratio=0.1, label=["random", *MATCHING, *GENERATORS, "guided-synthetic"])
sortable(cost_table(record, pick(table, dataset=list(pick(table, label=GENERATORS).dataset))))

# %% [markdown]
# ## Verdicts

# %%
verdicts(record, "generators")
