"""Read tables from files as people save them, and write them back."""

from tabdistill_lib.files.output import atomic_output, check_output, free_name
from tabdistill_lib.files.table_file import TableFile, open_table, read_table
from tabdistill_lib.files.writing import write_rows, write_table

__all__ = [
    "TableFile",
    "atomic_output",
    "check_output",
    "free_name",
    "open_table",
    "read_table",
    "write_rows",
    "write_table",
]
