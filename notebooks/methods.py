# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # The seven methods, and four more
#
# *This chapter follows section 4 of the [Comparison paper](../references.md#the-comparison-paper).*
#
# What does each [method](../docs/glossary.md#method) actually do to a table? The paper compares two
# methods that keep real rows with five that make rows up. It mentions two more that it does not
# compare, and we add those and two of our own.
#
# Each method turns the $n$ rows $x_1, \dots, x_n$ into a set $S$ of only $k$ rows. Before that,
# numbers are [standardised](../docs/glossary.md#standardised) and categories get a [one-hot
# encoding](../docs/glossary.md#one-hot-encoding). The distance between two rows $x$ and $s$ is
# written $\lVert x - s \rVert$.
#
# ## Methods that keep real rows
#
# `k-center`
# : It starts from any row, and keeps adding the row that lies farthest from all those chosen so
#   far. That covers the edges of the data well. The paper calls it G-Coreset.
#
# `leverage`
# : It draws rows at random, and gives a higher chance to rows that are unusual. A row's chance is
#   proportional to its *leverage*, which is its squared distance from the mean after the main
#   directions of the data have been scaled to equal variance.
#
# `facility-location`
# : It keeps adding the row that brings all rows nearest to a chosen one, by lowering
#   $\sum_i \min_{s \in S} \lVert x_i - s \rVert^2$ the most. The paper leaves it out because of the
#   memory that it needs.
#
# `k-medoids`
# : It groups the rows into $k$ clusters, and keeps the most central real row of each. The paper
#   only names it.
#
# `random` and `guided`
# : These are our additions: a [random sample](../docs/glossary.md#random-sample), and [our default
#   method](our-methods.ipynb).
#
# When the paper says "the [coresets](../docs/glossary.md#coreset)", it means `k-center` and
# `leverage`.
#
# ## Methods that make rows up
#
# `k-means`
# : It groups the rows into $k$ clusters, and gives the mean of each. A mean gets the commonest
#   label of its cluster or, in a regression, the mean target.
#
# `gmm`
# : It fits a Gaussian mixture model, which is a blend of ten bell-shaped clouds, to the features
#   and the label together. Then it draws rows from that model.
#
# `gaussian-copula`
# : It learns each column's own distribution, and the correlations between the columns. It draws
#   rows that keep both.
#
# `ctgan`
# : It trains two neural networks against each other. One makes rows up, and the other learns to
#   tell them from real rows.
#
# `tvae`
# : It trains an [autoencoder](../docs/glossary.md#autoencoder), and then decodes random points into
#   rows.
#
# We call `gmm` and `gaussian-copula` the *Gaussian generators*, and `ctgan` and `tvae` the *neural
# generators*. Where the paper's code differs from its text, we follow the text and [measure the
# difference](protocol.ipynb).
#
# ## What each method keeps
#
# The figure flattens the dataset onto its two widest directions, which are called its principal
# components. In each panel, look at where the coloured rows fall within the grey cloud. Do they
# follow its dense middle, as `random` does, or do they gather at its edges?

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05

# %%


from tabdistill_lib.papers.analysis.lineups import STUDY_A
from tabdistill_lib.papers.chapters.live import Live
from tabdistill_lib.report.projection import plot_projection

live = Live(dataset, target, ratio)
live.run(STUDY_A, [])
live.note()

# %% mystnb={"image": {"alt": "Eleven panels, each showing one method's rows over the full table on its first two principal components."}, "figure": {"caption": "Each method's rows are in colour, and the full table is in grey."}}
plot_projection(*live.matrices())

# %% [markdown]
# ## What we learnt
#
# The methods have different aims. `k-center` and `leverage` seek out unusual rows, the clustering
# methods seek typical rows, and the generators imitate the whole table. None of the paper's seven
# asks which rows would teach a model most about the target. [The results on
# classification](classification.ipynb) show what each aim is worth.
