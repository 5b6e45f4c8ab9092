"""A two-dimensional picture of what each small table keeps."""

import warnings
from collections.abc import Mapping
from typing import Literal

import numpy as np
import seaborn as sns
from matplotlib.figure import Figure
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE

from tabdistill_lib.report.style import Picture, figure_style, look_of

View = Literal["PCA", "t-SNE", "UMAP"]

_MOST_DOTS = {"PCA": 4000, "t-SNE": 1200, "UMAP": 1200}


def plot_projection(
    full: np.ndarray, small_tables: Mapping[str, np.ndarray], view: View = "PCA"
) -> Figure:
    """Each small table's encoded rows over the full table's, in one map that all panels share."""
    rng = np.random.default_rng(0)

    def thinned(rows: np.ndarray, most: int) -> np.ndarray:
        rows = rows[rng.permutation(len(rows))[:most]]
        return np.pad(rows, [(0, 0), (0, max(0, 2 - rows.shape[1]))])

    tables = [thinned(rows, _MOST_DOTS[view]) for rows in (full, *small_tables.values())]
    if view == "PCA":
        pca = PCA(2, random_state=0).fit(thinned(full, 25 * _MOST_DOTS[view]))
        points, (first, second) = pca.transform(np.vstack(tables)), pca.explained_variance_ratio_
        labels = (
            f"First principal component ({first:.0%} of the variance)",
            f"Second ({second:.0%})",
        )
    else:
        points, labels = _embedded(np.vstack(tables), view), (f"{view} 1", f"{view} 2")
    backdrop, *kept = np.split(points, np.cumsum([len(rows) for rows in tables[:-1]]))
    n_columns = min(3, len(small_tables))
    n_lines = -(-len(small_tables) // n_columns)
    with figure_style():
        figure = Picture(7, (2.8 if n_columns < 3 else 2.1) * n_lines + 0.5)
        panels = figure.subplots(
            n_lines, n_columns, squeeze=False, sharex=True, sharey=True
        ).ravel()
        for panel, method, dots in zip(panels, small_tables, kept, strict=False):
            size = float(np.clip(1500 / len(dots), 6, 40))
            for rows, colour, area in (
                (backdrop, "0.85", 4),
                (dots, look_of(method)["color"], size),
            ):
                sns.scatterplot(
                    x=rows[:, 0], y=rows[:, 1], s=area, color=colour, linewidth=0, ax=panel
                )
            panel.set_title(method)
        for panel in panels[len(small_tables) :]:
            panel.remove()
        figure.supxlabel(labels[0], size="medium")
        figure.supylabel(labels[1], size="medium")
    return figure


def _embedded(rows: np.ndarray, view: View) -> np.ndarray:
    """Equal rows are embedded once, or they would form clusters of their own."""
    distinct, places = np.unique(rows, axis=0, return_inverse=True)
    if len(distinct) < 5:
        return rows[:, :2]
    if view == "t-SNE":
        model = TSNE(perplexity=min(30, len(distinct) / 4), max_iter=500, random_state=0)
        return model.fit_transform(distinct)[places]
    with warnings.catch_warnings():
        # It warns that TensorFlow is absent, and whenever its graph falls into pieces.
        warnings.simplefilter("ignore")
        from umap import UMAP

        model = UMAP(min(15, len(distinct) - 1), n_jobs=1, random_state=0)
        return model.fit_transform(distinct)[places]
