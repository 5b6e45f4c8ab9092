# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Which method keeps the most accuracy?
#
# *This chapter follows section 6.7.1, Tables 10 to 13 and Figures 2 to 4 of the [Comparison
# paper](../references.md#the-comparison-paper).*
#
# This is the paper's main question. It shrinks each classification dataset to 50%, 25%, 10% and 5%
# of its rows, trains three [learners](../docs/glossary.md#learner) on each [small
# table](../docs/glossary.md#small-table), and measures the [accuracy](../docs/glossary.md#accuracy)
# that is lost.
#
# The paper finds that the two [coresets](../docs/glossary.md#coreset) lose least, with `leverage`
# best overall and `k-center` best at half size. It finds `k-means` by far the worst, the Gaussian
# generators poor, and `tvae` better than `ctgan`. Even its best method loses about 4% of the
# accuracy at half size, and 12.5% at the smallest size.
#
# ## On one dataset
#
# The table gives each learner's accuracy, in [points](../docs/glossary.md#point). Compare each
# method with the first two rows, which are the [full table](../docs/glossary.md#full-table) and a
# [random sample](../docs/glossary.md#random-sample).

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

from IPython.display import display

from tabdistill_lib.papers.analysis.lineups import CORESETS, GAUSSIAN, LEARNERS_A, NEURAL, STUDY_A
from tabdistill_lib.papers.analysis.paper_a import sums
from tabdistill_lib.papers.chapters import findings
from tabdistill_lib.papers.chapters.cards import count_of, verdicts
from tabdistill_lib.papers.chapters.departures import updates_of
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import live_table, short
from tabdistill_lib.papers.chapters.wording import listed
from tabdistill_lib.papers.figures.common import plot_bars, plot_trends
from tabdistill_lib.study.views import by_dataset, complete, mean_of, pick, scores, small

live = Live(dataset, target, ratio, task="classification")
run = live.run(STUDY_A, LEARNERS_A)
display(live.note(), live_table(pick(scores(run, LIVE), metric="accuracy")))

# %% [markdown]
# ## Across datasets
#
# We now average the [loss](../docs/glossary.md#loss) over the datasets and the three learners.
# Besides accuracy we show [balanced accuracy](../docs/glossary.md#balanced-accuracy), which also
# notices when a rare class is ignored. Our own method is left out here, because we developed it on
# some of these datasets.

# %%
record = open_results(results)
lines = small(scores(record, "a"))
others = lines[lines.method != "guided"]
both = {
    "Accuracy": complete(pick(others, metric="accuracy")),
    "Balanced accuracy": complete(pick(others, metric="balanced_accuracy")),
}
basis(record, both["Accuracy"])

# %% [markdown]
# In the first figure, a shorter bar is better. The black lines are 95%
# [intervals](../docs/glossary.md#interval), and they are long mainly because some datasets lose
# much more than others. Two methods can therefore differ clearly even where their lines overlap.
# The verdicts compare methods within each dataset, which is far more precise.

# %% mystnb={"image": {"alt": "Bars of each method's mean loss of accuracy and of balanced accuracy."}, "figure": {"caption": "The mean loss over the four sizes, with 95% intervals."}}
plot_bars({name: by_dataset(own, "loss") for name, own in both.items()}, "Loss, in points")

# %% [markdown]
# The second figure shows the loss at each size. A line that falls towards the right belongs to a
# method that makes use of more rows. A line that stays high belongs to a method whose rows are poor
# however many there are.

# %% mystnb={"image": {"alt": "Each method's loss against the share of rows kept."}, "figure": {"caption": "The mean loss at each size. The dashed line at zero is the full table."}}
plot_trends(both, "loss", "Loss, in points", whiskers=False)

# %% [markdown]
# ### The paper's own summary
#
# The paper adds the losses up, where we average them. With $b_i$ for the full table's score on
# dataset $i$, and $d_i$ for the small table's, its *sum of differences* (SD) and *sum of normalised
# differences* (SND) are:
#
# $$\mathrm{SD} = \sum_i (b_i - d_i) \qquad \mathrm{SND} = \sum_i \frac{b_i - d_i}{b_i}$$
#
# Smaller is better. Scores count from 0 to 1 here, and not in points. These are the sums for
# accuracy:

# %%
short(sums(both["Accuracy"]), 2)

# %% [markdown]
# These are the sums for balanced accuracy:

# %%
short(sums(both["Balanced accuracy"]), 2)

# %% [markdown]
# ## Did the networks train for long enough?
#
# A neural generator that is stopped early learns next to nothing, and would lose for that reason
# alone. So we trained both networks for three different numbers of
# [updates](../docs/glossary.md#epoch) on one dataset. What matters for the verdicts is whether the
# longest run lets a network catch up with the coresets.

# %%
trained = pick(scores(record, "a-updates"), metric="accuracy")
table = by_dataset(trained, "value").mean().sort_values(ascending=False)
display(basis(record, pick(trained, method=NEURAL)))
if len(table):
    usual = updates_of(record, "ctgan", "classification").median()
    say(f"The rows that name no number of updates had {usual:,.0f}, as in the main comparison.")
    heading = "XGBoost's accuracy, mean over the sizes"
    display(short(table.rename({"full": "full table"}).to_frame(heading)))
    say(*(findings.longer_training(table, network) for network in NEURAL))

# %% [markdown]
# ## Verdicts
#
# Each card gives one claim of the paper, our test of it, and the result. [The
# scorecard](scorecard.ipynb) explains the five possible verdicts.

# %%
cards = verdicts(record, "classification")
cards

# %% [markdown]
# ## What we learnt

# %%
losses = by_dataset(both["Accuracy"], "loss")
families = {"coresets": CORESETS, "Gaussian generators": GAUSSIAN, "neural generators": NEURAL}
means = [
    f"{mean_of(losses, own).mean():.1f} for the {name}"
    for name, own in families.items()
    if own[0] in losses
]
say(
    f"Averaged over the four sizes, the loss of accuracy in points was {listed(means)}. It was "
    f"{losses['k-means'].mean():.1f} for `k-means`, and {losses['random'].mean():.1f} for a random "
    f"sample. Of the paper's claims in this chapter, {count_of(cards.rulings)}."
)

# %% [markdown]
# A ranking among the methods does not say whether any of them is worth using. [A later
# chapter](against-random.ipynb) asks that, and [Explore the results](explore.ipynb) has every
# single score.
