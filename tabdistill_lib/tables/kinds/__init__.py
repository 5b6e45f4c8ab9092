"""What each column holds, which decides how it is encoded and whether it is a feature."""

from tabdistill_lib.tables.kinds.inference import Kind
from tabdistill_lib.tables.kinds.survey import KindOverrides, Survey, column_kinds

__all__ = ["Kind", "KindOverrides", "Survey", "column_kinds"]
