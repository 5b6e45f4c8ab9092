"""The figures in the README and the docs, written from the stored results."""
