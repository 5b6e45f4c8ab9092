"""Rules that every real row obeys, found once and kept in made-up rows."""

from tabdistill_lib.tables.rules.book import RuleBook
from tabdistill_lib.tables.rules.evidence import Evidence, Values

__all__ = ["Evidence", "RuleBook", "Values"]
