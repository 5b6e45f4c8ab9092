# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # PCA, t-SNE and UMAP
#
# *Paper A, section 6.4.3 and Figures 5 and 6.* The paper draws small tables over the full one, to
# see what they keep. Each kind of map keeps something else, and none shows the labels. The paper
# draws each t-SNE and UMAP apart. We fit one map to all tables together, so that a place means the
# same in every panel.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05

# %%
from tabdistill_lib.papers.chapters.live import Live
from tabdistill_lib.report.projection import plot_projection

live = Live(dataset, target, ratio)
live.run(["guided", "k-center", "leverage", "ctgan", "tvae"], [])
full, kept = live.matrices()
live.note()

# %% [markdown]
# ## PCA
#
# A linear map, fitted on the full table. Distances mean what they seem to, but only the two widest
# directions show.

# %% mystnb={"image": {"alt": "Six methods' rows over the full table, on its first two principal components."}, "figure": {"caption": "PCA. Each method's rows in colour, over the full table in grey."}}
plot_projection(full, kept, "PCA")

# %% [markdown]
# ## t-SNE
#
# It keeps near neighbours near. Gaps between clusters, and their sizes, mean little. Colour where
# there is no grey suggests rows that are unlike the real ones.

# %% mystnb={"image": {"alt": "The same six methods in a shared t-SNE map."}, "figure": {"caption": "t-SNE of a sample of the full table, with the small tables."}}
plot_projection(full, kept, "t-SNE")

# %% [markdown]
# ## UMAP
#
# It keeps neighbours too, and more of the coarse layout. It can draw threads and islands that the
# data lacks.

# %% mystnb={"image": {"alt": "The same six methods in a shared UMAP."}, "figure": {"caption": "UMAP of the same rows."}}
plot_projection(full, kept, "UMAP")
