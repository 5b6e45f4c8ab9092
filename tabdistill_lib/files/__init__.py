"""Read tables from files as people save them, whole or in batches, and write them back."""

from tabdistill_lib.files.output import atomic_output, check_output, free_name
from tabdistill_lib.files.reading import Scan, open_table, read_table, scan
from tabdistill_lib.files.table_file import TableFile
from tabdistill_lib.files.writing import write_rows, write_table

__all__ = [
    "Scan",
    "TableFile",
    "atomic_output",
    "check_output",
    "free_name",
    "open_table",
    "read_table",
    "scan",
    "write_rows",
    "write_table",
]
