"""A person's record, preferences and data."""
