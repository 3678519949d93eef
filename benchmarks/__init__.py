"""Speed, memory and playing strength, each beside a baseline."""
