# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # The scorecard
#
# Which claims of the [Comparison paper](../references.md#the-comparison-paper) and the
# [Condensation paper](../references.md#the-condensation-paper) hold when their experiments are run
# again? This page gives a verdict on each. You can also download it as <a href="../scorecard.csv"
# download>scorecard.csv</a>.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

import pandas as pd
from IPython.display import display

from tabdistill_lib.papers.analysis.lineups import COMPARISON, CONDENSATION
from tabdistill_lib.papers.chapters import findings
from tabdistill_lib.papers.chapters.cards import Cards
from tabdistill_lib.papers.chapters.departures import DepartureTable
from tabdistill_lib.papers.chapters.notes import say
from tabdistill_lib.papers.chapters.recorded import open_results
from tabdistill_lib.papers.chapters.sheets import short, sortable
from tabdistill_lib.papers.claims.checks import Verdict
from tabdistill_lib.papers.claims.scorecard import rulings
from tabdistill_lib.study.views import gaps

record = open_results(results)
found = {paper: rulings(record, paper) for paper in (COMPARISON, CONDENSATION)}
given = {paper: pd.Series([each.verdict for each in own]) for paper, own in found.items()}
order = [Verdict.HOLDS, Verdict.FAILS, Verdict.TIED, Verdict.UNSURE, Verdict.UNTESTED]
counts = pd.DataFrame({paper: own.value_counts() for paper, own in given.items()}).reindex(order)
display(short(counts.fillna(0).astype(int).rename(str).T))
say(*findings.provenance_sentences(record)[:2])

# %% [markdown]
# A verdict is about our run. "Does not hold" means that we did not get the result, under [the
# differences below](#how-our-run-differs). It does not mean that the authors did not get it.
#
# ## The rules
#
# We turn each claim into one or more *checks*. A check measures something on every dataset, such as
# the difference between two methods' scores, and takes a 95%
# [interval](../docs/glossary.md#interval) of its mean. The verdict depends on where that interval
# lies.
#
# | The claim says | It holds if the interval | It is tied if the interval | It does not hold if the interval |
# |---|---|---|---|
# | One method beats another | lies above zero | lies within the margin, on both sides of zero | lies below the margin, so that any lead is too small to matter |
# | A figure is about so large | lies within a factor of two of that figure | | excludes that figure |
# | An advantage is at least so large | lies above half of that figure | | lies below that figure |
# | A figure lies in some range | lies inside that range | | lies outside that range |
#
# We read each row from left to right, and the first column that fits gives the verdict. If none
# fits, we **cannot tell**, and the card says what it would take. If fewer than two datasets have
# results, the claim is **not tested**.
#
# The margin
# : A difference of less than 2 [points](../docs/glossary.md#point) is too small to matter. We took
#   that from the papers: one calls a loss under 2% minimal, and the other calls 3 to 5% limited.
#   For times and distances, the margin is a factor of 1.25.
#
# Several checks
# : A claim holds only if all of its checks hold. One failed check is enough to count against it, so
#   for that we widen the intervals by Bonferroni's rule. A claim with many checks is then no
#   likelier to fail by chance.
#
# No luck in the arithmetic
# : Intervals come from Student's formula for a mean, and Fisher's for a correlation. Nothing is
#   resampled, so no random seed can change a verdict.
#
# One dataset
# : We judge each claim again without each dataset in turn. The card says so if that changes the
#   verdict.
#
# Claims about the datasets themselves
# : Two claims describe the very datasets that the paper used. We compare their figures directly,
#   with no interval.
#
# Provisional
# : This marks a verdict whose experiment still has runs to come, or has results from an earlier
#   version of a method.
#
# ### How the rules were revised
#
# We revised these rules after a first, smaller study, which left most claims undecided. We knew
# that study's results, and fixed the new rules before this study's runs began. Some of its runs are
# still part of this one.
#
# The first rules tested only the direction of most claims, had no ties, and made no allowance for
# several checks. They also used a bootstrap, whose seed could decide a verdict. We now test
# published sizes too, and split a claim against several rivals into its parts. We added claims that
# we had missed, and we read each claim as its authors would. For example, matching now starts from
# real rows.
#
# We changed one test after we had seen its result. The claim that the time of `k-center` grows in
# proportion to its rows did not hold for our own code, which skips most of the work. But the paper
# says that of its plain loop, so we time that loop.
#
# We also enlarged one experiment after we had seen its result. The diffusion generators first ran
# on 8 datasets, which left it open whether matching beats them. We then ran them on all 15, and
# decided beforehand to stop there. A second look gives luck a second chance, so trust a narrow
# verdict on those generators a little less.
#
# ## The Comparison paper's claims
#
# Unless a claim says otherwise, it is about accuracy on the classification datasets, averaged over
# four sizes and three learners. The figures in brackets are 95% intervals.

# %%
Cards(found[COMPARISON], with_evidence=False)

# %% [markdown]
# ## The Condensation paper's claims
#
# "Matching" is the mean of the paper's three methods, started from real rows. Scores are the
# [AUROC](../docs/glossary.md#auroc) of its [MLP](../docs/glossary.md#mlp).

# %%
Cards(found[CONDENSATION], with_evidence=False)

# %% [markdown]
# ## How our run differs
#
# We wrote every method ourselves, except for three generators from the Synthetic Data Vault. The
# splits into training and test rows are ours too, except for those of Adult and Fourier. These
# tables list the other differences.
#
# ### From the Comparison paper

# %%
DepartureTable(record, COMPARISON)

# %% [markdown]
# ### From the Condensation paper
#
# [The guide to its methods](../docs/paper-b.md#departures-from-the-papers) has the finer points.

# %%
DepartureTable(record, CONDENSATION)

# %% [markdown]
# ### Runs that failed

# %%
failed = gaps(record).query("status != 'pending'")
say(
    "No run failed."
    if failed.empty
    else "These runs failed, and the means leave their datasets out."
)
sortable(failed, "failed-runs")

# %% [markdown]
# ### Where the results were computed

# %%
say(*findings.provenance_sentences(record))

# %% [markdown]
# ## Where to find the papers' tables and figures
#
# Our copy of the Comparison paper has only its text. We placed the four tables with a star by their
# numbers.
#
# | In the Comparison paper | What it shows | Our chapter |
# |---|---|---|
# | Figure 1 | The steps of the experiment | [](learners.ipynb) |
# | Tables 1 and 2 | The datasets | [](datasets.ipynb) |
# | Tables 3 and 4 | Tailness | [](tailness.ipynb) |
# | Tables 5 to 7 | The full datasets' spreads and scores | [](baselines.ipynb) |
# | Tables 8\* and 9\* | Geometry | [](geometry.ipynb) |
# | Tables 10, 11, 12\* and 13\*, and Figures 2 to 4 | Losses in classification | [](classification.ipynb) |
# | Figures 5 and 6 | PCA and UMAP | [](views.ipynb) |
# | Tables 14 and 15 | Tailness against loss | [](tails-and-loss.ipynb) |
# | Tables 16 to 19, and Figures 7 to 9 | Losses in regression | [](regression.ipynb) |
# | Table 20 | The spread after distilling | [](nature.ipynb) |
# | Table 21 | Time | [](duration.ipynb) |
#
# | In the Condensation paper | What it shows | Our chapter |
# |---|---|---|
# | Figure 1 | Privacy against score | [](privacy.ipynb) |
# | Table 1 | The real and the latent space | [](spaces.ipynb) |
# | Figures 2 and 3 | The steps of matching | [](matching.ipynb) |
# | Table 2 | Matching against generators | [](generators.ipynb) |
# | Table 3 and Figure 4 | Matching against chosen rows | [](coresets.ipynb) |
# | Table 4 | Other learners | [](transfer.ipynb) |
# | Figure 5 | The search for settings | [](search.ipynb) |
# | Table 5 | The datasets | [](datasets.ipynb) |
