# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # The methods
#
# *Paper A, section 4.* Each method turns $n$ rows $x_1, \dots, x_n$ into a set $S$ of $k$. Numbers
# are standardised and categories one-hot encoded first.
#
# ## Methods that keep real rows
#
# `k-center`
# : The paper's G-Coreset. It starts anywhere, and adds the row farthest from those chosen:
#   $\arg\max_i \min_{s \in S} \lVert x_i - s \rVert$.
#
# `leverage`
# : Samples without replacement in proportion to $\ell_i = \lVert U_{i,1:m} \rVert^2$, where $U$ holds the
#   left singular vectors of the centred table.
#
# `facility-location`
# : Adds the row that most lowers $\sum_i \min_{s \in S} \lVert x_i - s \rVert^2$. The paper names it, and
#   leaves it out for its memory.
#
# `k-medoids`
# : Keeps, of each cluster $C$, the member $s$ with the least $\sum_{i \in C} \lVert x_i - s \rVert$.
#
# `random` and `guided`
# : Our two additions: a stratified sample, with $k \, n_c / n$ rows of each class $c$, and
#   [our default method](our-methods.ipynb).
#
# ## Methods that make rows up
#
# `k-means`
# : The $k$ means $\mu_j$ that minimise $\sum_i \min_j \lVert x_i - \mu_j \rVert^2$, each labelled by its
#   cluster's vote or mean.
#
# `gmm`
# : Samples $\sum_j \pi_j \, \mathcal N(\mu_j, \Sigma_j)$, fitted to features and label together.
#
# `gaussian-copula`
# : Draws $z \sim \mathcal N(0, R)$, and takes $F_j^{-1}(\Phi(z_j))$ for each column $j$ with distribution $F_j$.
#
# `ctgan`
# : A generator $G$ plays against a critic $D$, given a category $c$:
#   $\min_G \max_D \, \mathbb E \, D(x, c) - \mathbb E \, D(G(z, c), c)$.
#
# `tvae`
# : A variational autoencoder, which maximises
#   $\mathbb E_q \log p(x \mid z) - \mathrm{KL}(q(z \mid x) \,\Vert\, p(z))$, and decodes random $z$.
#
# Where the paper's code differs from its text, we follow the text, and [measure the
# difference](protocol.ipynb).
#
# ## What each keeps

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

# %% mystnb={"image": {"alt": "Eleven panels, each showing one method's rows over the full table on its first two principal components."}, "figure": {"caption": "Each method's rows in colour, over the full table in grey."}}
plot_projection(*live.matrices())
