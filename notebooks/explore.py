# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Explore the results
#
# How did one method do on one dataset? The other chapters show means, and this page lets you look
# up and take away the scores behind them.
#
# ## Draw your own chart
#
# Choose a dataset, a score and a [learner](../docs/glossary.md#learner). Each line is a
# [method](../docs/glossary.md#method), and the dashed line is the [full
# table](../docs/glossary.md#full-table). Click names in the legend to pick out those methods, and
# point at a dot to read its score.
#
# Try `bank_marketing` with [accuracy](../docs/glossary.md#accuracy), and then with [balanced
# accuracy](../docs/glossary.md#balanced-accuracy). Most of its rows are of one class, so a model
# that has learnt nothing can look almost lossless by accuracy alone.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of the recorded study

# %%

from IPython.display import HTML

from tabdistill_lib.papers.analysis.every_result import chart_lines
from tabdistill_lib.papers.chapters.recorded import open_results
from tabdistill_lib.papers.figures.explorer import as_page_part, explorer

record = open_results(results)
HTML(as_page_part(explorer(chart_lines(record))))

# %% [markdown]
# ## Download the results
#
# - <a href="../results.csv" download>results.csv</a> has a line for every test score. `score` is in
#   [points](../docs/glossary.md#point), except for the [MSE](../docs/glossary.md#mse). `random` and
#   `full` are the same score from a random sample and from the full table, and `settings` are those
#   that the validation rows chose.
# - <a href="../scorecard.csv" download>scorecard.csv</a> has a line for every claim, with its
#   `verdict`.
# - <a href="../study.zip" download>study.zip</a> is the whole stored study, with the score of every
#   setting. Unpack it, and open it with [`read_results`](../docs/study.md#the-results).
#
# Every long table in this book also has a button that exports it.
#
# ## The experiments
#
# The files and the datasets' pages name the experiment that each score belongs to.
#
# | Experiment | What it is |
# |---|---|
# | Comparison paper | [Its seven methods](classification.ipynb) and four more, at four sizes, with three tuned learners |
# | Comparison paper's code | Four methods [as that paper's code has them](protocol.ipynb) |
# | Longer training | [The two neural generators](classification.ipynb), trained for more and for fewer updates |
# | Five repeats | XGBoost's scores [with five seeds](stability.ipynb) |
# | Uncut datasets | The quicker methods [without the cap on rows](against-random.ipynb) |
# | Condensation paper | [Matching and its rivals](coresets.ipynb), with five learners at their default settings |
# | Short search, Long search | [Tuning XGBoost](search.ipynb) on a matched table |
# | Searches at equal time | [Six ways to tune](tuning.ipynb) XGBoost |
# | Parts of guided, Our methods | [Our own methods](our-methods.ipynb), with parts taken away and beside more baselines |
#
# ## A page for each dataset
#
# Each page has the dataset's caveats, and a table of every method, size and learner. The book's
# search finds these pages by the name of a dataset.
#
# ```{tableofcontents}
# ```
