"""`python -m benchmarks.speed [PART]...`"""

import click

from benchmarks.reporting import describe_run
from benchmarks.speed import kernel, own, peers

PARTS = {
    "k-center": peers.k_center,
    "k-means": peers.k_means,
    "facility-location": peers.facility_location,
    "kernel": kernel.shared_kernel,
    "growth": own.growth,
    "start-up": own.start_up,
    "hotel": own.hotel,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    print(describe_run())
    for part in parts or PARTS:
        PARTS[part]()


if __name__ == "__main__":
    main()
