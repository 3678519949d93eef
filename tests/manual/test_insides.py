"""The architecture page says that one module holds every use of discord.py's insides."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
INSIDES = re.compile(r"\.http\.|discord\.(http|webhook|state)\b|\._connection\b|def to_components")


def test_only_one_module_uses_the_insides_of_discord_py():
    files = [it for name in ("cogs", "engine", "terminal") for it in (ROOT / name).rglob("*.py")]
    users = {it.name for it in files if INSIDES.search(it.read_text(encoding="utf-8"))}
    assert users == {"discord_insides.py"}
