"""One look for every figure, and one colour and marker for each method."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any
from zlib import crc32

import matplotlib as mpl
import seaborn as sns
from matplotlib.figure import Figure

from tabdistill_lib.methods.registry import method_names

# Okabe and Ito's palette, and then Paul Tol's, both made for colour-blind readers. Twenty methods
# are more than colour alone can part, so those drawn together also differ by marker.
_BLUE, _SKY, _GREEN, _ORANGE = "#0072B2", "#56B4E9", "#009E73", "#E69F00"
_VERMILION, _PURPLE, _GREY = "#D55E00", "#CC79A7", "#767676"

_LOOKS = [
    *((_VERMILION, "D"), (_PURPLE, "X"), (_GREY, "o"), (_BLUE, "s"), (_SKY, "^"), ("#332288", "v")),
    *(("#6699CC", "P"), ("#999933", "d"), (_GREEN, "p"), (_ORANGE, "h"), ("#DDCC77", "P")),
    *(("#882255", "<"), ("#AA4499", ">"), ("#44AA99", "^"), ("#117733", "v"), ("#004488", "p")),
    *(("#CC6677", "<"), ("#997700", ">"), ("#DDAA33", "d"), ("#994455", "h"), ("#661100", "*")),
    *(("#88CCEE", "s"), ("#225555", "X")),
]
PALETTE = (_BLUE, _VERMILION, _GREEN, _PURPLE, _ORANGE, _SKY)

METRIC_NAMES = {
    "accuracy": "Accuracy",
    "balanced_accuracy": "Balanced accuracy",
    "auroc": "AUROC",
    "brier": "Brier score",
    "average_precision": "Average precision",
    "log_loss": "Log loss",
    "predicted_rate": "Predicted / true rate of the rarest class",
    "calibration_error": "Calibration error",
    "r2": "R²",
    "mse": "MSE",
    "pearson": "Pearson's r",
}


def look_of(method: str) -> dict[str, Any]:
    """A method's colour and marker: by its place in the registry, or else by its name."""
    key = crc32(method.encode())
    looks = dict(zip(method_names(), _LOOKS, strict=False)) | {"full": ("#000000", "_")}
    colour, marker = looks.get(method, (PALETTE[key % len(PALETTE)], "*<>ph"[key % 5]))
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
