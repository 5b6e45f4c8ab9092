"""What the book's chapters call: a live run on one table, and ways to show results."""
