"""Tournaments, leagues and scorecards in Discord."""
