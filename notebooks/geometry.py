# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Geometry
#
# *Paper A, sections 6.2 and 6.6.* Does a small table keep the full one's shape? On standardised
# columns, the paper fits a Gaussian to each and takes their Wasserstein distance:
#
# $$W_2^2 = \lVert m_1 - m_2 \rVert^2 + \operatorname{tr}\left(S_1 + S_2 - 2 (S_1^{1/2} S_2 S_1^{1/2})^{1/2}\right)$$
#
# Its baseline is the mean distance to five random halves of the table. We give each distance as a
# multiple of that. Fewer rows lie farther off by chance alone, so the fair rival of each method is
# `random` at the same size.
#
# ## On one table

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of results/

# %%
import numpy as np

from tabdistill_lib.papers.analysis.beyond import sides
from tabdistill_lib.papers.analysis.lineups import STUDY_A
from tabdistill_lib.papers.analysis.paper_a import distances
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import quote
from tabdistill_lib.papers.chapters.recorded import basis, open_results, verdicts
from tabdistill_lib.papers.chapters.sheets import sortable
from tabdistill_lib.papers.figures.common import plot_bars
from tabdistill_lib.report.figures import percent
from tabdistill_lib.study.views import by_dataset, pick, titled

live = Live(dataset, target, ratio)
run = live.run(STUDY_A, [], measures=["geometry"])
live.note()

# %% mystnb={"image": {"alt": "Each method's Wasserstein distance as a multiple of the baseline."}, "figure": {"caption": "Distance to the full table. The full table itself is at zero, and a random half at 1."}}
label = "W₂ as a multiple of the baseline (lower is nearer)"
plot_bars({"": by_dataset(distances(run, LIVE), "ratio_to_baseline")}, label)

# %% [markdown]
# ## Across tables

# %%
record = open_results(results)
lines = distances(record)
basis(record, "a")

# %% mystnb={"image": {"alt": "Each method's mean distance at half size and at 5%."}, "figure": {"caption": "Geometric means over tables, with 95% intervals."}}
tables = {
    f"At {percent(r)}": by_dataset(pick(lines, ratio=r), "ratio_to_baseline") for r in (0.05, 0.5)
}
plot_bars(tables, label, geometric=True)

# %%
far = by_dataset(lines, "ratio_to_baseline")
nearer = sides(np.log(far.drop(columns="random").rdiv(far["random"], axis=0)))
quote(nearer=nearer["ahead"], farther=nearer["behind"])
verdicts(record, "geometry")

# %% [markdown]
# Nearer than a random sample over all sizes, with an interval that is clear of it:
# {glue:text}`nearer`. Farther: {glue:text}`farther`. The distance sees only means and covariances
# of the features, and nothing of the label, so a near table can still teach a model nothing.

# %%
sortable(titled(record, far).reset_index())
