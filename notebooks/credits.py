# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Credits for the datasets
#
# This study rests on the people who collected and published these datasets. Four of them ship with
# the library, under the licence CC BY 4.0: `adult`, `magic`, `wine_quality_red` and `airfoil`. The
# stored results hold only scores and summary measures, and no row of any dataset.

# %% tags=["parameters"]
dataset = "adult"
target = None
ratio = 0.05

# %%


from tabdistill_lib.datasets import catalog
from tabdistill_lib.papers.chapters.sheets import sortable

sortable(catalog()[["name", "credit", "licence", "source"]], "credits")
