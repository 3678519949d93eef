"""Trains the expert's networks. Not installed with the bot."""
