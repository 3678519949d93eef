"""What a person plays alone."""
