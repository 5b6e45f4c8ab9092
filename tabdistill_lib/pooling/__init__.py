"""Cut a table of any size to a pool that a method can work on, in one pass."""
