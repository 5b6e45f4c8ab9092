"""What a cell computes. These modules and their imports are part of its key."""
