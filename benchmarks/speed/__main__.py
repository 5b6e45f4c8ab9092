"""`python -m benchmarks.speed [PART]...`"""

import click

from benchmarks.reporting import describe_run, keeping
from benchmarks.speed import interfaces, kernel, large, own, peers, reading, shapes

PARTS = {
    "large": large.beyond_memory,
    "shapes": shapes.shapes,
    "scoring": shapes.scoring,
    "reading": reading.reading,
    "methods": own.every_method,
    "interfaces": interfaces.interfaces,
    "k-center": peers.k_center,
    "k-means": peers.k_means,
    "facility-location": peers.facility_location,
    "kernel": kernel.shared_kernel,
    "kip": kernel.tuning_on_kip,
    "growth": own.growth,
    "start-up": own.start_up,
    "hotel": own.hotel,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    print(describe_run())
    for part in parts or PARTS:
        with keeping(part):
            PARTS[part]()


if __name__ == "__main__":
    main()
