# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Pictures of small tables
#
# *This chapter follows section 6.4.3 and Figures 5 and 6 of the [Comparison
# paper](../references.md#the-comparison-paper).*
#
# Can we see what a [method](../docs/glossary.md#method) keeps? A table has too many columns to
# draw, so the paper maps its rows onto two dimensions. In its pictures, the
# [coresets](../docs/glossary.md#coreset) cover the same area as the full dataset, while `ctgan` and
# `tvae` squeeze it together.
#
# We draw three kinds of map, because each one distorts something else. The paper fits its t-SNE and
# UMAP maps to each table apart. We fit one map to all tables together, so that a place means the
# same in every panel.
#
# In each figure, look for two things. Grey areas without colour are parts of the data that a method
# has missed. Colour where there is no grey marks rows that are unlike any real ones.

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
# ## Principal component analysis
#
# Principal component analysis (PCA) shows the two directions in which the data varies most.
# Distances in the picture are real distances, but all other directions are hidden.

# %% mystnb={"image": {"alt": "Six methods' rows over the full table, on its first two principal components."}, "figure": {"caption": "PCA. Each method's rows are in colour, and the full table is in grey."}}
plot_projection(full, kept, "PCA")

# %% [markdown]
# ## t-SNE
#
# The t-SNE map keeps rows together that are near neighbours, so it shows clusters well. The gaps
# between clusters, and their sizes, mean little.

# %% mystnb={"image": {"alt": "The same six methods in a shared t-SNE map."}, "figure": {"caption": "t-SNE of a sample of the full table, together with the small tables."}}
plot_projection(full, kept, "t-SNE")

# %% [markdown]
# ## UMAP
#
# UMAP keeps neighbours together too, and more of the coarse layout. It can draw threads and islands
# that the data does not have.

# %% mystnb={"image": {"alt": "The same six methods in a shared UMAP."}, "figure": {"caption": "UMAP of the same rows."}}
plot_projection(full, kept, "UMAP")

# %% [markdown]
# ## What we learnt
#
# A map can reveal a gross failure, such as a generator that misses whole clusters. It cannot rank
# methods that all look reasonable, because none of these maps shows the
# [target](../docs/glossary.md#target). For that we need [the scores of trained
# models](classification.ipynb).
