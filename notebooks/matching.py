# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # How matching works
#
# *This chapter follows section 3 and Figures 2 and 3 of the [Condensation
# paper](../references.md#the-condensation-paper).*
#
# How do you make up a few rows that teach a model as much as thousands of real ones? The paper's
# answer is to move the made-up rows until a neural network cannot tell them, as a group, from the
# real rows. We call its three methods [matching](../docs/glossary.md#matching). All three take the
# same four steps.
#
# 1. Train an [autoencoder](../docs/glossary.md#autoencoder) on the features, and then leave it
#    fixed.
# 2. Encode every row as a point in the [latent space](../docs/glossary.md#latent-space).
# 3. For each class, move a few points until they *match* the real points of that class.
# 4. Decode those points into rows, and give each row the label of its class.
#
# ## The autoencoder
#
# The autoencoder comes from TabSyn, which is a [generator](../docs/glossary.md#generator) of
# tables. It turns each column into a *token* of four numbers, and passes the tokens through a small
# transformer network. Training lowers this loss function:
#
# $$\mathcal L = \mathrm{MSE} + \mathrm{CE} + \beta \, \mathrm{KL}$$
#
# MSE is the squared error of the restored numbers, and CE (cross-entropy) is the error of the
# restored categories. KL measures how far the latent points stray from a standard bell curve. Its
# weight $\beta$ falls during training, so that restoring the rows matters most in the end.
#
# ## Three things to match
#
# Let $T$ be the real points of one class, and $S$ its made-up points. Each method passes both
# through a small network with random weights. It draws a new network again and again, so that $S$
# cannot come to suit just one.
#
# `distribution-matching`
# : The network's mean output should be the same for both. With $\psi$ for the network, the method
#   lowers $\lVert \operatorname{mean}_T \psi - \operatorname{mean}_S \psi \rVert^2$.
#
# `attention-matching`
# : Each layer should respond to the same tokens. With $a_l$ for how strongly each token responds in
#   layer $l$, the method lowers
#   $\sum_l \lVert \operatorname{mean}_T a_l - \operatorname{mean}_S a_l \rVert$.
#
# `gradient-matching`
# : Training on either set should push the network's weights in the same direction. With $g_T$ and
#   $g_S$ for those two pushes, or *gradients*, the method lowers $1 - \cos(g_T, g_S)$.
#
# ## Where the points start
#
# The paper gives no settings, and does not say where the made-up points start. The image papers
# that it follows start from a few real rows, so our verdicts do too. Figures mark those runs "real
# start".
#
# Rows that start as real ones stay near to them, which is bad for [privacy](privacy.ipynb). So the
# library's default is to start from *shuffled columns*, in which each value comes from a different
# row of the class. We run both starts. [The guide to these methods](../docs/paper-b.md) lists all
# of our settings.
#
# ## Matching at work
#
# Each line below is one method's loss function during a short run. A line that falls shows that the
# made-up points are coming to match the real ones.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05

# %%

from IPython.display import display

from tabdistill_lib.papers.analysis.lineups import MATCHING
from tabdistill_lib.papers.chapters.live import Live, reconstruction
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.figures.common import plot_curves

live = Live(dataset, target, ratio)
fitted = {name: live.fitted(name) for name in MATCHING}
size = max(1, round(ratio * len(live.split.train)))
losses = {name: method.result(size).losses for name, method in fitted.items()}
display(live.note())
say(
    f"Each method makes {size:,} rows, and all training is cut short. "
    + " ".join(reconstruction(fitted["distribution-matching"], live.split))
)

# %% mystnb={"image": {"alt": "The three matching losses over the course of training."}, "figure": {"caption": "Each method's loss function as a running mean, relative to its first value."}}
plot_curves(losses, "Loss function, relative to its start")

# %% [markdown]
# ## What we learnt
#
# Matching is an optimisation, and we can watch it make progress. A falling loss function does not
# show that the rows teach a model more, however. The next three chapters measure that.
