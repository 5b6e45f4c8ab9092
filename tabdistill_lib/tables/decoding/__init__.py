"""From arrays back to valid rows, for the methods that make rows up."""
