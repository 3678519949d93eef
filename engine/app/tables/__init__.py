"""Opening tables, sitting and playing at them, and what their verdicts count for."""
