"""The models that tables are distilled for, and scored with."""
