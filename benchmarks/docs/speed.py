"""The figures of the speed benchmark."""

from benchmarks.docs.markdown import blocks, table
from benchmarks.reporting import Figure, stored_speed


def targets() -> str:
    return _table_of("large", "shapes", "scoring", "kip", "reading", "hotel", "start-up")


def peers() -> str:
    return _table_of("k-center", "k-means", "facility-location", "kernel")


def growth() -> str:
    return _table_of("growth")


def methods() -> str:
    figures = [each for part in ("methods", "interfaces") for each in stored_speed()[part]]
    pairs = sorted(zip(figures[::2], figures[1::2], strict=True), key=lambda pair: pair[1].value)
    rows = [(pair[0].what.partition(",")[0], *(f"{f.value:.2f}" for f in pair)) for pair in pairs]
    return table(["Seconds to keep 5% of a mixed table", "2,000 rows", "50,000 rows"], rows)


def headline() -> str:
    fits = stored_speed()["shapes"][1].value
    _, seconds, _, peak, *_ = (each.value for each in stored_speed()["large"])
    return blocks(
        f"On a table of 230,000 rows, `guided` takes as long as training XGBoost {fits:.1f} times. "
        f"It cuts 25,000,000 rows of Parquet to 10,000 in {seconds:.0f} seconds, with "
        f"{peak:.1f} GB of memory."
    )


def _table_of(*parts: str) -> str:
    figures = [each for part in parts for each in stored_speed()[part]]
    return table(["Work", "Measured", "Target"], map(_row, figures))


def _row(figure: Figure) -> tuple[str, str, str]:
    what = f"… {figure.what.strip()}" if figure.what.startswith(" ") else figure.what
    measured = f"{float(f'{figure.value:.3g}'):,g} {figure.unit}".strip()
    return what, measured, figure.target + ("" if figure.is_met else ": **missed**")
