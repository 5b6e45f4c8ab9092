"""The `tabdistill` command. Each command imports its libraries itself, so help comes at once."""

import signal
import sys

import click

from tabdistill_lib.cli.compare import compare
from tabdistill_lib.cli.distill import distill
from tabdistill_lib.cli.listings import columns, datasets, methods
from tabdistill_lib.cli.study import book, study, verify
from tabdistill_lib.errors import TabdistillError


@click.group(
    commands=[distill, compare, study, verify, book, columns, methods, datasets],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="tabdistill")
def tabdistill() -> None:
    """Shrink a training table, and keep what a model learns from it."""


def main(arguments: list[str] | None = None) -> int:
    """Run a command. Every fault that a user can cause ends in one line."""
    # As an exception, a request to stop removes half-written output just as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        tabdistill(arguments, prog_name="tabdistill", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as request:
        request.show()
        return request.exit_code
    except click.ClickException as error:
        return _fail(error.format_message(), error.exit_code)
    except click.Abort:
        return _fail("Stopped.", 130)
    except (TabdistillError, OSError) as error:
        return _fail(str(error), 1)
    except MemoryError:
        return _fail("Out of memory. The method 'random' needs the least.", 1)
    return 0


def _fail(message: str, status: int) -> int:
    print(f"Error: {message}", file=sys.stderr)
    return status
