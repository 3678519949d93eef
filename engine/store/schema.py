"""The numbered migrations, and how to tell a database that they built."""

from importlib.resources import files

IS_OURS = "SELECT 1 FROM sqlite_master WHERE name = 'log_by_user'"
"""Gives a row in a Call Break database of any version."""


def migrations() -> list[str]:
    folder = files("engine.store") / "migrations"
    return [each.read_text("utf-8") for each in sorted(folder.iterdir(), key=lambda f: f.name)]
