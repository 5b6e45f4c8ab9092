# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # The pipeline and the learners
#
# *Paper A, section 3 and Figure 1.* Every score in this book comes from the same four steps.
#
# 1. The table is split once, into training, validation and test rows.
# 2. A method sees the training rows alone, and makes a table of the given share of them.
# 3. A learner trains on that table at every point of its grid. Validation rows choose one point.
# 4. That model's test score is set against the same learner's on all training rows.
#
# The paper has no validation rows: its code reports each grid's best score on the test rows. We
# store both scores at every point, so [the same fits give both figures](protocol.ipynb). The
# validation rows are real and stay the same at every size, which is a help that someone who holds
# only the small table would lack.
#
# ## The learners
#
# Random forest
# : The mean of 50 trees, each grown on a draw of the rows, with a draw of the columns at each split.
#
# XGBoost
# : A sum of 100 trees, $F_t = F_{t-1} + \eta f_t$, each fitted to what the earlier ones still get wrong.
#
# SVM
# : A margin classifier or regressor with the kernel $k(x, z) = \exp(-\gamma \lVert x - z \rVert^2)$ and the
#   penalty $C$.
#
# The grids are those of the paper's code. That code does not run as published, so the paper's own
# runs may have differed.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05

# %%
import pandas as pd
from IPython.display import display

from tabdistill_lib.learners.catalog import LEARNERS
from tabdistill_lib.papers.analysis.beyond import tuning_gain
from tabdistill_lib.papers.analysis.lineups import LEARNERS_A
from tabdistill_lib.papers.chapters.live import LIVE, Live
from tabdistill_lib.papers.chapters.notes import quote
from tabdistill_lib.papers.chapters.sheets import short
from tabdistill_lib.report.tables import Shown

grids = [
    (name, setting, ", ".join(f"{v:.3g}" if isinstance(v, float) else str(v) for v in values))
    for name in LEARNERS_A
    for setting, values in LEARNERS[name].grids["paper"].items()
]
Shown(pd.DataFrame(grids, columns=["learner", "setting", "values"]), index=False)

# %% [markdown]
# ## One pass through it
#
# Each learner runs over its whole grid. The table gives the test {glue:text}`metric`, in points, of
# the setting that the validation rows chose, and the best that the test rows would have offered.

# %%
live = Live(dataset, target, ratio)
run = live.run([], LEARNERS_A, grid="paper")
lines = tuning_gain(run, LIVE).set_index(["learner", "label"]).sort_index()
quote(metric=live.metric)
table = pd.DataFrame(
    {"chosen on validation": lines.value, "best on test": lines.value + lines.gain}
)
display(live.note(), short(table))
