# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # The autoencoder and the three losses
#
# *Paper B, section 3 and Figures 2 and 3.* The pipeline has four steps.
#
# 1. Train an autoencoder on the features, and freeze it.
# 2. Encode every row.
# 3. For each class, move a few latent points until they *match* the class's real ones.
# 4. Decode those points, and give each its class's label.
#
# ## The autoencoder
#
# It is TabSyn's. Each column becomes a token of width 4, and a two-layer transformer maps the
# tokens to a mean and a variance. The weight $\beta$ falls during training, so that reconstruction
# wins in the end:
#
# $$\mathcal L = \mathrm{MSE}(\text{numbers}) + \mathrm{CE}(\text{categories}) + \beta \, \mathrm{KL}\big(q(z \mid x) \,\Vert\, \mathcal N(0, I)\big)$$
#
# ## The losses
#
# $T$ is a class's real points and $S$ its made-up ones. $\psi$ is a small random network, drawn afresh again and
# again, so that $S$ cannot fit any one of them.
#
# Distribution matching
# : The mean embeddings should agree: $\lVert \operatorname{mean}_T \psi(x) - \operatorname{mean}_S \psi(s) \rVert^2$.
#
# Attention matching
# : So should each layer's mean attention map $a_l$, which says how strongly each token responds, scaled to
#   length 1: $\sum_l \lVert \operatorname{mean}_T a_l(x) - \operatorname{mean}_S a_l(s) \rVert$.
#
# Gradient matching
# : A classifier in training should get the same push from both:
#   $1 - \cos\big(\nabla_\theta \ell(T), \nabla_\theta \ell(S)\big)$.
#
# The paper gives no settings for any of this. [](../docs/paper-b.md) has ours, and where we depart.
#
# ## At work

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05

# %%
from IPython.display import display

from tabdistill_lib.papers.analysis.lineups import MATCHING
from tabdistill_lib.papers.chapters.live import Live, reconstruction
from tabdistill_lib.papers.chapters.notes import Sentences
from tabdistill_lib.papers.figures.common import plot_curves

live = Live(dataset, target, ratio)
fitted = {name: live.fitted(name) for name in MATCHING}
size = max(1, round(ratio * len(live.split.train)))
losses = {name: method.result(size).losses for name, method in fitted.items()}
display(live.note(), Sentences(reconstruction(fitted["distribution-matching"], live.split)))

# %% mystnb={"image": {"alt": "The three matching losses over the course of training."}, "figure": {"caption": "Each loss as a share of its first value, as a running mean. All training is cut short here."}}
plot_curves(losses, "Loss, as a share of the first")

# %% [markdown]
# A falling loss shows that the optimiser works. Whether the rows teach a model more is the question
# of the next three chapters.
