# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Dataset credits
#
# The people who collected and published each table. Four ship with the package, under CC BY 4.0:
# `adult`, `magic`, `wine_quality_red` and `airfoil`. The study's results hold scores and summary
# measures, and no row of any table.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05

# %%
from tabdistill_lib.datasets import catalog
from tabdistill_lib.papers.chapters.sheets import sortable

sortable(catalog()[["name", "credit", "licence", "source"]])
