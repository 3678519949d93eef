"""Tournaments, leagues and scorecards."""
