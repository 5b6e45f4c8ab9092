# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Against a random sample
#
# Paper A ranks its methods against each other. A user's real alternative is a random sample,
# stratified by class, which costs nothing. Here each method's **lead** is its score less that of a
# random sample of the same size, on the same table with the same learner.
#
# ## On one table
#
# The score is {glue:text}`metric`, in points.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05
results = None  # a study's folder, in place of results/

# %%
from IPython.display import display

from tabdistill_lib.papers.analysis.beyond import by_task, leads_over_random, main_scores, untuned
from tabdistill_lib.papers.analysis.layouts import marked
from tabdistill_lib.papers.analysis.lineups import LEARNERS_A, STUDY_A
from tabdistill_lib.papers.chapters.findings import sides_sentence
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import Sentences, quote
from tabdistill_lib.papers.chapters.recorded import basis, open_results
from tabdistill_lib.papers.chapters.sheets import live_table, sortable
from tabdistill_lib.papers.figures.common import plot_bars, plot_trends
from tabdistill_lib.papers.figures.ranks import plot_ranks
from tabdistill_lib.study.views import ACCURACY_OR_R2, by_dataset, pick, scores

live = Live(dataset, target, ratio)
run = live.run(STUDY_A, LEARNERS_A)
quote(metric=live.metric)
lines = pick(scores(run, LIVE), metric=ACCURACY_OR_R2)
display(live.note(), live_table(lines))

# %% [markdown]
# ## Across tables
#
# The tables that `guided` was developed on are left out of this page's figures, and starred in its
# last table.

# %%
record = open_results(results)
lines = untuned(main_scores(record))
leads = {name: leads_over_random(own) for name, own in by_task(lines).items()}
basis(record, "a")

# %% mystnb={"image": {"alt": "Each method's mean lead over a random sample, in accuracy and in R²."}, "figure": {"caption": "The mean lead over four sizes and three learners, with 95% intervals. Right of zero beats random."}}
plot_bars(leads, "Lead over random, in points")

# %%
Sentences([sides_sentence(name, own) for name, own in leads.items()])

# %% mystnb={"image": {"alt": "The methods' mean ranks over both tasks."}, "figure": {"caption": "Mean ranks by accuracy or R². A black bar joins methods that the tables cannot tell apart."}}
plot_ranks(by_dataset(lines, "loss"))

# %% mystnb={"image": {"alt": "The lead over random against size, for the methods that keep real rows and for k-means."}, "figure": {"caption": "The lead by size, without the generators. The dashed line is random."}}
near = pick(
    lines, label=["guided", "facility-location", "k-medoids", "k-center", "leverage", "k-means"]
)
plot_trends(by_task(near), "lead", "Lead over random, in points", whiskers=False)

# %% [markdown]
# ## Without the cap on rows
#
# Where the study cuts a large table, its 5% is far fewer rows than the paper's. So the quicker
# methods ran again on all rows, with XGBoost.

# %%
basis(record, "a-uncapped")

# %% mystnb={"image": {"alt": "Five methods' leads over a random sample on whole tables."}, "figure": {"caption": "The lead at 5% of all training rows, with 95% intervals."}}
whole = untuned(main_scores(record, "a-uncapped"))
leads = {name: leads_over_random(own) for name, own in by_task(whole).items()}
plot_bars(leads, "Lead over random, in points")

# %%
display(Sentences([sides_sentence(name, own) for name, own in leads.items()]))
table = by_dataset(pick(scores(record, "a-uncapped"), metric=ACCURACY_OR_R2), "value")
sortable(marked(record, table))
