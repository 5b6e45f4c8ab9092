"""The recipes in docs/jobs.md, run as they are printed."""

import re
from pathlib import Path

import pandas as pd

from tabdistill_lib import distill
from tabdistill_lib.methods.guided.real import Guided

PAGE = Path(__file__).parents[2] / "docs" / "jobs.md"
RECIPES = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)


def run_recipe(marked_by, **names):
    (code,) = (recipe for recipe in RECIPES if marked_by in recipe)
    exec(code, names := names | {"distill": distill, "pd": pd})
    return names


def test_a_cached_search_distils_each_fold_once(mixed, monkeypatch):
    fits, fit = [], Guided._fit
    monkeypatch.setattr(Guided, "_fit", lambda *given: fits.append(fit(*given)))
    search = run_recipe("GridSearchCV", X=mixed[["x", "z"]], y=mixed["y"])["search"]
    assert len(fits) == search.n_splits_ + 1


def test_the_buffer_stands_for_every_row(mixed):
    table = mixed.sample(2400, replace=True, random_state=0, ignore_index=True)
    buffer = run_recipe("buffer", batches=[table[:1200], table[1200:]])["buffer"]
    assert (len(buffer), round(buffer["w"].sum())) == (1000, 2400)
