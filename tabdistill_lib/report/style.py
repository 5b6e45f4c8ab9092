"""One look for every figure, and one colour and marker for each method."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any
from zlib import crc32

import matplotlib as mpl
import seaborn as sns
from matplotlib.figure import Figure

# Okabe and Ito's palette, and then Paul Tol's, both made for colour-blind readers. Twenty methods
# are more than colour alone can part, so those drawn together also differ by marker.
_BLUE, _SKY, _GREEN, _ORANGE = "#0072B2", "#56B4E9", "#009E73", "#E69F00"
_VERMILION, _PURPLE, _GREY = "#D55E00", "#CC79A7", "#767676"

_LOOKS = {
    "full": ("#000000", "_"),
    "random": (_GREY, "o"),
    "guided": (_VERMILION, "D"),
    "guided-synthetic": (_PURPLE, "X"),
    "k-center": (_BLUE, "s"),
    "leverage": (_SKY, "^"),
    "facility-location": ("#332288", "v"),
    "least-confidence": ("#6699CC", "P"),
    "k-means": (_GREEN, "p"),
    "k-medoids": ("#999933", "d"),
    "gmm": (_ORANGE, "h"),
    "gaussian-copula": ("#DDCC77", "P"),
    "ctgan": ("#882255", "<"),
    "tvae": ("#AA4499", ">"),
    "distribution-matching": ("#44AA99", "^"),
    "attention-matching": ("#117733", "v"),
    "gradient-matching": ("#004488", "p"),
    "tabsyn": ("#CC6677", "<"),
    "tabddpm": ("#997700", ">"),
    "stasy": ("#DDAA33", "d"),
    "great": ("#994455", "h"),
}
PALETTE = (_BLUE, _VERMILION, _GREEN, _PURPLE, _ORANGE, _SKY)

METRIC_NAMES = {
    "accuracy": "Accuracy",
    "balanced_accuracy": "Balanced accuracy",
    "auroc": "AUROC",
    "brier": "Brier score",
    "calibration_error": "Calibration error",
    "r2": "R²",
    "mse": "MSE",
    "pearson": "Pearson's r",
}


def look_of(method: str) -> dict[str, Any]:
    """The colour and marker of a method, also of one that the user named."""
    key = crc32(method.encode())
    colour, marker = _LOOKS.get(method, (PALETTE[key % len(PALETTE)], "*<>ph"[key % 5]))
    return {"color": colour, "marker": marker}


@contextmanager
def figure_style() -> Iterator[None]:
    """Text made in here is never read as a formula, so `$x$` in a label shows as typed."""
    with sns.axes_style("whitegrid"), mpl.rc_context({"text.parse_math": False, "font.size": 10}):
        yield


class Picture(Figure):
    """A figure that shows in a notebook, though pyplot does not hold it."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__((width, height), layout="constrained")

    def _repr_png_(self) -> bytes:
        image = BytesIO()
        self.savefig(image, format="png", dpi=110)
        return image.getvalue()
