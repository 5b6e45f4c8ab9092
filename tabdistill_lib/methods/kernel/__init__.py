"""Made-up rows for kernel models."""
