# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Shrinking a training table
#
# Can you throw away 95% of a training table and still train a good model? If so, which rows should
# stay? Making such a [small table](docs/glossary.md#small-table) is called *distillation*. It pays
# when you train many times, when the table is too large to handle, or when you must pass data on.
#
# This book reruns two papers on that question, and tests each of their claims. It also introduces
# `tabdistill`, the Python library that ran the study and that can distil a table of yours. You need
# not have read either paper, and a [glossary](docs/glossary.md) explains the terms.
#
# ## The two papers
#
# The [Comparison paper](references.md#the-comparison-paper)
# : "Tabular Data Distillation: An Extensive Comparison", by Florea and Barnoviciu, compares seven
#   methods. It claims that choosing real rows by a geometric rule works better than making up new
#   rows.
#
# The [Condensation paper](references.md#the-condensation-paper)
# : "Exploring Data Distillation for Efficient Generation of Tabular Data", an anonymous submission,
#   brings methods for images to tables. It claims that rows made up by its
#   [matching](docs/glossary.md#matching) methods beat both chosen rows and
#   [generators](docs/glossary.md#generator), and are quicker to make.
#
# ## What we found
#
# We set every method beside the simplest rival, which is a [random
# sample](docs/glossary.md#random-sample) of the same size. Scores are in
# [points](docs/glossary.md#point), which are hundredths.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

from IPython.display import display

from tabdistill_lib.papers.analysis.beyond import worth_of_guided
from tabdistill_lib.papers.chapters import findings
from tabdistill_lib.papers.chapters.cards import count_of
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import Sentences, say
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import live_table
from tabdistill_lib.papers.claims.scorecard import rulings
from tabdistill_lib.papers.figures.special import plot_worth
from tabdistill_lib.study.views import ACCURACY_OR_R2, pick, scores

record = open_results(results)
Sentences(
    [
        "The Comparison paper never tries a random sample, so we did, and compared accuracy. "
        + findings.comparison_against_random(record),
        "The Condensation paper reports large gains over a random sample. "
        + findings.matching_against_random(record),
        "Our own method, `guided`, uses the labels to choose real rows. "
        + findings.guided_lead(record),
    ]
)

# %%
found = rulings(record)
say(
    f"In all, we examined {len(found)} claims. Of those, {count_of(found)}."
    + " The study is still growing, so the scorecard marks some verdicts as provisional."
    * any(ruling.is_provisional for ruling in found)
)

# %% [markdown]
# [The scorecard](chapters/scorecard.ipynb) has every verdict, with a link to its evidence.
#
# ## What our 5% is worth
#
# The figure asks how large a random sample must be to train as good a model as the 5% of rows that
# `guided` chooses. The farther a grey bar reaches beyond the orange one, the more rows `guided`
# saves.

# %% mystnb={"image": {"alt": "For each dataset, the share of random rows that scores as well as the 5% that guided chooses."}, "figure": {"caption": "The random sample that matches guided's 5%, by XGBoost's AUROC or R². We measured random samples of four sizes and the full table, and interpolated between them."}}
worth = worth_of_guided(record)
plot_worth(worth)

# %%
shown = pick(scores(record, "a-uncapped"), dataset=list(worth.index), label=["random", "guided"])
say(findings.guided_worth(record))
basis(record, shown)

# %% [markdown]
# ## What to use for which job
#
# | Your job | What to use | Read more |
# |---|---|---|
# | Train on fewer rows | `guided`, the default method | [How `guided` works](chapters/our-methods.ipynb) |
# | Predict fraud, failures or other rare events | `guided` with `weights=` | [Rare events](chapters/rare-events.ipynb) |
# | Train an SVM or nearest neighbours | `guided` with `learner=`, or `kip` | [Distilling for a learner](chapters/for-a-learner.ipynb) |
# | Work with a table that does not fit in memory | `guided`, given the file's path | [Large tables](chapters/large-tables.ipynb) |
# | Pass on rows that are not real ones | `guided-synthetic`, with care | [Privacy](chapters/privacy.ipynb) |
# | Estimate statistics, or make a test set | `random` | [Choosing a method](chapters/choosing.ipynb) |
#
# ## Install it, and distil your own table
#
# In a clone of the repository, with Python 3.11 or later, run `pip install .` to get the library.
# One call then makes the small table. Here the column to predict is `churn`.
#
# ```python
# from tabdistill_lib import distill, read_table
#
# small = distill(read_table("my.csv"), "churn", ratio=0.05)
# ```
#
# [Usage](docs/usage.md) covers the command line too, and shows how to find out what your small
# table loses. To build this whole book around your own file, run `make book DATASET=my.csv
# TARGET=churn`. The table below shows `guided` at work on the dataset that this copy of the book
# was built for.

# %%
live = Live(dataset, target, ratio)
run = live.run(["guided"], ["xgboost", "random-forest"])
display(live.note())
say(f"The table gives each learner's {live.metric} on the test rows, in points. Higher is better.")
live_table(pick(scores(run, LIVE), metric=ACCURACY_OR_R2))

# %% [markdown]
# ## How to read this book
#
# A box marked **Live** belongs to results that were computed on one dataset while the book was
# built. They show how a thing works, but one dataset settles nothing. A box marked **Recorded**
# belongs to results from [a stored study](docs/study.md) of many datasets. Every verdict rests on
# those.
#
# The chapters on each paper follow the paper's own order, and you can read any one alone. To look
# up a number, go to [Explore the results](chapters/explore.ipynb).
#
# You can download any chapter as a notebook, with the button at the top of its page. To run it,
# first install the library with `pip install ".[book,sdv,torch]"`. The stored results come with the
# library.
